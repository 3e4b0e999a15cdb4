// Brings the cache's frontiers and holdings up to what the crawls' folders say.
import type { Archive } from '../../archive/archive.ts';
import { type Task, UNWATCHED, withoutProgress } from '../../task.ts';
import { CrawlFolder } from '../folder/crawl-folder.ts';
import { restoreFrontier } from '../folder/frontier-file.ts';
import { Frontier } from '../tables/frontier.ts';
import { deriveFromReferrers, deriveHoldings } from './derive.ts';
import { HoldingsFile } from './holdings-file.ts';
import { addStandInPages, addStandIns } from './stand-ins.ts';
import { applyWithdrawals } from './withdrawals.ts';

function finish(archive: Archive, folder: CrawlFolder): void {
  applyWithdrawals(archive, folder);
  archive.holdings.markCompleted(folder.id, archive.captures.bytesOf(folder.id));
}

/** Finds holders for the captures that have none, as after a kill between a record and its line. */
export async function deriveUnheld(archive: Archive, folder: CrawlFolder, task = UNWATCHED): Promise<void> {
  if (archive.holdings.unheldIn(folder.id).length > 0) await deriveHoldings(archive, folder, task);
  finish(archive, folder);
}

/** An import has no run in which to note its holdings, so they are derived and saved at its end. */
export async function saveImportedHoldings(archive: Archive, folder: CrawlFolder, task: Task): Promise<void> {
  await deriveHoldings(archive, folder, task);
  await new HoldingsFile(archive, folder.id).save(withoutProgress(task));
  finish(archive, folder);
}

/** Returns the IDs of the crawls whose WARCs have changed since their holdings were last completed. */
export function unrestoredCrawls(archive: Archive): string[] {
  const { holdings, captures } = archive;
  const ids = new Set([...captures.crawlIds(), ...CrawlFolder.ids(archive).reverse()]);
  return [...ids].filter((id) => holdings.completedAt(id) !== captures.bytesOf(id));
}

async function restoreCrawl(archive: Archive, folder: CrawlFolder, task: Task, faultyWarc?: string): Promise<void> {
  await restoreFrontier(Frontier.of(archive, folder.id), folder.path);
  if (faultyWarc) await addStandIns(archive, folder, faultyWarc, task);
  const file = new HoldingsFile(archive, folder.id);
  // A power cut may have kept lines from the disk, and then only the frontier knows what seeds shared.
  const isWhole = file.exists && (await file.load(task)) && folder.readProgress().state !== 'interrupted';
  if (!isWhole || archive.holdings.unheldIn(folder.id).length > 0) await deriveHoldings(archive, folder, task);
  if (faultyWarc) addStandInPages(archive, folder);
  finish(archive, folder);
}

/** This must not run beside a writer, whose crawl may be under way. */
export async function restoreCrawls(archive: Archive, task: Task = UNWATCHED): Promise<void> {
  const ids = unrestoredCrawls(archive);
  const withFolder = new Set(CrawlFolder.ids(archive));
  const faults = ids.length > 0 ? archive.damage.faults() : [];
  const subtask = withoutProgress(task);
  for (const [done, id] of ids.entries()) {
    task.signal.throwIfAborted();
    const faultyWarc = faults.find(({ crawl }) => crawl === id)?.warc;
    if (withFolder.has(id)) await restoreCrawl(archive, new CrawlFolder(archive, id), subtask, faultyWarc);
    else {
      await deriveFromReferrers(archive, id, [], subtask);
      archive.holdings.markCompleted(id, archive.captures.bytesOf(id));
    }
    task.report(done + 1, ids.length + 1);
  }
}
