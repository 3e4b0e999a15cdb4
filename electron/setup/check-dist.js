// `npm run dist:check` builds the packaged app's folder, and tests the app in it.
import { ensureBuilt } from './checkout.js';
import { ensureBrowser, runWithDisplay } from './machine.js';

ensureBuilt();
await ensureBrowser('window');
const passes = await runWithDisplay(['node_modules/@playwright/test/cli.js', 'test', '--project=packaged']);
process.exit(passes ? 0 : 1);
