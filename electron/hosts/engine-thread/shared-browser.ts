// Offers a browser of the window's thread to the engine's thread.
import type { Browser, BrowserSource, Frame, Tab } from '../../capture/browser/tab.ts';
import type { BrowserCalls } from './protocol.ts';
import type { RemoteEngine } from './start-engine.ts';

interface SharedTab {
  tab: Tab;
  /** These are the frames and workers of the last listing of each. */
  subframes: Map<number, Frame>;
  workers: Map<number, Frame>;
}

function required<Item>(item: Item | undefined): Item {
  if (item === undefined) throw new Error('It has been closed.');
  return item;
}

export function shareBrowser(source: BrowserSource, engine: () => RemoteEngine): BrowserCalls {
  const browsers = new Map<number, Browser>();
  const tabs = new Map<number, SharedTab>();
  const frameIds = new WeakMap<Frame, number>();
  let lastId = 0;
  const idOf = (frame: Frame) => {
    const id = frameIds.get(frame) ?? ++lastId;
    frameIds.set(frame, id);
    return id;
  };
  return {
    async launch(certificate, options) {
      const id = ++lastId;
      browsers.set(id, await source.launch(certificate, options));
      return id;
    },
    renderers: async (id) => required(browsers.get(id)).renderers(),
    async closeBrowser(id) {
      await browsers.get(id)?.close();
      browsers.delete(id);
    },
    async openTab(browser, id, proxyPort) {
      const tab = await required(browsers.get(browser)).openTab(proxyPort);
      tabs.set(id, { tab, subframes: new Map(), workers: new Map() });
      tab.onGone(() => void engine().onTabGone(id));
    },
    send: async (id, method, params) => required(tabs.get(id)).tab.send(method, params),
    subscribe: (id, event) => tabs.get(id)?.tab.on(event, (params) => void engine().onTabEvent(id, event, params)),
    addScript: async (id, script) => required(tabs.get(id)).tab.addScript(script),
    async frames(id, kind) {
      const shared = tabs.get(id);
      if (!shared) return [];
      shared[kind] = new Map((await shared.tab[kind]()).map((frame) => [idOf(frame), frame]));
      return [...shared[kind].keys()];
    },
    async evaluate(id, frame, expression) {
      const { subframes, workers } = required(tabs.get(id));
      return required(subframes.get(frame) ?? workers.get(frame)).evaluate(expression);
    },
    resizeBar: (id, height) => tabs.get(id)?.tab.resizeBar?.(height),
    async closeTab(id) {
      await tabs.get(id)?.tab.close();
      tabs.delete(id);
    },
  };
}
