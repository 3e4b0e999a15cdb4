// `npm test` installs what is missing, then runs the unit and capture tests and the journeys through the window.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync, readFileSync, rmSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { ensureBuilt, ROOT } from './checkout.js';
import { ensureBrowser, installPackages, isInstalled, runWithDisplay } from './machine.js';

ensureBuilt();
await ensureBrowser('window');
if (!isInstalled('gs')) installPackages(['ghostscript']);
if (!isInstalled('xmllint')) installPackages(['libxml2-utils']);
if (!isInstalled('file') || !isInstalled('exiftool')) installPackages(['file', 'libimage-exiftool-perl']);

const results = join(ROOT, 'test-results');
rmSync(results, { recursive: true, force: true });
mkdirSync(results);
// Both kinds of test spend much of their time waiting, so they run side by side. vitest reports at the end,
// and briefly, so that a failed journey is still in view.
const report = join(results, 'vitest.txt');
const output = openSync(report, 'w');
const vitest = spawn(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--reporter=dot'], {
  cwd: ROOT,
  stdio: ['ignore', output, output],
});
// The window's engine gives way to other programs, and must not wait for these tests.
if (vitest.pid) setPriority(vitest.pid, Math.min(19, getPriority() + 5));
const vitestExit = once(vitest, 'exit');
const journeysPass = await runWithDisplay([
  'node_modules/@playwright/test/cli.js',
  'test',
  '--project=browser',
  '--project=desktop',
]);
const [code] = await vitestExit;
process.stdout.write(readFileSync(report));
process.exitCode = code === 0 && journeysPass ? 0 : 1;
