// `npm run bench [NAME...]`: the measurements of docs/performance.md. They need Debian's packages of real sites.
import { existsSync } from 'node:fs';
import { ensureBuilt, succeeds } from './checkout.js';
import { ensureBrowser, installPackages, isInstalled, runWithDisplay } from './machine.js';

ensureBuilt();
await ensureBrowser('window');
const sites = ['/usr/share/doc/python3.11/html', '/usr/share/doc/postgresql-doc-15/html'];
if (!isInstalled('wget') || !sites.every((site) => existsSync(site)))
  installPackages(['wget', 'python3.11-doc', 'postgresql-doc-15']);

const names = process.argv.slice(2);
const measured =
  names.join() === 'window' || succeeds(process.execPath, ['e2e/bench/run.js', ...names], { stdio: 'inherit' });
const wantsWindow = names.length === 0 || names.includes('window');
const browsed =
  !wantsWindow || (await runWithDisplay(['node_modules/@playwright/test/cli.js', 'test', '--project=real-site']));
process.exit(measured && browsed ? 0 : 1);
