// `npm run pictures` makes the manual's pictures again, from a small university that it captures on loopback.
import { ensureBuilt } from './checkout.js';
import { ensureBrowser, runWithDisplay } from './machine.js';

ensureBuilt();
await ensureBrowser('window');
process.exit((await runWithDisplay(['node_modules/@playwright/test/cli.js', 'test', '--project=pictures'])) ? 0 : 1);
