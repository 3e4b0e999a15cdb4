// Shows a published folder as a static web server would.
import { existsSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { Problem } from '../../../shared/problem.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import { VisibleBrowser } from '../../capture/browser/visible-browser.ts';
import { MANIFEST } from './site-format.ts';

/** Browsers allow service workers under this name without HTTPS. */
const ORIGIN = 'http://preview.localhost';

export function siteFiles(folder: string): (request: IncomingMessage, response: ServerResponse) => void {
  if (!existsSync(join(folder, MANIFEST))) throw new Problem(`${folder} holds no published site. Publish it first.`);
  return sirv(folder, { dev: true });
}

/** The window's proxy answers from the folder alone, so it shows whether the site needs anything else. */
export async function openPreview(browser: BrowserSource, folder: string): Promise<VisibleBrowser> {
  const sendFile = siteFiles(folder);
  const window = await VisibleBrowser.open(browser, async ({ url }, response) => {
    if (!url.startsWith(`${ORIGIN}/`)) return;
    const closed = new Promise((resolve) => response.once('close', resolve));
    sendFile(Object.assign(response.req, { url: url.slice(ORIGIN.length) }), response);
    await closed;
  });
  window.navigate(`${ORIGIN}/index.html`);
  void window.whenClosed.then(() => window.close());
  return window;
}
