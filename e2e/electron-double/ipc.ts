import { readFileSync } from 'node:fs';
import type * as Electron from 'electron';
import type { Page } from 'playwright-core';

type Handler = Parameters<Electron.IpcMain['handle']>[1];
type Listener = Parameters<Electron.IpcRenderer['on']>[1];
type Renderer = {
  contextBridge: Pick<Electron.ContextBridge, 'exposeInMainWorld'>;
  ipcRenderer: Pick<Electron.IpcRenderer, 'invoke' | 'on'>;
};
type Bridged = { doubleInvoke: Electron.IpcRenderer['invoke']; doubleListeners: [string, Listener][] };

const handlers = new Map<string, Handler>();

export const ipcMain: Pick<Electron.IpcMain, 'handle'> = {
  handle: (channel, handler) => void handlers.set(channel, handler),
};

/** Runs in the page. Like Electron, it gives the preload script to the main frame alone, and no module but electron. */
function runPreload(preload: (require: (name: string) => Renderer) => void): void {
  if (window.top !== window) return;
  const page = globalThis as unknown as Bridged;
  page.doubleListeners = [];
  const electron: Renderer = {
    contextBridge: { exposeInMainWorld: (name, api: unknown) => void Object.assign(globalThis, { [name]: api }) },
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

export async function loadPreload(page: Page, path: string): Promise<void> {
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
