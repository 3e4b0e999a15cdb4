// What a capture needs of the laptop that it runs on.
import { type BrowserWindow, dialog, powerSaveBlocker, safeStorage } from 'electron';
import type { Cipher } from '../../profile/secrets.ts';

/** The screen may still go dark. Returns how to let the machine sleep again. */
export function keepAwake(): () => void {
  const id = powerSaveBlocker.start('prevent-app-suspension');
  return () => void powerSaveBlocker.stop(id);
}

export function confirmQuit(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'question',
    message: 'A capture is running. Quit anyway?',
    detail: 'All that is captured is kept, and you can resume the capture later.',
    buttons: ['Keep capturing', 'Quit'],
    defaultId: 0,
    cancelId: 0,
  });
  return choice === 1;
}

/** It is first used after the app is ready, when the key store can be asked. */
export const keyStore: Cipher = {
  encrypt: (text) => (safeStorage.isEncryptionAvailable() ? safeStorage.encryptString(text) : undefined),
  decrypt: (bytes) => safeStorage.decryptString(bytes),
};
