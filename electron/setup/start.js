// `npm start` installs and builds what is missing, then opens the app or runs the command that was given.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBuilt, ROOT } from './checkout.js';
import { obtainElectron, runElectron } from './electron.js';
import { browsers, ensureBrowser } from './machine.js';

ensureBuilt();
const { canSandbox, hasDisplay } = await browsers();
const [command] = process.argv.slice(2);

if (command === undefined && hasDisplay() && process.env.STILLWEB_HOST !== 'browser') {
  const electron = obtainElectron();
  const code = electron ? runElectron(electron, canSandbox()) : undefined;
  if (code !== undefined) process.exit(code);
  console.error(
    `Electron ${electron ? 'did not start' : 'cannot be had here'}, so Stillweb opens in your installed browser.`,
  );
}

if (command === undefined) await ensureBrowser(hasDisplay() ? 'window' : 'capture');
else if (['capture', 'resume', 'check', 'patch', 'deeper'].includes(command)) await ensureBrowser('capture');
// npm runs scripts in the project's folder, but the user's paths start where the user is.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(join(ROOT, 'dist', 'cli.js')).href);
