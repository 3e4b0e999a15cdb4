// This is the Electron host. Only this folder imports electron.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, dialog, type IpcMainInvokeEvent, ipcMain } from 'electron';
import type { Command } from '../../../shared/api/window.ts';
import { messageOf } from '../../../shared/problem.ts';
import { APP_ID } from '../../installation.ts';
import type { Log } from '../../profile/log.ts';
import { Profile } from '../../profile/profile.ts';
import { originOf } from '../engine-thread/protocol.ts';
import { shareBrowser } from '../engine-thread/shared-browser.ts';
import { type RemoteEngine, startEngine } from '../engine-thread/start-engine.ts';
import { createAppWindow } from './app-window.ts';
import { builtInBrowser } from './built-in-browser.ts';
import { CALL_CHANNEL, EVENT_CHANNEL, LEND_CHANNEL } from './channels.ts';
import { stopSpellChecker } from './confine.ts';
import { chooseFiles, namedFiles, onFilesToOpen } from './files-to-open.ts';
import { bringForward, confirmQuit, isCapturing, keyStore, notifyIfBehind, setCapturing } from './laptop.ts';
import { setMenu } from './menu.ts';
import { widenSearchPath } from './search-path.ts';
import { systemProxiesFor } from './system-proxy.ts';

const REFUSAL = JSON.stringify({ ok: false, message: 'Only the app may ask that.' });

let window: BrowserWindow | undefined;

function emit(event: string, json: string): void {
  if (window && !window.webContents.isDestroyed()) window.webContents.send(EVENT_CHANNEL, event, json);
}

/** Quitting asks first if a capture is running, and waits until the WARC is closed. */
function quitInGoodOrder(stopEngine: () => Promise<void>): void {
  let isQuitting = false;
  async function quit(): Promise<void> {
    if (isQuitting) return;
    isQuitting = true;
    if (window && isCapturing()) isQuitting = await confirmQuit(window);
    if (isQuitting) await stopEngine().finally(() => app.exit(0));
  }
  app.on('before-quit', (event) => {
    event.preventDefault();
    void quit();
  });
}

async function openWindow(engine: RemoteEngine, log: Log): Promise<void> {
  const ports = await engine.listen();
  const origin = originOf(ports.viewer);
  const isApp = ({ senderFrame }: IpcMainInvokeEvent) => senderFrame?.origin === origin && senderFrame.parent === null;
  ipcMain.handle(CALL_CHANNEL, (event, method: unknown, input: unknown) =>
    isApp(event) ? engine.call(method, input) : REFUSAL,
  );
  ipcMain.handle(LEND_CHANNEL, (event, path: unknown) =>
    isApp(event) && typeof path === 'string' ? engine.borrowFile(path) : null,
  );

  const opened = await createAppWindow(ports);
  window = opened;
  const run = (command: Command) => {
    bringForward(opened);
    emit('command', JSON.stringify(command));
  };
  setMenu(run, () => void chooseFiles(opened).then((paths) => engine.openFiles(paths)));
  opened.on('close', (event) => {
    if (!isCapturing()) return;
    event.preventDefault();
    app.quit();
  });
  // The hidden windows of a capture would keep `window-all-closed` from coming.
  opened.on('closed', () => {
    window = undefined;
    app.quit();
  });
  opened.webContents.on('render-process-gone', (_event, { reason }) => {
    log.add('window', `Its process is gone (${reason}).`);
    // The engine still has the archive open. Loading at once, inside this event, can crash Electron.
    if (['crashed', 'oom', 'killed'].includes(reason)) setTimeout(() => window?.webContents.reload(), 1000);
  });
  await opened.loadURL(`${origin}/`);
}

/** A failure before the window is there also fails `start`, which reports it. */
function onEngineFailure(log: Log, error: unknown): void {
  log.add('engine', error);
  if (!window) return;
  dialog.showErrorBox('Stillweb has to close', `${messageOf(error)}\n\nAll that was captured or typed before is kept.`);
  app.exit(1);
}

export async function start(): Promise<void> {
  widenSearchPath();
  const { folder, log } = new Profile();
  const storage = join(folder, 'desktop-window');
  // setPath throws for a folder that does not exist.
  mkdirSync(storage, { recursive: true });
  app.setPath('userData', storage);
  if (!app.requestSingleInstanceLock({ files: namedFiles() })) return app.exit(0);
  // Windows shows notifications only under the name of the installer's shortcut.
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  // Electron would only print a warning for an unhandled rejection.
  process.on('unhandledRejection', (error) => log.add('window', error));
  process.on('uncaughtExceptionMonitor', (error) => log.add('window', error));
  app.on('session-created', stopSpellChecker);

  const host = {
    ...shareBrowser(builtInBrowser, (): RemoteEngine => engine),
    ...keyStore,
    emit,
    notify: (message: string) => window && notifyIfBehind(window, message),
    setCapturing,
    systemProxiesFor,
  };
  const { engine, stop } = startEngine(host, (error) => onEngineFailure(log, error));
  onFilesToOpen((paths) => {
    void engine.openFiles(paths);
    if (window) bringForward(window);
  });
  quitInGoodOrder(stop);
  await app.whenReady();
  await openWindow(engine, log);
}
