// Gives the window of an installed browser a bar. The only place in such a window that a page can neither reach nor
// cover is that of the docked developer tools, so the browser is told to load a shell of ours in their place.
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Playwright from 'playwright-core';
import { BAR_HEIGHT, MAX_BAR_HEIGHT } from '../../../shared/api/exact.ts';
import { listenAsOwn, secretHostName } from '../network/own-ports.ts';
import { VIEWPORT } from './tab.ts';

const DOCKING_MS = 15_000;
/** The browser's own tabs and toolbar take about this much of a window's height. */
const TOOLBAR_HEIGHT = 90;
const OWN_WINDOW = { width: 900, height: MAX_BAR_HEIGHT + 140 };

/** The bar itself lies in a frame, where it has none of the shell's rights. It tells the shell its height. */
const SHELL_SCRIPT = `
const bar = document.querySelector('iframe');
const tell = (method, ...params) => DevToolsHost.sendMessageToEmbedder(JSON.stringify({ id: 0, method, params }));
const fit = () => {
  tell('setInspectedPageBounds', { x: 0, y: 0, width: innerWidth, height: innerHeight - bar.offsetHeight });
};
addEventListener('resize', fit);
addEventListener('message', ({ source, data }) => {
  if (source !== bar.contentWindow) return;
  bar.height = data;
  fit();
});
tell('setPreference', 'currentDockState', '"bottom"');
tell('setIsDocked', true);
tell('loadCompleted');
fit();`;

function shellFor(barUrl: string): string {
  return `<!doctype html><html lang="en"><title>Stillweb</title>
<iframe title="Exact replay" src="${barUrl}" height="${BAR_HEIGHT}"
  style="position: fixed; left: 0; bottom: 0; width: 100%; border: 0"></iframe>
<script src="shell.js"></script>`;
}

/** Gives the page the size that it had at capture, as far as the bar below it then stays on the screen. */
async function fitToScreen(session: Playwright.CDPSession, page: Playwright.Page, targetId: string): Promise<void> {
  const [left, top, width, height] = await page.evaluate<[number, number, number, number]>(
    '[screen.availLeft, screen.availTop, screen.availWidth, screen.availHeight]',
  );
  const { windowId } = await session.send('Browser.getWindowForTarget', { targetId });
  const wanted = VIEWPORT.height + BAR_HEIGHT + TOOLBAR_HEIGHT;
  const bounds = { left, top, width: Math.min(VIEWPORT.width, width), height: Math.min(wanted, height) };
  await session.send('Browser.setWindowBounds', { windowId, bounds });
}

export class DockedBar {
  private readonly server = http.createServer((request, response) => this.respond(request, response));
  private host = '';
  /** The shell names the bar's secret, and its own address is on a command line. So it is sent only when expected. */
  private onAsked: (() => void) | undefined;

  private constructor(private readonly barUrl: string) {}

  static async listen(barUrl: string): Promise<DockedBar> {
    const bar = new DockedBar(barUrl);
    bar.host = `${secretHostName()}:${await listenAsOwn(bar.server)}`;
    return bar;
  }

  get switches(): string[] {
    return [`--custom-devtools-frontend=http://${this.host}/`];
  }

  /** The shell and the bar load with the page's proxy settings, so these must let the two secret hosts pass. */
  get bypass(): string {
    return ['<-loopback>', this.host, new URL(this.barUrl).host].join(',');
  }

  /** Shows the bar for as long as the page is open. If the browser cannot dock it, it gets a window of its own. */
  async attach(browser: Playwright.Browser, page: Playwright.Page, targetId: string): Promise<void> {
    const session = await browser.newBrowserCDPSession();
    let docked: string | undefined;
    const show = async () => {
      docked = await this.dock(session, targetId).catch(() => undefined);
      if (!docked && !page.isClosed()) await this.openApart(browser, page);
    };
    // F12 closes the developer tools, and a recording must never go on without its bar.
    session.on('Target.targetDestroyed', (gone) => {
      if (gone.targetId === docked) show().catch(() => page.close().catch(() => {}));
    });
    await session.send('Target.setDiscoverTargets', { discover: true });
    // A window that the system has maximized keeps its size.
    await fitToScreen(session, page, targetId).catch(() => {});
    await show();
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async dock(session: Playwright.CDPSession, targetId: string): Promise<string | undefined> {
    const asked = new Promise<boolean>((resolve) => (this.onAsked = () => resolve(true)));
    try {
      const tools = await session.send('Target.openDevTools', { targetId });
      if (await Promise.race([asked, sleep(DOCKING_MS, false, { ref: false })])) return tools.targetId;
      await session.send('Target.closeTarget', tools);
      return undefined;
    } finally {
      this.onAsked = undefined;
    }
  }

  private async openApart(browser: Playwright.Browser, page: Playwright.Page): Promise<void> {
    const bar = await browser.newPage({
      viewport: OWN_WINDOW,
      proxy: { server: `http://${this.host}`, bypass: this.bypass },
    });
    bar.once('close', () => void page.close().catch(() => {}));
    await bar.goto(this.barUrl);
  }

  private respond({ url = '', headers }: http.IncomingMessage, response: http.ServerResponse): void {
    const { onAsked } = this;
    const address = `${headers.host}${url}`;
    if (address === `${this.host}/shell.js`) {
      response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(SHELL_SCRIPT);
    } else if (onAsked && address.startsWith(`${this.host}/devtools_app.html`)) {
      this.onAsked = undefined;
      response.writeHead(200, { 'Content-Type': 'text/html', 'Cache-Control': 'no-store' }).end(shellFor(this.barUrl));
      onAsked();
    } else {
      response.writeHead(404).end();
    }
  }
}
