import { chromium, expect } from '@playwright/test';

/** Returns the page and the bar of the window of exact replay. `connected` is its browser, if the test has that already. */
export async function findExactWindow(debugPort, appWindow, connected) {
  const endpoint = `http://127.0.0.1:${debugPort}`;
  const isBar = (url) => url.endsWith('/bar.html');
  const isBrowsed = (url) => url.startsWith('http') && !isBar(url) && url !== appWindow.url();
  let barUrl;
  await expect(async () => {
    const targets = await (await fetch(`${endpoint}/json/list`)).json();
    barUrl = targets.map(({ url }) => url).find(isBar);
    expect(barUrl && targets.some(({ type, url }) => type === 'page' && isBrowsed(url))).toBe(true);
  }).toPass({ timeout: 60_000, intervals: [200] });

  const browser = connected ?? (await chromium.connectOverCDP(endpoint));
  const pages = () => browser.contexts().flatMap((context) => context.pages());
  await expect.poll(() => pages().some((one) => isBrowsed(one.url()))).toBe(true);
  const page = pages().find((one) => isBrowsed(one.url()));
  let bar = pages().find((one) => isBar(one.url()));
  const isDocked = bar === undefined;
  if (isDocked) {
    // Playwright cannot drive what is docked, so the same bar is opened a second time.
    const proxy = { server: endpoint, bypass: '*.localhost' };
    bar = await browser.newPage({ viewport: { width: 1280, height: 260 }, proxy });
    await bar.goto(barUrl);
  }
  const press = (name) => bar.getByRole('button', { name, exact: typeof name === 'string' }).click();
  return { page, bar, isDocked, press, close: () => (isDocked ? page : bar).close() };
}
