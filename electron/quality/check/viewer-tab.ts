// Presents the captured page inside the viewer's frames as if it were the tab's own, so that it is driven like any other.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserSource, Frame, Tab } from '../../capture/browser/tab.ts';
import { AGENT_NAME } from '../../capture/in-page/protocol.ts';

const POLL_MS = 20;
/** A page that is parsed gets this long for its load event, which media can hold back for good. */
const LOAD_MS = 5000;
/** The viewer gets this long to rewrite a response. */
const REWRITE_MS = 15_000;
const REWRITTEN_TYPES = ['Document', 'Script', 'Stylesheet', 'Fetch', 'XHR'];
/** The host page holds the viewer's frame, and that holds the captured page. */
const PAGE_LEVEL = 2;

/**
 * Runs before the agent in every document. The host page and the viewer's frame get no agent, and the frame starts
 * with empty storage. The page stays where it is, as it does when it is loaded exactly.
 */
const PRELUDE = `if (location.ancestorOrigins.length < ${PAGE_LEVEL}) {
  globalThis.${AGENT_NAME} = undefined;
  if (top !== window) for (const storage of [localStorage, sessionStorage]) storage.clear();
} else if (location.ancestorOrigins.length === ${PAGE_LEVEL}) {
  navigation.addEventListener('navigate', (event) => event.destination.sameDocument || event.preventDefault());
}`;
const STATE_OF_PAGE = `location.ancestorOrigins.length === ${PAGE_LEVEL} && location.protocol !== 'about:'
  ? document.readyState : 'loading'`;

interface RequestEvent {
  requestId: string;
  /** A worker's request has none, and its end is not announced. */
  loaderId?: string;
  type?: string;
}

class ViewerTab implements Tab {
  private page: Promise<Frame> | undefined;
  private isClosed = false;
  /** Maps each request that has no response yet to the time until which it is waited for. */
  private readonly unanswered = new Map<string, number>();

  constructor(
    private readonly tab: Tab,
    private readonly replayOrigin: string,
  ) {
    tab.onGone(() => (this.isClosed = true));
    tab.on('Network.requestWillBeSent', (event) => {
      const { requestId, loaderId, type = '' } = event as RequestEvent;
      if (loaderId && REWRITTEN_TYPES.includes(type)) this.unanswered.set(requestId, performance.now() + REWRITE_MS);
    });
    for (const end of ['Network.responseReceived', 'Network.loadingFailed']) {
      tab.on(end, (event) => this.unanswered.delete((event as RequestEvent).requestId));
    }
  }

  async send(method: string, params?: object): Promise<unknown> {
    if (method === 'Network.setBypassServiceWorker') return undefined;
    // All captured pages store their data under the replay origin.
    if (method === 'Storage.clearDataForOrigin') return this.tab.send(method, { ...params, origin: this.replayOrigin });
    if (method === 'Page.navigate') {
      this.page = undefined;
      this.unanswered.clear();
    }
    if (method !== 'Runtime.evaluate') return this.tab.send(method, params);
    this.page ??= this.loadedPage();
    const { expression } = params as { expression: string };
    const page = await this.page;
    await this.untilAnswered();
    return { result: { value: await page.evaluate(expression) } };
  }

  on(event: string, listener: (params: unknown) => void): void {
    this.tab.on(event, listener);
  }

  addScript(source: string): Promise<void> {
    return this.tab.addScript(source);
  }

  async subframes(): Promise<Frame[]> {
    return (await this.tab.subframes()).slice(PAGE_LEVEL);
  }

  workers(): Promise<Frame[]> {
    return this.tab.workers();
  }

  onGone(listener: () => void): void {
    this.tab.onGone(listener);
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.tab.close();
  }

  /** The proxy has long been silent while the service worker rewrites a large script. */
  private async untilAnswered(): Promise<void> {
    for (const [id, deadline] of Array.from(this.unanswered)) {
      while (this.unanswered.has(id) && performance.now() < deadline && !this.isClosed) await sleep(POLL_MS);
      this.unanswered.delete(id);
    }
  }

  /** If the page never comes, the command's own timeout ends the wait by closing the tab. */
  private async loadedPage(): Promise<Frame> {
    let deadline = Infinity;
    while (!this.isClosed) {
      const frame = (await this.tab.subframes())[PAGE_LEVEL - 1];
      const state = await frame?.evaluate(STATE_OF_PAGE).catch(() => undefined);
      if (state === 'interactive') deadline = Math.min(deadline, performance.now() + LOAD_MS);
      if (frame && (state === 'complete' || performance.now() > deadline)) return frame;
      await sleep(POLL_MS);
    }
    throw new Error('The tab was closed.');
  }
}

export function withViewerTabs(source: BrowserSource, replayOrigin: string): BrowserSource {
  return {
    check: () => source.check(),
    async launch(certificate) {
      const browser = await source.launch(certificate);
      return {
        renderers: () => browser.renderers(),
        isRunning: () => browser.isRunning(),
        close: () => browser.close(),
        async openTab(proxyPort) {
          const tab = await browser.openTab(proxyPort);
          await tab.addScript(PRELUDE);
          return new ViewerTab(tab, replayOrigin);
        },
      };
    },
  };
}
