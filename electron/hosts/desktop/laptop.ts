// Gives a crawl what it needs of the laptop that it runs on.
import { type BrowserWindow, dialog, Notification, powerSaveBlocker, safeStorage } from 'electron';
import type { DesktopCalls } from '../engine-thread/protocol.ts';

/** Notifications are kept here, since one that is garbage-collected no longer reacts to a click. */
let notification: Notification | undefined;

let sleepBlocker: number | undefined;

/** While a crawl runs the machine is kept awake, though not its screen. */
export function setCapturing(isNowCapturing: boolean): void {
  if (isNowCapturing) sleepBlocker ??= powerSaveBlocker.start('prevent-app-suspension');
  else if (sleepBlocker !== undefined) {
    powerSaveBlocker.stop(sleepBlocker);
    sleepBlocker = undefined;
  }
}

export function isCapturing(): boolean {
  return sleepBlocker !== undefined;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}

export function notifyIfBehind(window: BrowserWindow, body: string): void {
  if (window.isFocused() || !Notification.isSupported()) return;
  notification = new Notification({ title: 'Stillweb', body });
  notification.on('click', () => bringForward(window));
  notification.show();
}

/** The box is asynchronous, since a synchronous one would hold up the crawl's tabs. */
export async function confirmQuit(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'A capture is running. Quit anyway?',
    detail: 'All that is captured is kept, and you can resume the capture later.',
    buttons: ['Keep capturing', 'Quit'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

/** It is first used after the app is ready, when the key store can be asked. */
export const keyStore: Pick<DesktopCalls, 'encrypt' | 'decrypt'> = {
  async encrypt(text) {
    return (await safeStorage.isAsyncEncryptionAvailable()) ? safeStorage.encryptStringAsync(text) : undefined;
  },
  async decrypt(bytes) {
    const { result, shouldReEncrypt } = await safeStorage.decryptStringAsync(Buffer.from(bytes));
    return { text: result, isStale: shouldReEncrypt };
  },
};
