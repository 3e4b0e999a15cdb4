import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { compareCaptures } from '../../../electron/quality/compare/comparison.ts';
import { Trash } from '../../../electron/quality/review/trash.ts';
import { findCapture } from '../../../electron/replay/lookup.ts';
import { WithdrawnView } from '../../../electron/replay/withdrawn-view.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { Fields } from '../../../electron/warc/http-head.ts';
import { seedRow } from '../../../shared/api/seeds.ts';
import { fromTimestamp, toTimestamp } from '../../../shared/url/timestamp.ts';
import { picture } from '../../harness/canaries.ts';
import { capture } from '../../harness/capture.ts';
import { openArchive } from '../../harness/foreign.ts';
import { links, page, serve } from '../../harness/site.ts';

/** Captures two sites twice. The first has turned into a casino in between. */
async function capturedTwice() {
  const society = await serve({
    '/': page('<title>Society</title><meta name="author" content="Ann Keeper"><img src="/crest.svg">'),
    '/crest.svg': picture('crest'),
  });
  const library = await serve({ '/': page('<title>Library</title>') });
  const seeds = [society.url, library.url];
  const { folder, summary: first } = await capture(seeds);
  Object.assign(society.routes, {
    '/': page(`<title>Casino</title><meta name="author" content="Roulette"><img src="/crest.svg">${links('/slots')}`),
    '/slots': page('<title>Slots</title>'),
  });
  // Replay tells captures apart by their second.
  await sleep(1000);
  const { summary: second } = await capture(seeds, { folder });
  const opened = await openArchive(folder);
  opened.workspace.changeSeeds(
    [],
    seeds.map((url) => seedRow.parse({ url })),
  );
  const trash = new Trash(opened.archive, opened.workspace.reviews);
  return { opened, trash, url: society.url, other: library.url, earlier: first.id, later: second.id };
}

test('one seed’s capture leaves the sheet, Compare and the facets, and comes back', async () => {
  const { opened, trash, url, other, earlier, later } = await capturedTwice();
  const { archive, catalog, workspace } = opened;
  const seen = async () => {
    await catalog.catchUp();
    const facets = catalog.finder.facets({ text: '', facets: [] });
    const compared = await compareCaptures(archive, { earlier, later }, UNWATCHED);
    return {
      pages: workspace.listSeeds().map(({ lastCapture }) => lastCapture?.pages),
      compared: compared.map((change) => change.url).sort(),
      isRouletteListed: JSON.stringify(facets).includes('Roulette'),
    };
  };
  const before = await seen();
  expect(before).toEqual({ pages: [2, 1], compared: [url, `${url}slots`, other].sort(), isRouletteListed: true });
  trash.set(later, [url], true);
  expect(trash.list()).toMatchObject([{ crawl: later, seed: url, pages: 2, home: { title: 'Casino' } }]);
  expect(await seen()).toEqual({ pages: [1, 1], compared: [other], isRouletteListed: false });
  trash.restore(later, [url]);
  expect(await seen()).toEqual(before);

  trash.set(earlier, [url], true);
  expect(archive.captures.at(`${url}crest.svg`).map(({ type }) => type)).toEqual(['response', 'revisit']);
  expect(await opened.replayed(`${url}crest.svg`, { time: 0 })).toContain('crest');
  expect(() => trash.set(later, ['http://example.org/'], true)).toThrow('is not a seed of this capture');
  await opened.close();
});

test('a look at the trash lets it through at its own times alone', async () => {
  const { opened, trash, url, later } = await capturedTwice();
  const { archive } = opened;
  const view = new WithdrawnView(archive);
  const slotsAt = (timestamp) => {
    const [request, time] = [{ url: `${url}slots`, method: 'GET', fields: new Fields() }, fromTimestamp(timestamp)];
    return findCapture(archive.captures, request, time, view.ruleAt(time)) !== undefined;
  };
  trash.set(later, [url], true);
  const [{ home }] = trash.list();
  const kept = toTimestamp(archive.captures.at(url)[0].time);
  expect(slotsAt(home.timestamp)).toBe(false);
  expect(view.show(home)).toBe(later);
  expect([home.timestamp, kept, '9999'].map(slotsAt)).toEqual([true, false, false]);
  expect(view.show({ url, timestamp: kept })).toBe(null);
  expect(slotsAt(home.timestamp)).toBe(false);
  await opened.close();
});
