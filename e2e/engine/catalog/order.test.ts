import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { elements } from '../../../shared/metadata/elements.ts';
import { capture } from '../../harness/capture.ts';
import { withCatalog } from '../../harness/catalog.ts';
import { openArchive, response, saved } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { links, page, reply, serve } from '../../harness/site.ts';

const PATHS = ['/', '/p.html', '/q.html', '/a/', '/a/index.html', '/a/r.html', '/a/b/s.html'];
const frames = (...paths) => paths.map((path) => `<iframe src="${path}"></iframe>`).join('');
const some = (maxLength) => fc.uniqueArray(fc.constantFrom(...PATHS), { maxLength });
const shown = ({ all }) => all().map((record) => ({ ...record, capture: undefined }));

async function expectSameWhenRebuilt(folder) {
  const kept = await withCatalog(folder, shown);
  rmSync(join(folder, 'cache'), { recursive: true });
  expect(await withCatalog(folder, shown)).toEqual(kept);
  return kept;
}

function expectNoCircle(records) {
  const parents = new Map(records.map(({ number, parent }) => [number, parent]));
  for (const start of parents.keys()) expect(PATHS.reduce((at) => parents.get(at), start) ?? null).toBeNull();
}

test('however pages are linked, captured, changed and discarded in any order, the catalog is as a rebuilt one', async () => {
  const site = await serve({});
  const pages = fc.array(fc.tuple(some(3), fc.boolean()), { minLength: 7, maxLength: 7 });
  const round = fc.tuple(pages, fc.constantFrom('/', '/', '/a/', '/p.html'), fc.constantFrom('full', 'full', 'test'));
  const property = fc.asyncProperty(fc.tuple(round, round, round), async (rounds) => {
    const folder = scratch();
    for (const [number, [made, seed, kind]] of rounds.entries()) {
      for (const [at, [linked, hasAuthor]] of made.entries()) {
        const author = hasAuthor ? `<meta name="author" content="Group ${number}${at}">` : '';
        site.routes[PATHS[at]] = page(`${author}<p>Page ${at}${links(...linked)}`);
      }
      const { summary } = await capture(site.origin + seed, { folder, kind });
      await withCatalog(folder, ({ workspace }) => kind === 'test' && workspace.judgeTest(summary.id, false));
    }
    if (rounds.every(([, , kind]) => kind === 'test')) return;
    expectNoCircle(await expectSameWhenRebuilt(folder));
  });
  await fc.assert(property, { numRuns: 3, endOnFailure: true });
});

test('imported pages that frame and link to one another never inherit in a circle', () => {
  const pages = fc.array(fc.tuple(some(2), some(2)), { minLength: 7, maxLength: 7 });
  const property = fc.asyncProperty(pages, async (made) => {
    const opened = await openArchive();
    const records = made.map(([linked, framed], at) =>
      response(`http://example.org${PATHS[at]}`, `<title>Page ${at}</title>${links(...linked)}${frames(...framed)}`),
    );
    await opened.import(saved('a.warc', ...records));
    await opened.close();
    expectNoCircle(await expectSameWhenRebuilt(opened.folder));
  });
  return fc.assert(property, { numRuns: 3, endOnFailure: true });
});

test('a seed that is itself left out keeps its date', async () => {
  const site = await serve({ '/film.mp4': reply('video/mp4', Buffer.alloc(300_000)) });
  const { folder } = await capture(`${site.url}film.mp4`, { maxFileBytes: 200_000 });
  expect(await expectSameWhenRebuilt(folder)).toMatchObject([{ kind: 'leftOut' }]);
});

test('the longest cell of a seed’s row still gives a record that can be shown', async () => {
  const site = await serve({ '/': page('Home') });
  await withCatalog((await capture(site.url)).folder, async ({ workspace, catalog, at }) => {
    const extra = { Rights: 'r'.repeat(32_767), Subject: Array.from({ length: 600 }, (_, one) => one).join(';') };
    workspace.changeSeeds([], [{ ...blankRow(site.url), extra }]);
    await catalog.catchUp();
    expect(elements.parse(at('/').elements).rights).toHaveLength(1);
    expect(Math.max(...Object.values(at('/').elements).map((values) => values.length))).toBe(500);
  });
});

test('while the archive’s drive is gone, the catalog writes nothing in its place', async () => {
  const { folder } = await capture((await serve({ '/': page('<title>Home</title>') })).url);
  await withCatalog(folder, async ({ catalog, at }) => {
    catalog.classify(at('/').url, { collection: 'kept', elements: {} });
    renameSync(folder, `${folder}-unplugged`);
    await expect(catalog.catchUp()).rejects.toThrow();
    expect(existsSync(folder)).toBe(false);
    renameSync(`${folder}-unplugged`, folder);
    await catalog.catchUp();
    expect(catalog.register.entries.of(at('/').id).collection).toBe('kept');
  });
});
