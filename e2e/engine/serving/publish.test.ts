// A published site, its search beside the app's own, and what publishing again changes.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { searchSite } from '../../../electron/exchange/publish/in-browser/site-search.ts';
import { collectionIdOf, siteIdOf } from '../../../electron/exchange/publish/publication.ts';
import { saveCollection } from '../../../electron/seeds/collection-edits.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { recordQuery } from '../../../shared/api/search.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { unpackedAt } from '../../harness/canaries.ts';
import { capture } from '../../harness/capture.ts';
import { exportedFrom } from '../../harness/exports.ts';
import { openArchive } from '../../harness/foreign.ts';
import { hostSite } from '../../harness/published.ts';
import { scratch } from '../../harness/scratch.ts';
import { edit, setSeedAccess } from '../../harness/serving.ts';
import { links, page, serve } from '../../harness/site.ts';

const WORDS = 'the of harbour harbours tide tides tidal rowing rowed café regatta winter ferry 港 口'.split(' ');
const PAGES = 40;

let site;
let opened;
let host;

/** The first words are so common that their positions are parted by the next word, and some pages have several pieces. */
function routesOf(seed) {
  const words = (count) =>
    fc.array(fc.oneof(...[WORDS.slice(0, 2), WORDS].map((some) => fc.constantFrom(...some))), {
      maxLength: count,
      size: 'max',
    });
  const drawn = fc.sample(fc.tuple(words(3), fc.oneof(words(6), words(6), words(3000))), { seed, numRuns: PAGES });
  const pages = drawn.map(([title, text], at) => [
    `/${at}`,
    page(
      `<title>${title.join(' ')}</title><meta name="author" content="Team ${at % 3}"><p>${text.join(' ')} mark${at}v${seed}z`,
    ),
  ]);
  return {
    '/': page(`<title>Harbour office</title>${links(...pages.map(([path]) => path))}`),
    ...Object.fromEntries(pages),
  };
}

const publish = (choice = {}) => exportedFrom(opened, 'site', choice, UNWATCHED, host.path);
const find = (text, page = 1) => searchSite(host.root, { text, facets: [], page });

function changeTimes() {
  const names = readdirSync(host.path, { recursive: true }).filter((name) => statSync(join(host.path, name)).isFile());
  return new Map(names.map((name) => [name, statSync(join(host.path, name)).mtimeMs]));
}

beforeAll(async () => {
  site = await serve(routesOf(1));
  const { folder } = await capture(site.url);
  Object.assign(site.routes, Object.fromEntries(Object.entries(routesOf(2)).filter((_, at) => at % 3 === 0)));
  await capture(site.url, { folder });
  opened = await openArchive(folder);
  setSeedAccess(opened.workspace, site.url, '');
  saveCollection(opened.workspace.seeds, {
    name: 'Coast',
    record: {},
    access: '',
    settings: {},
    join: [site.url],
    leave: [],
  });
  await opened.catalog.catchUp();
  host = await hostSite(join(scratch(), 'site'));
  await publish();
});

afterAll(() => opened?.close());

test('its search finds the same versions as the app’s, with the same facets', async () => {
  const word = fc.constantFrom(...WORDS, 'cafe', 'absent');
  const phrase = fc.array(word, { minLength: 2, maxLength: 4 }).map((words) => words.join(' '));
  const term = fc.oneof(
    word,
    word.map((one) => `${one.slice(0, 3)}*`),
    phrase.map((words) => `"${words}"`),
    phrase.map((words) => `"${words.replace(/(?<=\w{2})\w$/, '')}"*`),
    fc.constantFrom('creator:"team 1"', 'collection:coast', 'mark2v1z', 'mark2v2z'),
  );
  const part = fc.tuple(fc.constantFrom('', '', '', '-', 'title:', 'text:'), term).map((pair) => pair.join(''));
  const query = fc
    .tuple(fc.array(part, { minLength: 1, maxLength: 3 }), fc.constantFrom(' ', ' OR '))
    .map(([parts, between]) => parts.join(between));
  let seen = 0;
  const property = fc.asyncProperty(
    query.filter((text) => !/:\w+:/.test(text)),
    async (text) => {
      const own = opened.catalog.finder.search({ text, limit: 100 });
      const first = await find(text);
      const hits = [...first.hits];
      for (let at = 2; hits.length < first.total; at++) hits.push(...(await find(text, at)).hits);
      const isMarked = (snippet) => snippet.some(({ isMatch }) => isMatch);
      expect(
        hits
          .map(({ version, title, snippet }) =>
            [version.url, toTimestamp(version.time), title, isMarked(snippet)].join(),
          )
          .sort(),
      ).toEqual(
        own.hits.map(({ url, timestamp, title, snippet }) => [url, timestamp, title, isMarked(snippet)].join()).sort(),
      );
      const counts = (facets) =>
        facets.flatMap(({ name, values }) => values.map(({ value, count }) => `${name} ${value} ${count}`)).sort();
      expect(counts(first.facets)).toEqual(counts(opened.catalog.finder.facets(recordQuery.parse({ text }))));
      seen += Number(hits.length > 0);
    },
  );
  await fc.assert(property, { numRuns: 60 });
  expect(seen).toBeGreaterThan(20);
});

test('each WACZ in it stands on its own, or beside the one with its originals', async () => {
  const copy = await openArchive();
  const packs = readdirSync(join(host.path, 'data')).filter((name) => name.endsWith('.wacz'));
  const addresses = ({ archive }) =>
    Array.from(archive.captures.onTheWeb(), ({ url, time }) => `${time} ${url}`).sort();
  for (const name of packs) expect((await copy.import(join(host.path, 'data', name))).findings).toEqual([]);
  expect(addresses(copy)).toEqual(addresses(opened));
  expect(Array.from(copy.archive.captures.onTheWeb()).filter(({ original }) => original === 0)).toEqual([]);
  await copy.close();
});

test('publishing again writes nothing that is the same, and leaves the user’s own files', async () => {
  writeFileSync(join(host.path, 'CNAME'), 'archive.test');
  const before = changeTimes();
  expect((await publish()).notes.join()).toMatch(/0 written, \d+ unchanged, 0 removed/);
  expect(changeTimes()).toEqual(before);
});

test('what has been closed goes from pages, indexes and packs, and the rest keeps its addresses', async () => {
  const { id } = opened.catalog.records.byUrl(`${site.url}2`);
  const pagesNow = () => [...changeTimes().keys()].filter((name) => name.endsWith('.html'));
  const before = pagesNow();
  expect(unpackedAt(host.path)).toContain('mark2v1z');
  await edit(opened.workspace, `${site.url}2`, { 'admin.access': ['Restricted'] });
  await opened.catalog.catchUp();
  await publish();
  expect(unpackedAt(host.path)).not.toContain('mark2v');
  expect(pagesNow()).toEqual(before.filter((name) => !name.includes(id)));
  expect([(await find('mark2v1z')).total, (await find('mark3v1z')).total]).toEqual([0, 1]);
});

test('a renamed collection and a moved site are found at their former addresses', async () => {
  const { seeds } = opened.workspace;
  saveCollection(seeds, {
    name: 'Shore',
    replaces: 'Coast',
    record: {},
    access: '',
    settings: {},
    join: [],
    leave: [],
  });
  opened.workspace.changeSeeds(
    [site.url],
    [{ ...seeds.find(site.url), url: 'http://moved.test/', formerUrls: [site.url] }],
  );
  await opened.catalog.catchUp();
  await publish();
  const read = (...path) => readFileSync(join(host.path, ...path), 'utf8');
  expect(read('collections', `${collectionIdOf('Coast')}.html`)).toContain(`url=${collectionIdOf('Shore')}.html`);
  expect(read('sites', `${siteIdOf(site.url)}.html`)).toContain(`url=${siteIdOf('http://moved.test/')}.html`);
  expect(read('sites', `${siteIdOf('http://moved.test/')}.html`)).toContain('2 captures');
});

test('another archive’s site and a folder of other things are refused', async () => {
  const other = await openArchive((await capture(`${site.url}5`)).folder);
  await other.catalog.catchUp();
  await expect(exportedFrom(other, 'site', {}, UNWATCHED, host.path)).rejects.toThrow('of another archive');
  await expect(exportedFrom(other, 'site', {}, UNWATCHED, join(host.path, 'assets'))).rejects.toThrow(
    'is there already',
  );
  await other.close();
});

test('when all has been closed, publishing again empties the site', async () => {
  setSeedAccess(opened.workspace, 'http://moved.test/', 'Restricted');
  opened.workspace.changeSeeds([], [{ ...opened.workspace.seeds.find('http://moved.test/'), formerUrls: [site.url] }]);
  await opened.catalog.catchUp();
  await publish();
  expect(unpackedAt(host.path)).not.toMatch(/Harbour office|mark\d+v/);
  expect([existsSync(join(host.path, 'records')), (await find('')).total]).toEqual([false, 0]);
});
