// What a harvester is told when records are restricted, embargoed or discarded.
import { rmSync } from 'node:fs';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { capture } from '../../harness/capture.ts';
import { DC, HEADERS, serveSmallSite, share, travelTo } from '../../harness/provider.ts';
import { edit, setSeedAccess } from '../../harness/serving.ts';
import { links, page, serve } from '../../harness/site.ts';

let small;

async function shareSmall(settle = true) {
  const own = await share((await capture(small.url)).folder);
  if (settle) await own.settle();
  return own;
}

beforeAll(async () => {
  small = await serveSmallSite();
});
afterEach(() => vi.useRealTimers());

test('identifiers, datestamps and deletions outlive the cache', async () => {
  const own = await shareSmall();
  await edit(own.workspace, `${small.url}chart.svg`, { 'admin.access': ['Restricted'] });
  await own.settle();
  const { items } = await own.harvest(HEADERS);
  await own.close();
  rmSync(own.workspace.archive.paths.cache, { recursive: true });

  travelTo('2091-01-01');
  const again = await share(own.workspace.archive.path);
  await again.settle();
  expect((await again.harvest(HEADERS)).items).toEqual(items);
  expect(items.filter(({ isDeleted }) => isDeleted)).toHaveLength(1);
  await again.close();

  const another = await shareSmall();
  expect((await another.get(items[0].identifier)).error).toBe('idDoesNotExist');
  await another.close();
});

test('an embargo hides what was never open, its end is a change, and closing it again is a deletion', async () => {
  const own = await shareSmall(false);
  setSeedAccess(own.workspace, small.url, 'Embargoed until 2080-06-30');
  await own.settle();
  travelTo('2080-06-30T23:59:59Z');
  expect((await own.ask(DC)).error).toBe('noRecordsMatch');
  expect((await own.ask({ verb: 'ListSets' })).error).toBe('noSetHierarchy');

  travelTo('2080-07-02');
  const opened = await own.ask({ ...DC, from: '2080-06-30T23:59:59Z' });
  expect(opened.items).toMatchObject(Array(3).fill({ isDeleted: false, datestamp: '2080-07-01T00:00:00Z' }));

  setSeedAccess(own.workspace, small.url, 'Restricted');
  expect((await own.ask(DC)).items).toMatchObject(Array(3).fill({ isDeleted: true }));
  await own.settle();
  const closed = await own.ask({ ...DC, from: '2080-07-02', set: opened.items[0].sets.at(-1) });
  expect(closed.items).toMatchObject(Array(3).fill({ isDeleted: true }));
  expect((await own.ask({ verb: 'ListSets' })).xml).not.toContain(small.url);
  await own.close();
});

test('the records of a discarded test capture stay as deleted', async () => {
  const { folder: path, summary } = await capture(small.url, { kind: 'test' });
  const own = await share(path);
  await own.settle();
  await own.workspace.judgeTest(summary.id, false);
  await own.settle();
  expect((await own.ask(DC)).items).toMatchObject(Array(3).fill({ isDeleted: true }));
  await own.close();
});

test('a page that was just captured is not replayed until it is known not to lie below a restricted one', async () => {
  const site = await serve({
    '/': ({ hits }) => page(hits === 1 ? links('/staff/') : links('/staff/new', '/new')),
    '*': ({ path }) => page(`<title>${path}</title>`),
  });
  const first = await share((await capture(site.url)).folder);
  await first.settle();
  await edit(first.workspace, `${site.url}staff/`, { 'admin.access': ['Restricted'] });
  await first.close();

  const own = await share((await capture(site.url, { folder: first.workspace.archive.path })).folder);
  const status = async (path) => (await fetch(`${own.base}/replay/9999/${site.url}${path}`)).status;
  expect(await status('staff/new')).toBe(404);
  await own.settle();
  expect([await status('staff/new'), await status('new')]).toEqual([404, 200]);
  await own.close();
});

test('restricting a site’s record dates the deletion of a page that another seed has too', async () => {
  const site = await serve({ '*': ({ path }) => page(`<title>${path}</title>${links('/b/', '/b/shared')}`) });
  const own = await share((await capture([`${site.url}a/`, `${site.url}b/`], { scope: 'host' })).folder);
  await own.settle();
  const [{ identifier }] = (await own.get(`${site.url}b/shared`)).items;
  travelTo('2092-01-01');
  await edit(own.workspace, `${site.url}a/`, { 'admin.access': ['Restricted'] });
  await own.settle();
  const { items } = await own.ask({ ...DC, from: '2092-01-01' });
  expect(items).toContainEqual(expect.objectContaining({ identifier, isDeleted: true }));
  await own.close();
});
