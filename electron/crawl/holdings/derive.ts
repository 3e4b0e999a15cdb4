// Works out the holdings of a crawl whose holdings.jsonl is missing or incomplete: one of format 1, an import, or one
// that a power cut has hit.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { asRequested, withoutFragment } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { readLines } from '../../archive/line-file.ts';
import { type Task, withProgress } from '../../task.ts';
import type { CrawlFolder } from '../folder/crawl-folder.ts';
import { type LogLine, parseLogLine } from '../folder/log-line.ts';
import type { Entry, State } from '../frontier/entry.ts';
import { Frontier } from '../tables/frontier.ts';
import { partsOf } from './parts.ts';

const BATCH = 1000;
/** A seed has a response for the entries in these states. Of all others it has only seen a link. */
const FETCHED: State[] = ['captured', 'partial', 'redirected', 'broken', 'absent'];

/** The frontier also knows what one seed shared with another, but cannot tell POSTs apart. */
async function fromFrontier(archive: Archive, { id, settings }: CrawlFolder, task: Task): Promise<void> {
  const isImport = settings.kind === 'import';
  const hold = ({ seed: index, url, key, role, depth, via, state }: Entry) => {
    const seed = settings.seeds[index]?.url;
    if (seed === undefined || (!isImport && (!FETCHED.includes(state) || key.includes(' ')))) return;
    const captures = isImport
      ? archive.captures.allInCrawl(id, url)
      : [...new Set([url, withoutFragment(url)])].flatMap((address) => archive.captures.inCrawl(id, address));
    for (const capture of captures) archive.holdings.add(capture, { seed, role, depth, via });
  };
  for (const entries of Frontier.of(archive, id).batches()) {
    archive.cache.transaction(() => entries.forEach(hold));
    await setImmediate(undefined, { signal: task.signal });
  }
}

/** The log names the seed for which each response was fetched, up to the moment of a kill. */
async function fromLog(archive: Archive, { id, path }: CrawlFolder, task: Task): Promise<void> {
  const { cache, captures, holdings } = archive;
  const hold = ({ url, time, source: seed, hops, via }: LogLine) => {
    for (const capture of captures.allInCrawl(id, url)) {
      if (capture.time !== time || holdings.holdersOf(capture).some((holder) => holder.seed === seed)) continue;
      const role = /^[LMSR]*$/.test(hops) ? 'page' : 'embed';
      holdings.add(capture, { seed, role, depth: hops.replace(/[^LMS]/g, '').length, via: via || null });
    }
  };
  const batch: LogLine[] = [];
  const flush = () => cache.transaction(() => batch.splice(0).forEach(hold));
  for await (const { text } of withProgress(readLines(join(path, 'crawl.log')), task)) {
    const line = parseLogLine(text);
    if (line?.source && batch.push(line) === BATCH) flush();
  }
  flush();
}

/** An import's frontier names only the first seed that needed a part, so each page is read for its parts. */
async function fromContent(archive: Archive, { id, settings }: CrawlFolder, task: Task): Promise<void> {
  const { captures, holdings } = archive;
  for (const { url: seed } of settings.seeds) {
    const held = new Set(holdings.heldBy({ crawl: id, seed }));
    for await (const next of withProgress(held, task)) {
      const capture = captures.byId(next) as Capture;
      const depth = holdings.holdersOf(capture).find((holder) => holder.seed === seed)?.depth ?? 0;
      for (const { url, kind } of await partsOf(archive, capture)) {
        for (const part of captures.allInCrawl(id, url).filter((one) => !held.has(one.id))) {
          held.add(part.id);
          const role = kind === 'frame' ? 'frame' : 'embed';
          holdings.add(part, { seed, role, depth, via: capture.url });
        }
      }
    }
  }
}

/** What is left goes with the page that its request names, or else with the crawl's only seed. */
export async function deriveFromReferrers(archive: Archive, id: string, seeds: string[], task: Task): Promise<void> {
  const { cache, captures, holdings } = archive;
  const only = seeds.length === 1 ? seeds.map((seed) => ({ seed, depth: 0 })) : [];
  const hold = (capture: Capture) => {
    const via = capture.referrer && asRequested(capture.referrer);
    const [page] = via ? captures.inCrawl(id, via) : [];
    // Between sites a Referer names only the origin, which may be another seed's home page.
    const isExact = page && (new URL(page.url).pathname !== '/' || capture.url.startsWith(page.url));
    const holders = isExact ? holdings.holdersOf(page) : [];
    for (const { seed, depth } of holders.length > 0 ? holders : only)
      holdings.add(capture, { seed, role: 'embed', depth, via });
    // It still gets a record, which names no seed.
    if (holders.length + only.length === 0) archive.changes.add(capture.url, capture.mime);
  };
  const unheld = holdings.unheldIn(id);
  for (let start = 0; start < unheld.length; start += BATCH) {
    cache.transaction(() => {
      for (const one of unheld.slice(start, start + BATCH)) hold(captures.byId(one) as Capture);
    });
    await setImmediate(undefined, { signal: task.signal });
  }
}

export async function deriveHoldings(archive: Archive, folder: CrawlFolder, { signal }: Task): Promise<void> {
  const task: Task = { signal, report() {} };
  const { kind, seeds } = folder.settings;
  await fromFrontier(archive, folder, task);
  if (kind !== 'import') await fromLog(archive, folder, task);
  else if (seeds.length > 1) await fromContent(archive, folder, task);
  await deriveFromReferrers(
    archive,
    folder.id,
    seeds.map(({ url }) => url),
    task,
  );
}
