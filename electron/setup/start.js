// `npm start` installs and builds what is missing, then opens the app or runs the command that was given.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBuilt, ROOT, succeeds } from './checkout.js';
import { browsers, ensureBrowser, obtainElectron } from './machine.js';

/** An Electron that fails sooner than this has not started at all. */
const START_MS = 10_000;

ensureBuilt();
const { canSandbox, hasDisplay } = await browsers();
const [command] = process.argv.slice(2);

if (command === undefined && hasDisplay() && process.env.STILLWEB_HOST !== 'browser') {
  const electron = obtainElectron();
  if (electron) {
    const started = Date.now();
    const endedWell = succeeds(electron, [ROOT, ...(canSandbox() ? [] : ['--no-sandbox'])]);
    if (endedWell || Date.now() - started > START_MS) process.exit(endedWell ? 0 : 1);
  }
  console.error(
    `Electron ${electron ? 'did not start' : 'cannot be had here'}, so Stillweb opens in your installed browser.`,
  );
}

if (command === undefined) await ensureBrowser(hasDisplay() ? 'window' : 'capture');
else if (command === 'capture' || command === 'resume') await ensureBrowser('capture');
// npm runs scripts in the project's folder, but the user's paths start where the user is.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(join(ROOT, 'dist', 'cli.js')).href);
