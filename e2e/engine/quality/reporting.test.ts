import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { installedBrowser } from '../../../electron/capture/browser/installed-browser.ts';
import { Workspace } from '../../../electron/engine/workspace.ts';
import { Repairs } from '../../../electron/quality/repair/repairs.ts';
import { reportOfCapture } from '../../../electron/quality/report/capture-report.ts';
import { REPORT_FORMATS } from '../../../electron/quality/report/formats/formats.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { capture, newProfile, testNetwork } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { choirLog } from '../../harness/crawl-log.ts';
import { scratch } from '../../harness/scratch.ts';
import { links, page, reply, serve } from '../../harness/site.ts';

const routes = {
  '/': page(`Home ${links('minutes')}`),
  '/minutes': page(`Board <img src="seal.png"> ${links('x', 'y')}`),
  '/seal.png': reply('image/png', 'seal'),
};

test('report tells of the latest capture, also without the cache', async () => {
  const site = await serve(routes);
  const { folder, summary } = await capture(site.url);
  const { log } = await capture(site.url, { folder, depth: 1, maxBytes: 5_000_000 });
  rmSync(join(folder, 'cache'), { recursive: true });
  const report = async (...args) =>
    JSON.parse((await stillweb(['report', '--archive', folder, '--json', ...args])).out);

  const { totals, seeds, quotas } = await report();
  expect(totals.count).toBe(log.length);
  expect(totals.count - totals.uniqueCount).toBeGreaterThanOrEqual(2);
  expect(seeds).toMatchObject({ [site.url]: { count: log.length, beyondDepth: 2, domains: { '127.0.0.1': {} } } });
  expect(quotas).toEqual([{ unit: 'bytes', value: 5_000_000, isEstimate: false }]);
  expect((await report('--capture', summary.id)).seeds[site.url].beyondDepth).toBe(0);
});

test('a report keeps apart what was never fetched, and agrees with the capture’s own figures', async () => {
  const site = await serve({
    '/': page(`<img src="seal.png">${links('a', 'b', 'c', 'd', 'closed')}`),
    '/robots.txt': reply('text/plain', 'User-agent: *\nDisallow: /closed'),
    '/seal.png': routes['/seal.png'],
    '*': ({ path }) => page(`The page ${path}`),
  });
  const { folder, summary } = await capture([{ url: site.url, maxPages: 2 }, `${site.url}a`], {
    scope: 'host',
    depth: 1,
  });
  const report = async () => JSON.parse((await stillweb(['report', '--archive', folder, '--json'])).out);
  const { totals, seeds, statusCodes, unfetched } = await report();
  const { pages, files } = summary.counts;
  expect(totals).toMatchObject({ count: site.log.length, unfetched: 4, pages, files, storedBytes: summary.bytes });
  expect(pages).toBe(2);
  expect(seeds[site.url]).toMatchObject({ pages: 2, overQuota: summary.seeds[0].counts.overLimit });
  expect([unfetched, Object.keys(statusCodes).filter((code) => code < 0)]).toEqual([{ '-5003': 4 }, []]);

  const workspace = await Workspace.open(await Archive.write(folder), newProfile());
  const tools = { browser: installedBrowser, network: testNetwork() };
  const start = (record) => workspace.run(record, tools);
  const repairs = new Repairs(summary.id, { workspace, ...tools, start, task: UNWATCHED });
  await repairs.apply((await repairs.findings()).all.find(({ actions }) => actions.includes('lift')).id, 'lift');
  await workspace.close();
  expect(await report()).toMatchObject({ totals: { count: site.log.length, pages: 5, unfetched: 1 } });
});

test('a report that leaves the archive names nothing that is withheld', async () => {
  const [open, closed] = [await serve(routes), await serve(routes)];
  const { folder, summary } = await capture([open.url, closed.url]);
  const archive = await Archive.read(folder);
  const access = { allowsUrl: (url) => !url.includes('minutes'), allowsSeed: (seed) => seed !== closed.url };
  const report = await reportOfCapture(archive, summary.id, { access });
  archive.close();
  const all = Object.values(REPORT_FORMATS)
    .flatMap((format) => [...format(report)])
    .join('');
  expect(all).toContain(`${open.url}seal.png`);
  for (const withheld of ['minutes', closed.url]) expect(all).not.toContain(withheld);
});

test('report reads a log with no archive, and refuses in one line what it cannot use', async () => {
  const [log, list, out] = ['crawl.log', 'list.txt', 'report.html'].map((name) => join(scratch(), name));
  writeFileSync(log, choirLog());
  writeFileSync(list, 'http://a.example/\n');
  expect((await stillweb(['report', log])).out).toContain('10.0 MB went on 14 files from films.example');
  await stillweb(['report', log, '--out', out]);
  expect(readFileSync(out, 'utf8')).toContain('Quota about 10 MB');

  expect(await stillweb(['report', list])).toMatchObject({
    code: 1,
    errors: [expect.stringMatching(/^list.txt is not a crawl log/)],
  });
  expect(await stillweb(['report', scratch()])).toMatchObject({
    code: 1,
    errors: [expect.stringMatching(/is a folder/)],
  });
  expect(await stillweb(['report'])).toMatchObject({ code: 2, errors: [expect.stringMatching(/name a crawl log/)] });
});
