// A repeat capture renders only what may differ, and holds all that a capture from nothing would.
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { installedBrowser } from '../../../electron/capture/browser/installed-browser.ts';
import { LARGE_FILE_BYTES } from '../../../electron/capture/originals.ts';
import { readCheckOf } from '../../../electron/quality/check/check-file.ts';
import { capture } from '../../harness/capture.ts';
import { exportedFrom, reimported } from '../../harness/exports.ts';
import { prose } from '../../harness/faulty-site.ts';
import { openArchive } from '../../harness/foreign.ts';
import { withRepairs } from '../../harness/repairs.ts';
import { links, page, redirect, reply, scripted, serve, wordsFor } from '../../harness/site.ts';

/** Captures a site, and tells which of its pages went through the browser. */
async function captureWatching(site, options = {}) {
  const rendered = [];
  const launch = async (certificate) => {
    const browser = await installedBrowser.launch(certificate);
    const openTab = async (port) => {
      const tab = await browser.openTab(port);
      const send = (method, params) => {
        if (method === 'Page.navigate') rendered.push(params.url.replace(site.origin, ''));
        return tab.send(method, params);
      };
      return { ...tab, send };
    };
    return { ...browser, openTab };
  };
  const result = await capture(site.url, { ...options, browser: { check() {}, launch } });
  const own = result.records.filter(({ file }) => file.includes(result.summary.id));
  const payloads = own.filter(
    ({ type, url }) => /^re(?:sponse|visit|source)$/.test(type) && !/thumbnail|favicon/.test(url),
  );
  const held = new Set(payloads.map(({ url, fields }) => `${url} ${fields['WARC-Payload-Digest']}`));
  return { ...result, own, held, rendered: rendered.sort() };
}

const script = (code) => reply('text/javascript', code);

/** Each way by which a page comes to a further address. `version` changes what that way leads to. */
const WAYS = {
  markup: (at, version) => ({ html: links(`/found/${at}-${version}`) }),
  data: (at, version) => ({
    code: `get('/data/${at}').then((next) => get(next)).then(show);`,
    routes: { [`/data/${at}`]: reply('text/plain', `/found/${at}-${version}`) },
  }),
  post: (at, version) => ({
    code: `get('/ask/${at}', { method: 'POST', body: 'a=1' }).then((next) => get(next)).then(show);`,
    routes: { [`/ask/${at}`]: reply('text/plain', `/found/${at}-${version}`) },
  }),
  header: (at, version) => ({
    code: `fetch('/list/${at}').then(({ headers }) => get('/found/${at}-' + headers.get('x-pages'))).then(show);`,
    routes: { [`/list/${at}`]: reply('text/plain', 'same', { 'X-Pages': version }) },
  }),
  moved: (at, version) => ({
    html: `<script src="/moved/${at}.js"></script>`,
    routes: {
      [`/moved/${at}.js`]: redirect(`/code/${at}.js`),
      [`/code/${at}.js`]: script(`fetch('/found/' + '${at}-${version}')`),
    },
  }),
  frame: (at, version) => ({
    html: `<iframe src="/frame/${at}"></iframe>`,
    routes: {
      [`/frame/${at}`]: page(`<script src="/framed/${at}.js"></script>`),
      [`/framed/${at}.js`]: script(`fetch('/found/' + '${at}-${version}')`),
    },
  }),
  failing: (at, version) => ({
    code: `fetch('/flaky/${at}').then(({ ok }) => ok && get('/found/' + '${at}-back')).then(show);`,
    routes: { [`/flaky/${at}`]: reply('text/plain', 'same', {}, version ? 200 : 404) },
  }),
  // Only the first page in a tab gets this script from the server.
  shared: (at) => ({ html: `<script src="/shared.js" data-at="${at}"></script>` }),
  added: (at) => ({
    code: `const added = document.createElement('script'); added.dataset.at = ${at}; added.src = '/sha' + 'red.js'; document.body.append(added);`,
  }),
};

function routesOf(ways, isChanged, sharedVersion) {
  const routes = {
    '/': page(links(...ways.map((_way, at) => `/page/${at}`))),
    '/shared.js': script(`fetch('/found/' + document.currentScript.dataset.at + '-shared-${sharedVersion}')`),
    '*': ({ path }) => reply('text/plain', `content of ${path}`),
  };
  for (const [at, way] of ways.entries()) {
    const { html = '', code = '', routes: own } = WAYS[way](at, Number(isChanged(at)));
    Object.assign(routes, own, { [`/page/${at}`]: scripted(`${wordsFor(at + 1)} ${html}`, code) });
  }
  return routes;
}

test('whatever changes, a repeat holds all that a capture from nothing holds, and renders only what changed', async () => {
  const everyWay = fc.shuffledSubarray([...Object.keys(WAYS), ...Object.keys(WAYS)], { minLength: 14 });
  const changes = fc.array(fc.boolean(), { minLength: 18, maxLength: 18 });
  const property = fc.asyncProperty(everyWay, changes, fc.boolean(), async (ways, changed, isSharedChanged) => {
    const site = await serve(routesOf(ways, () => false, 0));
    const { folder } = await capture(site.url);
    Object.assign(
      site.routes,
      routesOf(ways, (at) => changed[at], Number(isSharedChanged)),
    );
    const [repeat, fresh] = await Promise.all([captureWatching(site, { folder }), captureWatching(site)]);
    site.close();
    expect([...fresh.held].filter((one) => !repeat.held.has(one))).toEqual([]);
    expect([...repeat.held].filter((one) => !fresh.held.has(one))).toEqual([]);
    const differs = (way, at) => (['shared', 'added'].includes(way) ? isSharedChanged : changed[at]);
    expect(repeat.rendered).toEqual(ways.flatMap((way, at) => (differs(way, at) ? `/page/${at}` : [])).sort());
  });
  await fc.assert(property, { seed: 20, numRuns: 2, endOnFailure: true });
}, 180_000);

test('pages that depend on chance, the clock, a cookie or a worker are rendered, and a library costs one sample', async () => {
  const launch = Date.now() + 3_600_000;
  let theme = 'light';
  const using = (name, count) =>
    Array.from({ length: count }, (_none, at) => [
      `/${name}/${at}`,
      page(`${wordsFor(at + 1)} ${name}<script src="/${name}.js"></script>`),
    ]);
  const pages = {
    '/buster': scripted('', `get('/data?at=' + Date.now())`),
    '/draws': scripted('', `get('/picture/' + 'abc'[Math.floor(Math.random() * 3)])`),
    '/dated': scripted('', `if (new Date() > new Date(${launch})) get('/la' + 'te')`),
    '/themed': scripted('', `get('/theme/' + document.cookie)`),
    '/works': scripted('', `new Worker(URL.createObjectURL(new Blob(['postMessage(1)'])))`),
    ...Object.fromEntries([...using('library', 3), ...using('timed', 3)]),
  };
  const site = await serve({
    ...pages,
    '/': () => page(links(...Object.keys(pages)), { 'Set-Cookie': `theme=${theme}` }),
    '/library.js': script('self.unique = `${Math.random()} ${Date.now()}`'),
    '/timed.js': script('document.body.append(Date.now().toString(36))'),
    '*': reply('text/plain', 'content'),
  });
  const { folder } = await capture(site.url);
  theme = 'dark';
  const { rendered, held, summary } = await captureWatching(site, { folder });
  expect(rendered.filter((path) => !path.startsWith('/library'))).toEqual(
    Object.keys(pages)
      .filter((path) => !path.startsWith('/library'))
      .sort(),
  );
  expect(rendered.filter((path) => path.startsWith('/library'))).toHaveLength(1);
  expect([...held].some((one) => one.includes('/theme/theme=dark'))).toBe(true);
  expect(summary.repeated).toEqual({ unchanged: 9, changed: 3 });
});

async function smallSite() {
  return serve({
    '/': scripted(`${prose(1)} ${links('other')}`, `get('da' + 'ta').then(show)`),
    '/other': scripted(prose(2), `show('tide' + 'table')`),
    '/data': reply('text/plain', 'herring'),
  });
}

test('a reused text and picture are revisits, which outlive the cache and leave as whole records', async () => {
  const site = await smallSite();
  const { folder } = await capture(site.url);
  const { own, rendered, summary } = await captureWatching(site, { folder });
  expect(rendered).toEqual([]);
  expect(summary.repeated).toEqual({ unchanged: 2, changed: 0 });
  expect(own.filter(({ url }) => url?.startsWith('urn:')).map(({ type }) => type)).toEqual(Array(4).fill('revisit'));

  rmSync(join(folder, 'cache'), { recursive: true });
  const opened = await openArchive(folder);
  const textIn = async ({ archive }) => {
    const text = archive.captures
      .at(`urn:text:${site.url}`)
      .toSorted((one, other) => one.time - other.time)
      .at(-1);
    return [text.mime, (await archive.content(text, Infinity)).toString()];
  };
  const expected = ['text/plain', expect.stringContaining('herring')];
  expect(await textIn(opened)).toEqual(expected);
  expect(opened.archive.captures.inCrawl(summary.id, `${site.url}other`)[0].referrer).toBe(site.url);
  expect(await textIn(await reimported(await exportedFrom(opened, 'warc', { crawls: [summary.id] })))).toEqual(
    expected,
  );
  const copy = await openArchive();
  await copy.import(readdirSync(join(folder, 'warcs')).map((name) => join(folder, 'warcs', name)));
  expect(copy.archive.captures.at(`urn:text:${site.url}`)).toHaveLength(2);
  expect(await textIn(copy)).toEqual(expected);
});

test('other settings, a damaged list of visits or a damaged picture have a page rendered again', async () => {
  const site = await smallSite();
  const { folder } = await capture(site.url);
  expect((await captureWatching(site, { folder, searchTerms: ['tide'] })).rendered).toEqual(['/', '/other']);

  const visits = join(folder, 'visits', readdirSync(join(folder, 'visits'))[0]);
  writeFileSync(visits, readFileSync(visits, 'latin1').replace(/.{40}\n$/, 'A\n'));
  appendFileSync(visits, 'half a li');
  expect((await captureWatching(site, { folder, searchTerms: ['tide'] })).rendered).toEqual(['/other']);

  const archive = await Archive.read(folder);
  const [picture] = archive.captures.at(`urn:thumbnail:${site.url}`);
  archive.close();
  const path = join(folder, 'warcs', picture.warc);
  const sound = readFileSync(path);
  writeFileSync(path, Buffer.from(sound).fill(0, picture.offset + 500, picture.offset + 510));
  // The harness reads every WARC when the capture has ended.
  const meanwhile = (crawl) => crawl.done.then(() => writeFileSync(path, sound));
  const { rendered, own } = await captureWatching(site, { folder, searchTerms: ['tide'], meanwhile });
  expect(rendered).toEqual(['/']);
  expect(own.find(({ url }) => url === picture.url).type).toBe('resource');
});

test('only a large file is asked for conditionally, and its "not modified" replays and exports as the file', async () => {
  const lying =
    (body) =>
    ({ headers }) =>
      headers['if-none-match'] === '"1"'
        ? reply('video/mp4', '', { ETag: '"1"' }, 304)
        : reply('video/mp4', body(), { ETag: '"1"' });
  let clip = 'first';
  const film = Buffer.alloc(LARGE_FILE_BYTES, 7);
  const site = await serve({
    '/': page(links('film', 'clip')),
    '/film': lying(() => film),
    '/clip': lying(() => clip),
  });
  const { folder } = await capture(site.url);
  clip = 'later';
  const { own, summary, seed } = await captureWatching(site, { folder });
  expect(site.log.filter(({ headers }) => headers['if-none-match']).map(({ path }) => path)).toEqual(['/film']);
  expect(own.find(({ type, url }) => type === 'response' && url.endsWith('/clip')).body.toString()).toBe('later');
  expect(own.find(({ head }) => head.includes(' 304 ')).fields['WARC-Profile']).toMatch(/server-not-modified$/);
  expect(seed).toMatchObject({ status: 'complete', counts: { pages: 3 } });

  rmSync(join(folder, 'cache'), { recursive: true });
  const opened = await openArchive(folder);
  for (const { archive } of [opened, await reimported(await exportedFrom(opened, 'warc'))]) {
    const latest = archive.captures.at(`${site.url}film`).at(-1);
    expect(latest).toMatchObject({ type: 'revisit', status: 200, mime: 'video/mp4', size: film.length });
    expect(await archive.open(latest, async ({ http }) => http.line)).toBe('HTTP/1.1 200 OK');
    expect((await archive.content(latest, Infinity)).equals(film)).toBe(true);
  }
  expect(summary.bytes).toBeLessThan(20_000);
});

test('an unchanged page keeps its replay check, and one whose part has changed is checked again', async () => {
  const site = await smallSite();
  const checked = async (options) => {
    const { folder, summary } = await capture(site.url, options);
    let times;
    await withRepairs(folder, async ({ repairs, workspace: { archive } }) => {
      await repairs.check();
      times = ['', 'other'].map((path) => readCheckOf({ archive, id: summary.id }, site.url + path).at);
    });
    return { folder, times };
  };
  const first = await checked();
  site.routes['/data'] = reply('text/plain', 'mackerel');
  const { times } = await checked({ folder: first.folder });
  expect(times[0]).toBeGreaterThan(first.times[0]);
  expect(times[1]).toBe(first.times[1]);
});
