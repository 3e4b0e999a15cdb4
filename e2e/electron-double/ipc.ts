import { readFileSync } from 'node:fs';
import type * as Electron from 'electron';
import type { Page } from 'playwright-core';

type Handler = Parameters<Electron.IpcMain['handle']>[1];
type Listener = Parameters<Electron.IpcRenderer['on']>[1];
type Renderer = {
  contextBridge: Pick<Electron.ContextBridge, 'exposeInMainWorld'>;
  ipcRenderer: Pick<Electron.IpcRenderer, 'invoke' | 'on'>;
  webUtils: Electron.WebUtils;
};
type Bridged = {
  doubleInvoke: Electron.IpcRenderer['invoke'];
  doubleListeners: [string, Listener][];
  doubleFiles: File[];
  doublePathOf(index: number): Promise<string>;
};

const handlers = new Map<string, Handler>();

export const ipcMain: Pick<Electron.IpcMain, 'handle'> = {
  handle: (channel, handler) => void handlers.set(channel, handler),
};

/** Runs in the page. Like Electron, it gives the preload script to the main frame alone, and no module but electron. */
function runPreload(preload: (require: (name: string) => Renderer) => void): void {
  if (window.top !== window) return;
  const page = globalThis as unknown as Bridged;
  page.doubleListeners = [];
  page.doubleFiles = [];
  const paths = new WeakMap<File, string>();
  // Only the debugger knows a file's path, and it answers later. So the path is learned as a file crosses the bridge.
  const bridged =
    (exposed: (...args: unknown[]) => unknown) =>
    (...args: unknown[]) => {
      const [file] = args;
      if (!(file instanceof File)) return exposed(...args);
      return page.doublePathOf(page.doubleFiles.push(file) - 1).then((path) => {
        paths.set(file, path);
        return exposed(...args);
      });
    };
  const electron: Renderer = {
    contextBridge: {
      exposeInMainWorld(name, api: Record<string, () => unknown>) {
        const functions = Object.entries(api).map(([key, exposed]) => [key, bridged(exposed)]);
        Object.assign(globalThis, { [name]: Object.fromEntries(functions) });
      },
    },
    webUtils: {
      getPathForFile(file) {
        if (!(file instanceof File)) throw new TypeError('getPathForFile expected a File');
        return paths.get(file) ?? '';
      },
    },
    ipcRenderer: {
      invoke: (channel, ...args: unknown[]) => page.doubleInvoke(channel, ...args),
      on(channel, listener) {
        page.doubleListeners.push([channel, listener]);
        return this as Electron.IpcRenderer;
      },
    },
  };
  preload((name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  });
}

/** As in Electron, a file that a script has made has an empty path. */
async function pathOfFile(page: Page, index: number): Promise<string> {
  const session = await page.context().newCDPSession(page);
  const { result } = await session.send('Runtime.evaluate', { expression: `doubleFiles[${index}]` });
  const info = await session.send('DOM.getFileInfo', { objectId: result.objectId ?? '' }).catch(() => undefined);
  await session.detach();
  return info?.path ?? '';
}

export async function loadPreload(page: Page, path: string): Promise<void> {
  await page.exposeFunction('doublePathOf', (index: number) => pathOfFile(page, index));
  await page.exposeBinding('doubleInvoke', ({ frame }, channel: string, ...args: unknown[]): unknown => {
    const senderFrame = { origin: new URL(frame.url()).origin, parent: frame.parentFrame() && {} };
    return handlers.get(channel)?.({ senderFrame } as Electron.IpcMainInvokeEvent, ...args);
  });
  await page.addInitScript(`(${runPreload.toString()})((require) => {\n${readFileSync(path, 'utf8')}\n})`);
}

export function sendToPage(page: Page, channel: string, args: unknown[]): Promise<void> {
  return page.evaluate(
    (sent) => {
      for (const [name, listener] of (globalThis as unknown as Bridged).doubleListeners) {
        if (name === sent.channel) listener({} as Electron.IpcRendererEvent, ...sent.args);
      }
    },
    { channel, args: structuredClone(args) },
  );
}
