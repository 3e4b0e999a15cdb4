import { createRequire } from 'node:module';
import type * as Playwright from 'playwright-core';
import { Problem } from '../../../shared/problem.ts';
import { DockedBar } from './docked-bar.ts';
import { canSandbox, confiningSwitches, findBrowser, hasDisplay } from './find-browser.ts';
import { passOnPriority } from './priority.ts';
import type { BrowserSource, Renderer, Tab } from './tab.ts';

/** This list replaces Playwright's own. */
const DISABLED_FEATURES = [
  // A new renderer frame for each page halves the speed of a reused tab.
  'RenderDocument',
  // With storage of its own for each tab, a spare renderer is started and thrown away at every page.
  'SpareRendererForSitePerProcess',
  // These draw Chrome's toolbar for each tab, although nobody sees it.
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIReloadButton',
  // These change or invent requests.
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'AutofillServerCommunication',
  'OptimizationHints',
  'Translate',
  'MediaRouter',
  'Prerender2',
  'PreconnectToSearch',
  'NetworkTimeServiceQuerying',
  // The engine guards private addresses itself, and a prompt would go unanswered.
  'LocalNetworkAccessChecks',
  // WebRTC would announce a name on the local network.
  'WebRtcHideLocalIpsWithMdns',
  'PaintHolding',
  'DestroyProfileOnBrowserClose',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
];

interface PlaywrightInternals {
  _connection?: {
    toImpl?(page: Playwright.Page): { delegate?: { _mainFrameSession?: { _client?: Pick<Tab, 'send'> } } };
  };
}

/**
 * Playwright follows and buffers every request of its pages, which is a tenth of a visit's cost and of no use
 * here. It has no switch for that. If its insides change, this does nothing and capture is only slower.
 */
async function quietPlaywright(page: Playwright.Page): Promise<void> {
  const own = (page as PlaywrightInternals)._connection?.toImpl?.(page).delegate?._mainFrameSession?._client;
  await Promise.all(['Network.disable', 'Log.disable'].map(async (command) => own?.send(command)));
}

/** A new tab would have no bar, so its address opens in the first. A pop-up stays, since a log-in may need it. */
async function foldInto(page: Playwright.Page, opened: Playwright.Page): Promise<void> {
  if (await opened.evaluate('opener !== null')) return;
  const url = opened.url();
  await opened.close();
  if (url.startsWith('http')) await page.goto(url, { waitUntil: 'commit' });
}

async function openTab(
  browser: Playwright.Browser,
  proxyPort: number,
  isVisible: boolean,
  bar?: DockedBar,
): Promise<Tab> {
  const context = await browser.newContext({
    proxy: { server: `http://127.0.0.1:${proxyPort}`, bypass: bar?.bypass ?? '<-loopback>' },
    viewport: null,
    acceptDownloads: false,
  });
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  if (isVisible) {
    // Without a listener, Playwright would answer the person's dialogs for them.
    context.on('dialog', () => {});
  } else {
    context.on('page', (popUp) => void popUp.close().catch(() => {}));
    await quietPlaywright(page);
    // In full screen there is no tab strip or toolbar to lay out and draw at every page.
    const { windowId } = await session.send('Browser.getWindowForTarget');
    await session.send('Browser.setWindowBounds', { windowId, bounds: { windowState: 'fullscreen' } });
  }
  if (bar) {
    context.on('page', (opened) => void foldInto(page, opened).catch(() => {}));
    await bar.attach(browser, page, (await session.send('Target.getTargetInfo')).targetInfo.targetId);
  }
  return {
    send: (method, params) => session.send(method as never, params as never),
    on: (event, listener) => void session.on(event as never, listener),
    addScript: async (source) => void (await context.addInitScript(source)),
    subframes: async () => page.frames().filter((frame) => frame !== page.mainFrame() && frame.url() !== ''),
    workers: async () => page.workers(),
    onGone: (listener) => void page.once('crash', listener).once('close', listener),
    close: () => context.close(),
  };
}

/** Each tab has its own proxy. The browser's calls home go to a name that never resolves. */
const NO_NETWORK = confiningSwitches('http://nowhere.invalid:1');

/** A browser that starts without its sandbox lacks only that. It is closed again before it shows any page. */
async function launchProblem(
  chromium: Playwright.BrowserType,
  options: Playwright.LaunchOptions,
  error: unknown,
): Promise<Problem> {
  const path = options.executablePath;
  const unconfined =
    canSandbox() && (await chromium.launch({ ...options, chromiumSandbox: false }).catch(() => undefined));
  if (!unconfined) {
    return new Problem(`The browser ${path} did not start. Reinstall it, or name another in STILLWEB_BROWSER.`, {
      cause: error,
    });
  }
  await unconfined.close();
  return new Problem(
    `The browser ${path} could not start its sandbox. Install it (sudo apt-get install chromium-sandbox).`,
  );
}

async function renderersOf(session: Playwright.CDPSession): Promise<Renderer[]> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const pids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const { default: pidusage } = await import('pidusage');
  const usages = pids.length > 0 ? await pidusage(pids) : {};
  // A renderer that has ended meanwhile has no figures.
  return pids.map((pid) => ({ pid, bytes: usages[pid]?.memory ?? 0 }));
}

/** Launches the Chrome, Edge or Chromium on this machine, with a profile of its own. */
export const installedBrowser: BrowserSource = {
  check: () => void findBrowser('capture'),

  async launch(certificate, { isVisible, barUrl } = { isVisible: false }) {
    if (isVisible && !hasDisplay())
      throw new Problem('There is no display to show a browser on. Use Stillweb on a desktop for this.');
    const executablePath = findBrowser(isVisible ? 'window' : 'capture');
    // An import would first scan the whole bundle for the names that it exports.
    const { chromium } = createRequire(import.meta.url)('playwright-core') as typeof Playwright;
    const bar = barUrl === undefined ? undefined : await DockedBar.listen(barUrl);
    const debugPort = bar && process.env.STILLWEB_EXACT_DEBUG_PORT;
    const options: Playwright.LaunchOptions = {
      executablePath,
      headless: !isVisible,
      chromiumSandbox: canSandbox(),
      // The host stops a capture in good order on these signals.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      ignoreDefaultArgs: ['--disable-popup-blocking'],
      args: [
        ...NO_NETWORK,
        ...(bar?.switches ?? []),
        ...(debugPort ? [`--remote-debugging-port=${debugPort}`] : []),
        `--ignore-certificate-errors-spki-list=${certificate.spki}`,
        `--disable-features=${DISABLED_FEATURES.join(',')}`,
        '--disable-blink-features=AutomationControlled',
        '--disable-gpu',
        // Keeps the bar that warns of these switches out of a visible window.
        '--test-type',
        '--animation-duration-scale=0',
      ],
    };
    const browser = await chromium.launch(options).catch(async (error: unknown) => {
      bar?.close();
      throw await launchProblem(chromium, options, error);
    });
    let session: Promise<Playwright.CDPSession> | undefined;
    const openSession = () => (session ??= browser.newBrowserCDPSession());
    // Not every kernel groups by session, and the browser works at any priority.
    if (!isVisible) void passOnPriority(openSession).catch(() => {});
    return {
      openTab: (proxyPort) => openTab(browser, proxyPort, isVisible, bar),
      renderers: async () => renderersOf(await openSession()),
      isRunning: () => browser.isConnected(),
      close: () => browser.close().finally(() => bar?.close()),
    };
  },
};
