// The Electron host. This folder is the only importer of electron.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, dialog, ipcMain, Menu } from 'electron';
import { dispatch } from '../../../shared/api/dispatch.ts';
import { messageOf } from '../../../shared/problem.ts';
import { Engine } from '../../engine/engine.ts';
import { handlersOf } from '../../engine/handlers.ts';
import { Profile } from '../../profile/profile.ts';
import { createAppWindow } from './app-window.ts';
import { builtInBrowser } from './built-in-browser.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';
import { confirmQuit, keepAwake, keyStore } from './laptop.ts';
import { desktopNetwork } from './system-proxy.ts';

async function openApp(profile: Profile): Promise<void> {
  let window: BrowserWindow | undefined;
  const emit = (event: string, payload: unknown) => window?.webContents.send(EVENT_CHANNEL, event, payload);
  const engine = new Engine({ profile, network: desktopNetwork, builtInBrowser, keepAwake, emit });
  const handlers = handlersOf(engine);
  const origins = await engine.listen();

  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, method: unknown, input: unknown) => {
    const isApp = senderFrame?.origin === origins.viewer.origin && senderFrame.parent === null;
    return isApp ? dispatch(handlers, method, input) : { ok: false, message: 'Only the app may ask that.' };
  });
  // On macOS, copy and paste work only through the Edit menu's roles.
  const isMac = process.platform === 'darwin';
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([{ role: isMac ? 'appMenu' : 'fileMenu' }, { role: 'editMenu' }, { role: 'viewMenu' }]),
  );

  const mayQuit = () => !window || !engine.isCapturing || confirmQuit(window);
  // Quitting waits until the WARC is closed.
  let closing: Promise<void> | undefined;
  app.on('before-quit', (event) => {
    event.preventDefault();
    if (!closing && !mayQuit()) return;
    closing ??= engine.close().finally(() => app.exit(0));
  });
  app.on('second-instance', () => window?.show());

  window = await createAppWindow(origins);
  window.on('close', (event) => {
    if (!mayQuit()) event.preventDefault();
  });
  // The hidden windows of a capture would keep `window-all-closed` from coming.
  window.on('closed', () => {
    window = undefined;
    app.quit();
  });
  await window.loadURL(`${origins.viewer.origin}/`);
}

async function start(): Promise<void> {
  const profile = new Profile(keyStore);
  const storage = join(profile.folder, 'desktop-window');
  // setPath throws for a folder that does not exist.
  mkdirSync(storage, { recursive: true });
  app.setPath('userData', storage);
  if (!app.requestSingleInstanceLock()) return app.exit(0);
  await app.whenReady();
  await openApp(profile);
}

// Not awaited: Electron becomes ready only after this module has finished loading.
start().catch((error: unknown) => {
  dialog.showErrorBox('Stillweb cannot start', messageOf(error));
  app.exit(1);
});
