// `npm run bench [NAME...]` takes the measurements of docs/performance.md on Debian's packages of real sites.
import { existsSync } from 'node:fs';
import { ensureBuilt, succeeds } from './checkout.js';
import { ensureBrowser, installPackages, isInstalled, runWithDisplay } from './machine.js';

ensureBuilt();
await ensureBrowser('window');
const sites = ['/usr/share/doc/python3.11/html', '/usr/share/doc/postgresql-doc-15/html'];
if (!isInstalled('wget') || !sites.every((site) => existsSync(site)))
  installPackages(['wget', 'python3.11-doc', 'postgresql-doc-15']);

/** These are measured in the window. */
const SPECS = {
  window: 'real-site.spec',
  large: 'large-archive.spec',
  responsive: 'long-capture.spec',
  tasks: 'tasks.spec',
};
const names = process.argv.slice(2);
const commands = names.filter((name) => !(name in SPECS));
const specs = Object.entries(SPECS).flatMap(([name, spec]) => (names.length === 0 || names.includes(name) ? spec : []));
const measured =
  (names.length > 0 && commands.length === 0) ||
  succeeds(process.execPath, ['e2e/bench/run.js', ...commands], { stdio: 'inherit' });
const browsed =
  specs.length === 0 ||
  (await runWithDisplay(['node_modules/@playwright/test/cli.js', 'test', '--project=real-site', ...specs]));
process.exit(measured && browsed ? 0 : 1);
