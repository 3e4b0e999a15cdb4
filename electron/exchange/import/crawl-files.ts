// Gives an imported crawl the seeds, frontier and log of a capture, so that screens and reports need no other case.
import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { DEFAULT_SETTINGS } from '../../../shared/api/settings.ts';
import { asReason, describeReason, type Reason } from '../../../shared/reasons.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { formatLogLine } from '../../crawl/folder/crawl-log.ts';
import type { State } from '../../crawl/frontier/entry.ts';
import { saveFrontier } from '../../crawl/folder/frontier-file.ts';
import { isRedirect, isServerFault } from '../../warc/http-head.ts';
import type { Address } from './lineage.ts';
import { isContent } from './pages.ts';
import { Frontier } from '../../crawl/tables/frontier.ts';

const BATCH = 500;

function stateOf(capture: Capture): [State, Reason | null] {
  const { original, truncated, status } = capture;
  if (original === 0) return ['failed', { code: 'originalNotImported' }];
  if (isContent(capture)) return truncated ? ['partial', { code: 'importedPart' }] : ['captured', null];
  if (isRedirect(status ?? 0)) return ['redirected', null];
  if ((status ?? 0) < 400) return ['absent', null];
  return [isServerFault(status ?? 0) ? 'failed' : 'broken', { code: 'importedStatus', status: status ?? 0 }];
}

/** `warnings` are shown with the crawl, after those that it has. */
export async function writeCrawlFiles(
  archive: Archive,
  folder: CrawlFolder,
  addresses: Map<string, Address>,
  warnings: string[],
) {
  // The frontier knows a seed by its place in this list, which is therefore saved first and only ever grows.
  const urls = new Set(folder.settings.seeds.map(({ url }) => url));
  for (const { place } of addresses.values()) if (place) urls.add(place.seed);
  folder.settings.seeds = Array.from(urls, (url) => ({ url, settings: DEFAULT_SETTINGS }));
  folder.saveSettings();
  const seeds = new Map(Array.from(urls, (url, index) => [url, { index, bytes: 0 }]));
  const frontier = Frontier.of(archive, folder.id);
  const earlier: Reason[] = JSON.parse(frontier.learned(0) ?? '{}').warnings ?? [];
  const all = new Map([...earlier, ...warnings.map(asReason)].map((one) => [describeReason(one), one]));
  frontier.clear();

  /** Puts the capture into the frontier, and returns its line of the log. */
  function enter(capture: Capture): string {
    const address = addresses.get(capture.url);
    const place = address?.place;
    const seed = seeds.get(place?.seed ?? '');
    if (!address || !place || !seed) return '';
    seed.bytes += capture.size;
    if (address.capture.id === capture.id) {
      frontier.put(
        { ...place, url: capture.url, seed: seed.index, role: place.isPage ? 'page' : 'embed' },
        ...stateOf(capture),
      );
    }
    const annotations = [
      ...(capture.type === 'revisit' ? ['duplicate:digest'] : []),
      ...(capture.truncated ? [`truncated:${capture.truncated}`] : []),
      ...(capture.requestKey ? [`method:${capture.requestKey.split(' ')[0]}`] : []),
    ];
    const logged = { ...place, url: capture.url, status: capture.status ?? 304, capture, annotations };
    return `${formatLogLine(logged, capture.time)}\n`;
  }

  const log = openSync(join(folder.path, 'crawl.log'), 'w');
  try {
    const batch: Capture[] = [];
    const flush = () => {
      const lines = frontier.together(() => batch.splice(0).map(enter));
      writeSync(log, lines.join(''));
    };
    for (const capture of archive.captures.ofCrawl(folder.id)) {
      if (batch.push(capture) < BATCH) continue;
      flush();
      await setImmediate();
    }
    flush();
  } finally {
    closeSync(log);
  }

  frontier.together(() => {
    for (const { index, bytes } of seeds.values()) {
      const learned = { spent: { bytes }, warnings: index === 0 ? [...all.values()] : [] };
      frontier.saveLearned(index, JSON.stringify(learned));
    }
  });
  await saveFrontier(frontier, folder.path);
}
