// Starts `stillweb serve`, and asks it as a harvester would.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import tls from 'node:tls';
import { editRecord } from '../../electron/catalog/editing/editor.ts';
import { siteIdOf } from '../../electron/exchange/publish/publication.ts';
import { seedRow } from '../../shared/api/seeds.ts';
import { startCommand } from './command.ts';
import { freePort } from './site.ts';
import { elementsOf, named, texts } from './xml.ts';

export async function startServing(folder, ...options) {
  const port = await freePort();
  const child = startCommand(['serve', '--archive', folder, '--port', port, ...options]);
  const [said] = await once(child.stderr, 'data');
  if (!String(said).includes('Serving')) throw new Error(String(said));
  return Object.assign(child, { base: `http://127.0.0.1:${port}` });
}

/** Asks a proxy as a browser would. An https address is trusted by `ca` alone. */
export async function askProxy(proxyPort, address, { ca, ...options } = {}) {
  const url = new URL(address);
  const proxy = { host: '127.0.0.1', port: proxyPort };
  let request;
  if (url.protocol === 'https:') {
    const path = `${url.hostname}:${url.port || 443}`;
    const [, socket] = await once(http.request({ ...proxy, method: 'CONNECT', path }).end(), 'connect');
    const createConnection = () => tls.connect({ socket, host: url.hostname, ca });
    request = https.request(url, { ...options, createConnection });
  } else request = http.request({ ...proxy, path: address, ...options });
  const [response] = await once(request.end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

export async function askOai(base, query) {
  const xml = await (await fetch(`${base}/oai?${new URLSearchParams(query)}`)).text();
  const elements = elementsOf(xml);
  // A crate has headers too.
  const headers = named(elements, 'header').filter(({ inside }) => inside.length > 0);
  const items = headers.map((header) => ({
    identifier: texts(header.inside, 'identifier')[0],
    datestamp: texts(header.inside, 'datestamp')[0],
    sets: texts(header.inside, 'setSpec'),
    isDeleted: header.attributes.status === 'deleted',
  }));
  const [token] = named(elements, 'resumptionToken');
  return { xml, elements, items, token, error: named(elements, 'error')[0]?.attributes.code };
}

/** Every page of a list. */
export async function harvestOai(base, query) {
  const pages = [await askOai(base, query)];
  while (pages.at(-1).token?.text)
    pages.push(await askOai(base, { verb: query.verb, resumptionToken: pages.at(-1).token.text }));
  return { pages, items: pages.flatMap(({ items }) => items), xml: pages.map(({ xml }) => xml).join('') };
}

/** As a person does it in the record's form. */
export function edit({ catalog }, url, values) {
  return editRecord(catalog, catalog.records.byUrl(url), values);
}

/** As a person does it in the seed spreadsheet. */
export function setSeedAccess(workspace, url, access) {
  workspace.changeSeeds([], [seedRow.parse({ url, columns: { access } })]);
}

/** Returns the text of every page that a visitor could ask for, whether or not a link leads there. */
export async function pagesForVisitors(base, { records }, seeds) {
  const sites = seeds.map(siteIdOf);
  const paths = [
    '',
    'search.html?q=',
    'search.html?q=&page=2',
    'lists/other-1.html',
    ...sites.flatMap((id) => [`sites/${id}.html`, `lists/${id}-1.html`]),
    ...Array.from(records.each(), ({ id }) => `records/${id.slice(0, 2)}/${id}.html`),
  ];
  const get = async (path) => (await fetch(`${base}/${path}`)).text();
  paths.push(...((await get('')).match(/collections\/\w+\.html/g) ?? []));
  return (await Promise.all(paths.map(get))).join('\n');
}
