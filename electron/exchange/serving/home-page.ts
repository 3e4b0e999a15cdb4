import { element } from '../formats/xml.ts';
import { DESCRIPTION_TYPE } from './opensearch/feed.ts';
import type { Route } from './site.ts';

const STYLE = `html { color-scheme: light dark; font: 14px/1.6 system-ui, sans-serif }
body { max-width: 44rem; margin: 3rem auto; padding: 0 1.5rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { margin-top: 2rem; font-size: 1rem }
ul { padding: 0; list-style: none } a { color: light-dark(#17675f, #6cc9bd) }`;

/** Lists the open seeds and the addresses for other systems. The page needs no script, so any computer can show it. */
export const sendHomePage: Route = ({ archive, catalog, base }, _request, response) => {
  // A seed that was captured signed in may be set to open, but has nothing to show.
  const seeds = archive.holdings
    .seedsWithPages()
    .filter((url) => url.startsWith('http'))
    .filter((url) => catalog.access.allowsSeed(url) && catalog.access.allowsUrl(url));
  const link = (href: string, text: string) => element('a', { href }, text);
  const page = element(
    'html',
    { lang: 'en' },
    element('title', {}, `${archive.name} – Stillweb`),
    element('link', { rel: 'search', type: DESCRIPTION_TYPE, href: `${base}/opensearch`, title: archive.name }),
    element('style', {}, STYLE),
    element('h1', {}, archive.name),
    element('p', {}, seeds.length > 0 ? 'Choose a site to browse it as it was captured.' : 'No site is open here yet.'),
    element(
      'ul',
      {},
      seeds.map((url) => element('li', {}, link(`${base}/replay/9999/${url}`, url))),
    ),
    element('h2', {}, 'For other systems'),
    element('p', {}, 'OAI-PMH: ', link(`${base}/oai?verb=Identify`, `${base}/oai`)),
    element('p', {}, 'OpenSearch: ', link(`${base}/opensearch`, `${base}/opensearch`)),
    element('p', {}, `Memento: ${base}/timegate/URL and ${base}/timemap/link/URL`),
  );
  response.writeHead(200, {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  });
  response.end(`<!doctype html>${page.xml}`);
};
