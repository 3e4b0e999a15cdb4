import { unescape as percentDecode } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { browserCookie, type BrowserState, toBrowser } from '../cookies.ts';
import { makeCertificate } from '../network/certificate.ts';
import { type ProxyHandler, TabProxy } from './proxy.ts';
import { restoringScript } from './storage.ts';
import type { BrowserSource, Tab } from './tab.ts';

const POLL_MS = 300;
const COMMAND_TIMEOUT_MS = 1000;
const REPORT_MS = 50;
const LOGGING_IN_MS = 5000;
const REPORT = '__stillwebPassword';
const REPORTING_SCRIPT = `for (const type of ['input', 'change', 'formdata', 'click']) addEventListener(type, () => {
  document.querySelectorAll('input[type=password]').forEach((field, at) => {
    if (field.value) globalThis.${REPORT}?.(location.host + location.pathname + at + '\\n' + field.value);
  });
}, true);`;

const cookieList = z.object({ cookies: z.array(browserCookie) });
const storageOfPage = z.tuple([z.string(), z.record(z.string(), z.string())]);

/** Opens a window in which a person browses. All its traffic passes our proxy, and the browser keeps nothing. */
export class VisibleBrowser {
  /** Holds the state as it was last seen, since a closed window can no longer be read. */
  readonly state: BrowserState;
  private tab: Tab | undefined;
  /** Holds the typed passwords by page and field. They are never written anywhere. */
  private readonly passwords = new Map<string, string>();
  private typedAt = 0;

  constructor(
    private readonly source: BrowserSource,
    start?: BrowserState,
  ) {
    this.state = { cookies: start?.cookies ?? [], storage: { ...start?.storage } };
  }

  /** Resolves when the window is closed, or `signal` says that the person is done. */
  async browse(url: string, signal: AbortSignal, handler: ProxyHandler): Promise<void> {
    const certificate = await makeCertificate();
    const browser = await this.source.launch(certificate, { isVisible: true });
    const proxy = Object.assign(new TabProxy(certificate), { handler });
    try {
      const tab = await browser.openTab(await proxy.listen());
      let isOpen = true;
      tab.onGone(() => (isOpen = false));
      this.tab = tab;
      tab.on('Runtime.bindingCalled', (event) => this.notePassword(event));
      await Promise.all([tab.send('Runtime.enable'), tab.send('Runtime.addBinding', { name: REPORT })]);
      await tab.addScript(`${restoringScript(this.state.storage)};${REPORTING_SCRIPT}`);
      await Promise.allSettled(this.state.cookies.map((cookie) => tab.send('Network.setCookie', toBrowser(cookie))));
      tab.send('Page.navigate', { url }).catch(() => {});
      while (isOpen && !signal.aborted) {
        await sleep(POLL_MS);
        await this.readState(tab);
      }
    } finally {
      await this.tab?.close().catch(() => {});
      await browser.close();
      proxy.close();
    }
  }

  /** Tells whether the text holds a password that was typed here, however a form or script would encode it. */
  async holdsPassword(text: string): Promise<boolean> {
    // The page's report travels beside its request, and may come a moment after it.
    await sleep(REPORT_MS);
    const spellings = [text, percentDecode(text.replaceAll('+', ' ')), percentDecode(text)];
    return [...this.passwords.values()].some((password) => {
      return spellings.some(
        (spelled) => spelled.includes(password) || spelled.includes(JSON.stringify(password).slice(1, -1)),
      );
    });
  }

  /** A script may send a password hashed, so the moments after typing one are secret too. */
  get isLoggingIn(): boolean {
    return Date.now() - this.typedAt < LOGGING_IN_MS;
  }

  private notePassword(event: unknown): void {
    const [field = '', password = ''] = (event as { payload: string }).payload.split('\n');
    if (password !== '') this.passwords.set(field, password);
    this.typedAt = Date.now();
  }

  private async readState(tab: Tab): Promise<void> {
    const reply = await Promise.race([
      tab.send('Network.getAllCookies').catch(() => {}),
      sleep(COMMAND_TIMEOUT_MS, undefined, { ref: false }),
    ]);
    this.state.cookies = cookieList.safeParse(reply).data?.cookies ?? this.state.cookies;
    const [origin, items] = storageOfPage.safeParse(await this.evaluate('[origin, { ...localStorage }]')).data ?? [];
    if (origin && items) this.state.storage[origin] = items;
  }

  private async evaluate(expression: string): Promise<unknown> {
    const evaluation = this.tab?.send('Runtime.evaluate', { expression, returnByValue: true }).catch(() => {});
    const reply = await Promise.race([evaluation, sleep(COMMAND_TIMEOUT_MS, undefined, { ref: false })]);
    return (reply as { result?: { value?: unknown } } | undefined)?.result?.value;
  }
}
