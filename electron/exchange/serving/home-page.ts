import type { ServerResponse } from 'node:http';
import { element, type Markup } from '../formats/xml.ts';
import { DESCRIPTION_TYPE } from './opensearch/feed.ts';
import type { Route } from './site.ts';

const STYLE = `html { color-scheme: light dark; font: 14px/1.6 system-ui, sans-serif }
body { max-width: 44rem; margin: 3rem auto; padding: 0 1.5rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { margin-top: 2rem; font-size: 1rem }
ul { padding: 0; list-style: none } a { color: light-dark(#17675f, #6cc9bd) }`;

/** Sends a page that needs no script, so that any computer can show it. */
export function sendPlainPage(response: ServerResponse, heading: string, body: Markup[], head: Markup[] = []): void {
  const page = element(
    'html',
    { lang: 'en' },
    element('title', {}, `${heading} – Stillweb`),
    head,
    element('style', {}, STYLE),
    element('h1', {}, heading),
    body,
  );
  response.writeHead(200, {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  });
  response.end(`<!doctype html>${page.xml}`);
}

/** Lists the open seeds and the addresses for other systems. */
export const sendHomePage: Route = ({ archive, catalog, base, proxy }, _request, response) => {
  // A seed that was captured signed in may be set to open, but has nothing to show.
  const seeds = archive.holdings
    .seedsWithPages()
    .filter((url) => url.startsWith('http'))
    .filter((url) => catalog.access.allowsSeed(url) && catalog.access.allowsUrl(url));
  const link = (href: string, text: string) => element('a', { href }, text);
  const body = [
    element('p', {}, seeds.length > 0 ? 'Choose a site to browse it as it was captured.' : 'No site is open here yet.'),
    element(
      'ul',
      {},
      seeds.map((url) => element('li', {}, link(`${base}/replay/9999/${url}`, url))),
    ),
    ...(proxy ? [element('p', {}, link(`${base}/proxy`, 'Browse it exactly, through a proxy'))] : []),
    element('h2', {}, 'For other systems'),
    element('p', {}, 'OAI-PMH: ', link(`${base}/oai?verb=Identify`, `${base}/oai`)),
    element('p', {}, 'OpenSearch: ', link(`${base}/opensearch`, `${base}/opensearch`)),
    element('p', {}, `Memento: ${base}/timegate/URL and ${base}/timemap/link/URL`),
  ];
  const search = { rel: 'search', type: DESCRIPTION_TYPE, href: `${base}/opensearch`, title: archive.name };
  sendPlainPage(response, archive.name, body, [element('link', search)]);
};
