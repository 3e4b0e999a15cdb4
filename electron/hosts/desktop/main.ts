// This is the Electron host. Only this folder imports electron.
import { mkdirSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { app, type BrowserWindow, dialog, type IpcMainInvokeEvent, ipcMain } from 'electron';
import type { Command } from '../../../shared/api/window.ts';
import { messageOf } from '../../../shared/problem.ts';
import { dispatcherOf } from '../../engine/dispatcher.ts';
import { Engine } from '../../engine/engine.ts';
import { APP_ID } from '../../installation.ts';
import { Profile } from '../../profile/profile.ts';
import { createAppWindow } from './app-window.ts';
import { builtInBrowser } from './built-in-browser.ts';
import { CALL_CHANNEL, EVENT_CHANNEL, LEND_CHANNEL } from './channels.ts';
import { chooseFiles, namedFiles, onFilesToOpen } from './files-to-open.ts';
import { bringForward, confirmQuit, keepAwake, keyStore, notifyIfBehind } from './laptop.ts';
import { setMenu } from './menu.ts';
import { widenSearchPath } from './search-path.ts';
import { desktopNetwork } from './system-proxy.ts';

let window: BrowserWindow | undefined;

function emit(event: string, payload: unknown): void {
  if (window && !window.webContents.isDestroyed()) window.webContents.send(EVENT_CHANNEL, event, payload);
}

/** Quitting asks first if a capture is running, and waits until the WARC is closed. */
function quitInGoodOrder(engine: Engine): void {
  let isQuitting = false;
  async function quit(): Promise<void> {
    if (isQuitting) return;
    isQuitting = true;
    if (window && engine.isCapturing) isQuitting = await confirmQuit(window);
    if (isQuitting) await engine.close().finally(() => app.exit(0));
  }
  app.on('before-quit', (event) => {
    event.preventDefault();
    void quit();
  });
}

async function openWindow(engine: Engine): Promise<void> {
  const origins = await engine.listen();
  const dispatch = dispatcherOf(engine);
  const isApp = ({ senderFrame }: IpcMainInvokeEvent) =>
    senderFrame?.origin === origins.viewer.origin && senderFrame.parent === null;
  ipcMain.handle(CALL_CHANNEL, (event, method: unknown, input: unknown) =>
    isApp(event) ? dispatch(method, input) : { ok: false, message: 'Only the app may ask that.' },
  );
  ipcMain.handle(LEND_CHANNEL, async (event, path: unknown) => {
    if (!isApp(event) || typeof path !== 'string') return null;
    // The window goes on to send the bytes of anything else, and says then what is wrong with it.
    const found = await stat(path).catch(() => undefined);
    return found?.isFile() && engine.current ? engine.session.uploads.borrow(path) : null;
  });

  const opened = await createAppWindow(origins);
  window = opened;
  const run = (command: Command) => {
    bringForward(opened);
    emit('command', command);
  };
  setMenu(run, () => void chooseFiles(opened).then((paths) => engine.openedFiles.add(paths)));
  opened.on('close', (event) => {
    if (!engine.isCapturing) return;
    event.preventDefault();
    app.quit();
  });
  // The hidden windows of a capture would keep `window-all-closed` from coming.
  opened.on('closed', () => {
    window = undefined;
    app.quit();
  });
  opened.webContents.on('render-process-gone', (_event, { reason }) => {
    engine.host.profile.log.add('window', `Its process is gone (${reason}).`);
    // The engine still has the archive open. Loading at once, inside this event, can crash Electron.
    if (['crashed', 'oom', 'killed'].includes(reason)) setTimeout(() => window?.webContents.reload(), 1000);
  });
  await opened.loadURL(`${origins.viewer.origin}/`);
}

async function start(): Promise<void> {
  widenSearchPath();
  const profile: Profile = new Profile(keyStore, undefined, (error) =>
    engine.reportError(error, 'A sign-in holds only until you quit. '),
  );
  const storage = join(profile.folder, 'desktop-window');
  // setPath throws for a folder that does not exist.
  mkdirSync(storage, { recursive: true });
  app.setPath('userData', storage);
  if (!app.requestSingleInstanceLock({ files: namedFiles() })) return app.exit(0);
  // Windows shows notifications only under the name of the installer's shortcut.
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  // Electron would only print a warning for an unhandled rejection.
  process.on('unhandledRejection', (error) => profile.log.add('engine', error));
  process.on('uncaughtExceptionMonitor', (error) => profile.log.add('engine', error));

  const notify = (message: string) => window && notifyIfBehind(window, message);
  const engine = new Engine({ profile, network: desktopNetwork, builtInBrowser, keepAwake, notify, emit });
  onFilesToOpen((paths) => {
    engine.openedFiles.add(paths);
    if (window) bringForward(window);
  });
  quitInGoodOrder(engine);
  await app.whenReady();
  await openWindow(engine);
}

// This is not awaited, since Electron becomes ready only after this module has finished loading.
start().catch((error: unknown) => {
  dialog.showErrorBox('Stillweb cannot start', messageOf(error));
  app.exit(1);
});
