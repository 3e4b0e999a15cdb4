// Finds the pages of an imported crawl. It reads only the archive, so it can be run again after a stop.
import { setImmediate } from 'node:timers/promises';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { cleanTitle } from '../../crawl/extract/html.ts';
import { readReferences } from '../../crawl/extract/stored-references.ts';
import { pageRecord } from '../../crawl/job/page-records.ts';
import { slowHeapGrowth } from '../../heap.ts';
import { SeedStore } from '../../seeds/seed-store.ts';
import type { Task } from '../../task.ts';
import type { NewRecord } from '../../warc/record.ts';
import { type Address, Lineage } from './lineage.ts';
import { WriteBatch } from './write-batch.ts';

const BATCH = 500;

export function isContent({ status, original }: Address['capture']): boolean {
  return original !== 0 && status !== null && status >= 200 && status < 300 && status !== 204;
}

/** Returns the addresses in the order in which they were first fetched. */
async function addressesOf(archive: Archive, crawl: string): Promise<Map<string, Address>> {
  const addresses = new Map<string, Address>();
  const rank = (capture: Address['capture']) => Number(!capture.requestKey) * 2 + Number(isContent(capture));
  for (const capture of archive.captures.ofCrawl(crawl)) {
    if (capture.id % BATCH === 0) await setImmediate();
    const known = addresses.get(capture.url);
    const hints = { ...archive.captures.metadata.hintsOf(capture), ...known?.hints };
    const { id, url, mime, status, referrer, requestKey, original } = capture;
    const brief = { id, url, mime, status, referrer, requestKey, original };
    addresses.set(url, { capture: known && rank(known.capture) > rank(brief) ? known.capture : brief, hints });
  }
  return addresses;
}

/** Returns every address with its place. */
export async function findPages(
  archive: Archive,
  crawl: string,
  write: (records: NewRecord[]) => Promise<void>,
  task: Task,
): Promise<Map<string, Address>> {
  // The addresses fill the heap.
  slowHeapGrowth();
  const store = new SeedStore(archive.journal);
  const rows = store.list().map(({ url }) => store.get(url));
  const lineage = new Lineage(await addressesOf(archive, crawl), rows);
  const { addresses } = lineage;
  const batch = new WriteBatch(write);
  let done = 0;
  async function visit(address: Address, isPage: boolean) {
    task.signal.throwIfAborted();
    task.report(done++, addresses.size);
    if (done % BATCH === 0) await setImmediate();
    const capture = archive.captures.byId(address.capture.id) as Capture;
    const place = lineage.place(address, isPage);
    const { references, title } = await readReferences(archive, capture);
    lineage.follow(address, references);
    if (!isPage || !isContent(capture) || archive.pages.isListed(capture, place.depth)) return;
    const name = cleanTitle(address.hints.title ?? '') || title;
    await batch.add(capture.url, [pageRecord(capture, place.seed, place, name)]);
  }
  // Some recorders store a page after its embeds, so pages are visited first.
  for (const address of addresses.values()) {
    if (!address.capture.requestKey && lineage.isPage(address)) await visit(address, true);
  }
  for (const address of addresses.values()) {
    if (!address.place) await visit(address, !address.capture.requestKey && lineage.isPage(address));
  }
  await batch.flush();
  return addresses;
}
