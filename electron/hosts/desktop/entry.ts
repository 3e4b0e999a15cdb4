// Electron would keep running without a window if its main module failed to load. So this one only loads the rest.
import { app, dialog } from 'electron';
import { messageOf } from '../../../shared/problem.ts';
import { DID_NOT_START } from './exit-codes.js';

function giveUp(error: unknown): void {
  console.error(error);
  dialog.showErrorBox('Stillweb cannot start', messageOf(error));
  app.exit(DID_NOT_START);
}

try {
  const { start } = await import('./main.ts');
  // This is not awaited, since Electron becomes ready only after this module has finished loading.
  start().catch(giveUp);
} catch (error) {
  giveUp(error);
}
