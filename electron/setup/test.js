// `npm test` installs what is missing, then runs the unit and capture tests and the journeys through the window.
import { ensureBuilt, succeeds } from './checkout.js';
import { ensureBrowser, installPackages, isInstalled, runWithDisplay } from './machine.js';

ensureBuilt();
await ensureBrowser('window');
if (!isInstalled('gs')) installPackages(['ghostscript']);
if (!isInstalled('xmllint')) installPackages(['libxml2-utils']);
if (!isInstalled('file') || !isInstalled('exiftool')) installPackages(['file', 'libimage-exiftool-perl']);
const testsPass = succeeds(process.execPath, ['node_modules/vitest/vitest.mjs', 'run'], { stdio: 'inherit' });
const journeysPass = await runWithDisplay([
  'node_modules/@playwright/test/cli.js',
  'test',
  '--project=browser',
  '--project=desktop',
]);
process.exit(testsPass && journeysPass ? 0 : 1);
