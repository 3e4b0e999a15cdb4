import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FixityResult } from '../../../shared/api/fixity.ts';
import { messageOf } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { listWarcs } from '../../archive/warc-files.ts';
import { verifyArchive } from '../../archive/verify.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { FRONTIER_FILE } from '../../crawl/folder/frontier-file.ts';
import type { Task } from '../../task.ts';
import { checkGzip } from './gzip-check.ts';
import { type Fingerprints, readFingerprints } from './history.ts';
import { isAccepted, journalFaults } from '../../crawl/damage/losses.ts';
import { digestOfFile } from '../../archive/file-digest.ts';
import { UnreadableFile } from '../../archive/json-file.ts';

/** Hashing a file takes about this share of the time that reading its records takes. */
const HASHING = 0.2;

/** What cannot be read is one more damaged file, and the check goes on. */
function orDamaged<Value>(read: () => Value, damaged: string[]): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    damaged.push(error.finding);
    return undefined;
  }
}

/** Returns the sizes of the WARCs, as the crawls noted them. */
async function checkCrawls(archive: Archive, damaged: string[]): Promise<Record<string, number>> {
  const sizes: Record<string, number> = {};
  for (const id of CrawlFolder.ids(archive)) {
    const noted = orDamaged(() => new CrawlFolder(archive, id).warcSizes(), damaged);
    Object.assign(sizes, noted);
    const frontier = join(archive.paths.crawls, id, FRONTIER_FILE);
    if (!existsSync(frontier)) continue;
    await checkGzip(frontier).catch((error: unknown) => {
      damaged.push(`${frontier} is damaged: ${messageOf(error)}`);
    });
  }
  return sizes;
}

/**
 * Checks each record against its digest, and each whole file against the first check that saw it: a record's digest
 * does not cover its header. Changes no file. `firstSeen` is for the journal, so that later checks can compare.
 */
export async function checkFixity(
  archive: Archive,
  { signal, ...task }: Task,
): Promise<{ result: FixityResult; firstSeen: Fingerprints }> {
  const files = listWarcs(archive.paths.warcs);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const report = (done: number) => task.report(done, bytes * (1 + HASHING));
  archive.journal.refresh();
  const known = readFingerprints(archive.journal);
  const others = journalFaults(archive).map(({ text }) => text);
  const sizes = Object.fromEntries(Object.entries(known).map(([name, { size }]) => [name, size]));
  const expected = { ...sizes, ...(await checkCrawls(archive, others)) };
  const accepted = archive.damage.faults().filter((fault) => isAccepted(archive, fault));
  const isAcceptedAt = (name: string, offset?: number) =>
    accepted.some(({ warc, range }) => warc === name && (!range || range[0] === offset));
  const { warcs, records, damaged, unsound } = await verifyArchive(archive, expected, { signal, report }, isAcceptedAt);
  archive.cache.check();

  const discardable = CrawlFolder.ids(archive).filter((id) => mayBeDiscarded(archive, id));
  const firstSeen: Fingerprints = {};
  let hashed = 0;
  for (const { name, size, isOpen } of files) {
    const isForGood = !isOpen && (name in known || !discardable.some((id) => name.includes(id)));
    if (!isForGood || archive.damage.isFaulty(name) || unsound.has(name)) continue;
    const sha256 = await digestOfFile(join(archive.paths.warcs, name), signal, ({ length }) => {
      hashed += length;
      report(bytes + hashed * HASHING);
    });
    const earlier = known[name]?.sha256;
    if (!earlier) firstSeen[name] = { size, sha256 };
    else if (earlier !== sha256) damaged.push(`${name} has changed since it was first checked`);
  }
  return { result: { warcs, records, bytes, damaged: [...damaged, ...others] }, firstSeen };
}

/** A test crawl may be discarded until the user keeps it, so its files get no fingerprint yet. */
function mayBeDiscarded(archive: Archive, id: string): boolean {
  return CrawlFolder.mayBeTest(archive, id) && !orDamaged(() => new CrawlFolder(archive, id).settings.isKept, []);
}
