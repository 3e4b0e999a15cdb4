// `npm run dist` builds this system's installer into release/. It downloads Electron and electron-builder's tools.
import { ensureBuilt, exitWithError, ROOT } from './checkout.js';
import { PACKAGING } from './packaging.js';

ensureBuilt();
const { build } = await import('electron-builder');
await build({ projectDir: ROOT, config: PACKAGING, publish: 'never' }).catch((/** @type {Error} */ error) =>
  exitWithError(`The installer could not be built. It needs to reach github.com. ${error.message}`),
);
