import { EventEmitter } from 'node:events';
import { appendFileSync, existsSync, readFileSync, watchFile, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as Electron from 'electron';
import { type Browser, chromium } from 'playwright-core';
import { canSandbox, findBrowser } from '../../electron/capture/browser/find-browser.ts';

export const DEBUG_PORT = process.env.STILLWEB_DEBUG_PORT ?? '';

let isReady = false;
let launched: Promise<Browser> | undefined;

export function running(): Promise<Browser> {
  launched ??= chromium.launch({
    executablePath: findBrowser('window'),
    chromiumSandbox: canSandbox(),
    args: [
      `--remote-debugging-port=${DEBUG_PORT}`,
      '--proxy-server=http://nowhere.invalid:1',
      '--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      // Chromium takes this for the whole browser; windows check that the host asked for it.
      '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    ],
  });
  return launched;
}

export function note(event: string): void {
  if (process.env.DOUBLE_DIARY) appendFileSync(process.env.DOUBLE_DIARY, `${event}\n`);
}

export function requireReady(what: string): void {
  if (!isReady) throw new Error(`${what} cannot be used before the app is ready`);
}

/** Returns whether a listener prevented the default. */
export function emitPreventable(
  emitter: EventEmitter,
  name: string,
  details: object = {},
  ...rest: unknown[]
): boolean {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) }, ...rest);
  return prevented;
}

function isAlive(pidFile: string): boolean {
  try {
    return process.kill(Number(readFileSync(pidFile, 'utf8')), 0);
  } catch {
    return false;
  }
}

type Used =
  | 'isPackaged'
  | 'setAppUserModelId'
  | 'setPath'
  | 'requestSingleInstanceLock'
  | 'whenReady'
  | 'quit'
  | 'exit'
  | 'getAppMetrics';

class App extends EventEmitter implements Pick<Electron.App, Used> {
  /** Like a checkout's Electron, Node is given the app as its first argument. */
  readonly isPackaged = false;
  private userData = '';

  setAppUserModelId(): void {}

  /** The double's pages run in other browsers, which it does not measure. */
  getAppMetrics = () => [];

  setPath(_name: string, path: string): void {
    if (!existsSync(path)) throw new Error(`${path} does not exist`);
    this.userData = path;
  }

  requestSingleInstanceLock(data: object = {}): boolean {
    const [lock, message] = [join(this.userData, 'first-instance'), join(this.userData, 'second-instance')];
    if (isAlive(lock)) {
      writeFileSync(message, JSON.stringify(data));
      return false;
    }
    writeFileSync(lock, String(process.pid));
    watchFile(message, { interval: 100 }, ({ size }) => {
      if (size > 0) this.emit('second-instance', {}, [], '', JSON.parse(readFileSync(message, 'utf8')));
    });
    return true;
  }

  async whenReady(): Promise<void> {
    isReady = true;
  }

  quit(): void {
    if (!emitPreventable(this, 'before-quit')) this.exit(0);
  }

  exit(code = 0): void {
    void Promise.resolve(launched)
      .then((browser) => browser?.close())
      .finally(() => process.exit(code));
  }
}

export const app = new App();
