// Presents, in the engine's thread, the browser that the window's thread owns.
import { EventEmitter } from 'node:events';
import type { Browser, BrowserSource, Frame, LaunchOptions, Tab } from '../../capture/browser/tab.ts';
import type { Certificate } from '../../capture/network/certificate.ts';
import type { BrowserCalls, Remote } from './protocol.ts';

const GONE = Symbol('gone');

export class RemoteBrowser implements BrowserSource {
  private readonly tabs = new Map<number, EventEmitter>();
  private lastTab = 0;

  constructor(private readonly host: Remote<BrowserCalls>) {}

  check(): void {}

  async launch(certificate: Certificate, options?: LaunchOptions): Promise<Browser> {
    const { host } = this;
    const browser = await host.launch(certificate, options);
    return {
      openTab: (proxyPort) => this.openTab(browser, proxyPort),
      renderers: () => host.renderers(browser),
      isRunning: () => true,
      close: () => host.closeBrowser(browser),
    };
  }

  onTabEvent(tab: number, event: string, params: unknown): void {
    this.tabs.get(tab)?.emit(event, params);
  }

  onTabGone(tab: number): void {
    this.tabs.get(tab)?.emit(GONE);
  }

  private async openTab(browser: number, proxyPort: number): Promise<Tab> {
    const { host, tabs } = this;
    const tab = ++this.lastTab;
    await host.openTab(browser, tab, proxyPort);
    const events = new EventEmitter();
    tabs.set(tab, events);
    // The engine knows a frame by its object, so each number keeps one while it is listed.
    const known = { subframes: new Map<number, Frame>(), workers: new Map<number, Frame>() };
    const list = async (kind: keyof typeof known) => {
      const ids = await host.frames(tab, kind);
      const frameOf = (id: number): Frame =>
        known[kind].get(id) ?? { evaluate: (code) => host.evaluate(tab, id, code) };
      known[kind] = new Map(ids.map((id) => [id, frameOf(id)]));
      return [...known[kind].values()];
    };
    return {
      send: (method, params) => host.send(tab, method, params),
      on(event, listener) {
        if (events.listenerCount(event) === 0) void host.subscribe(tab, event);
        events.on(event, listener);
      },
      addScript: (source) => host.addScript(tab, source),
      subframes: () => list('subframes'),
      workers: () => list('workers'),
      onGone: (listener) => void events.once(GONE, listener),
      resizeBar: (height) => void host.resizeBar(tab, height),
      async close() {
        await host.closeTab(tab);
        events.emit(GONE);
        tabs.delete(tab);
      },
    };
  }
}
