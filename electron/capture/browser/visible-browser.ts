// Opens a window in which a person browses. All its traffic passes our proxy, and the browser keeps nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { type BrowserState, cookieList, toBrowser } from '../cookies.ts';
import { makeCertificate } from '../network/certificate.ts';
import { type ProxyHandler, TabProxy } from './proxy.ts';
import { restoringScript } from './storage.ts';
import type { BrowserSource, Tab } from './tab.ts';

const COMMAND_TIMEOUT_MS = 1000;

const storageOfPage = z.tuple([z.string(), z.record(z.string(), z.string())]);

export class VisibleBrowser {
  /** This resolves when the window is closed, by the person or by `close`. */
  readonly whenClosed: Promise<void>;
  isOpen = true;
  private released: Promise<void> | undefined;

  private constructor(
    readonly tab: Tab,
    private readonly release: () => Promise<void>,
  ) {
    this.whenClosed = new Promise<void>((resolve) => tab.onGone(resolve)).then(() => void (this.isOpen = false));
  }

  /** The window is empty at first. With `barUrl`, it shows that page of ours beside the one that is browsed. */
  static async open(source: BrowserSource, handler: ProxyHandler, barUrl?: string): Promise<VisibleBrowser> {
    const certificate = await makeCertificate();
    const browser = await source.launch(certificate, { isVisible: true, barUrl });
    const proxy = Object.assign(new TabProxy(certificate), { handler });
    const release = () => browser.close().finally(() => proxy.close());
    try {
      return new VisibleBrowser(await browser.openTab(await proxy.listen()), release);
    } catch (error) {
      await release();
      throw error;
    }
  }

  /** Does not wait for the page, which may take any time or fail. */
  navigate(url: string): void {
    this.tab.send('Page.navigate', { url }).catch(() => {});
  }

  /** Gives the pages that load from now on the cookies and storage of a sign-in. */
  async restore({ cookies, storage }: BrowserState): Promise<void> {
    const setting = Promise.allSettled(cookies.map((cookie) => this.tab.send('Network.setCookie', toBrowser(cookie))));
    await Promise.all([setting, this.tab.addScript(restoringScript(storage))]);
  }

  /** Updates `state` from the window. What cannot be read just now stays as it is. */
  async readInto(state: BrowserState): Promise<void> {
    state.cookies = cookieList.safeParse(await this.ask('Network.getAllCookies')).data?.cookies ?? state.cookies;
    const reply = await this.ask('Runtime.evaluate', {
      expression: '[origin, { ...localStorage }]',
      returnByValue: true,
    });
    const value = (reply as { result?: { value?: unknown } } | undefined)?.result?.value;
    const [origin, items] = storageOfPage.safeParse(value).data ?? [];
    if (origin && items) state.storage[origin] = items;
  }

  close(): Promise<void> {
    this.released ??= this.tab
      .close()
      .catch(() => {})
      .then(this.release);
    return this.released;
  }

  private ask(method: string, params?: object): Promise<unknown> {
    const reply = this.tab.send(method, params).catch(() => {});
    return Promise.race([reply, sleep(COMMAND_TIMEOUT_MS, undefined, { ref: false })]);
  }
}
