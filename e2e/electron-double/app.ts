import { EventEmitter } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import type * as Electron from 'electron';
import { type Browser, chromium } from 'playwright-core';
import { canSandbox, findBrowser } from '../../electron/capture/browser/find-browser.ts';

export const DEBUG_PORT = process.env.STILLWEB_DEBUG_PORT ?? '';

let isReady = false;

export const running: Promise<Browser> = chromium.launch({
  executablePath: findBrowser('window'),
  chromiumSandbox: canSandbox(),
  args: [
    `--remote-debugging-port=${DEBUG_PORT}`,
    '--proxy-server=http://nowhere.invalid:1',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    // Chromium takes this for the whole browser; windows check that the host asked for it.
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  ],
});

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

type Used = 'setPath' | 'requestSingleInstanceLock' | 'whenReady' | 'quit' | 'exit';

class App extends EventEmitter implements Pick<Electron.App, Used> {
  setPath(_name: string, path: string): void {
    if (!existsSync(path)) throw new Error(`${path} does not exist`);
  }

  requestSingleInstanceLock(): boolean {
    return true;
  }

  async whenReady(): Promise<void> {
    await running;
    isReady = true;
  }

  quit(): void {
    if (!emitPreventable(this, 'before-quit')) this.exit(0);
  }

  exit(code = 0): void {
    void running.then((browser) => browser.close()).finally(() => process.exit(code));
  }
}

export const app = new App();

// As the menu's Quit does.
process.on('SIGUSR2', () => app.quit());

/** Tells a journey of what has no picture in the window. */
function note(event: string): void {
  if (process.env.DOUBLE_DIARY) appendFileSync(process.env.DOUBLE_DIARY, `${event}\n`);
}

export const powerSaveBlocker: Pick<Electron.PowerSaveBlocker, 'start' | 'stop'> = {
  start(type) {
    note(type);
    return 1;
  },
  stop() {
    note('may sleep');
    return true;
  },
};

export const safeStorage: Pick<Electron.SafeStorage, 'isEncryptionAvailable' | 'encryptString' | 'decryptString'> = {
  isEncryptionAvailable: () => isReady,
  encryptString: (text) => Buffer.from(text).reverse(),
  decryptString: (bytes) => Buffer.from(bytes).reverse().toString(),
};

export const dialog: Pick<Electron.Dialog, 'showErrorBox' | 'showMessageBoxSync'> = {
  /** Chooses the default button. */
  showMessageBoxSync(...args: unknown[]) {
    const { message, defaultId = 0 } = args.at(-1) as Electron.MessageBoxSyncOptions;
    note(message);
    return defaultId;
  },
  showErrorBox: (title, content) => console.error(`${title}: ${content}`),
};

export const Menu: Pick<typeof Electron.Menu, 'buildFromTemplate' | 'setApplicationMenu'> = {
  buildFromTemplate: (items) => ({ items }) as Electron.Menu,
  setApplicationMenu: () => requireReady('Menu'),
};
