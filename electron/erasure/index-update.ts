// Brings the cache to what a rebuild from the successors would give, without reading them again.
import type { Archive } from '../archive/archive.ts';
import { subjectOf } from '../archive/erasures.ts';
import { Frontier } from '../crawl/tables/frontier.ts';
import { FrontierEraser } from '../crawl/tables/frontier-eraser.ts';
import { PageSignsTable } from '../quality/tables/page-signs.ts';
import type { Plan } from './plan.ts';
import type { Successor } from './successor.ts';
import { readMetadata } from './warc-edits.ts';

/** Call this in one transaction, so that another process sees the old files or the new. */
export function updateIndex(archive: Archive, { selection, edits }: Plan, successors: Successor[]): void {
  const { cache, captures, indexer, holdings, changes, pages } = archive;
  const frontiers = cache.table(FrontierEraser);
  const signs = cache.table(PageSignsTable);

  indexer.remove(selection.captures);
  for (const capture of selection.captures) {
    signs.remove(capture.recordId);
    changes.add(subjectOf(capture.url));
  }
  for (const { revisit } of edits.promoted) indexer.promote(revisit);
  for (const { capture, heir } of selection.shared) {
    if (heir.role === 'page') pages.handOver(capture, heir, selection.crawls.get(capture.crawl ?? '')?.seed?.url ?? '');
    else pages.remove(capture);
    changes.add(capture.url);
  }
  for (const url of selection.leftOut) changes.add(url);
  // A thumbnail that was made from replay may show any part that has gone.
  pages.clearThumbnails();
  for (const { replaces, ...successor } of successors) indexer.moveWarc(replaces, successor);

  for (const [crawl, { isWhole, seed, entries }] of selection.crawls) {
    if (isWhole) {
      indexer.forget(crawl);
      Frontier.of(archive, crawl).clear();
      continue;
    }
    for (const id of entries) frontiers.markErased(id);
    if (!seed) continue;
    frontiers.removeSeed(crawl, seed.index);
    holdings.removeSeedCrawl({ crawl, seed: seed.url });
    indexer.correctWithdrawals(holdings.staleWithdrawals(crawl));
  }
  const changed = [...selection.crawls.keys(), ...successors.map(({ name }) => captures.crawlOfWarc(name))];
  for (const crawl of changed)
    if (crawl && !selection.takesCrawl(crawl)) holdings.markCompleted(crawl, captures.bytesOf(crawl));
}

/** A crawl lists only its last version of a page. Where that has gone, an earlier one takes its place. */
export async function relistPages(archive: Archive, { selection }: Plan): Promise<void> {
  const { captures, indexer, pages } = archive;
  for (const { url, crawl } of selection.versions.values()) {
    if (selection.takesCrawl(crawl) || pages.find(url, crawl)) continue;
    for (const record of captures.allInCrawl(crawl, url).flatMap((kept) => captures.metadata.about(kept)))
      indexer.addPage(await readMetadata(archive, record));
  }
}
