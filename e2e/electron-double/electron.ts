// A stand-in for the parts of Electron that the desktop host uses, on real Chromium. Each part is typed from
// Electron's own declarations. It shows that the host's logic works, not that Electron behaves as they say.
export { app } from './app.ts';
export { ipcMain } from './ipc.ts';
export { dialog, Menu, Notification, powerSaveBlocker, safeStorage } from './laptop.ts';
export { session } from './session.ts';
export { BrowserWindow, WebContentsView } from './window.ts';
