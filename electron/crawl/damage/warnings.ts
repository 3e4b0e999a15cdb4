// Words what is said each time that an archive is opened, for as long as it is so.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import { isoSeconds } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import { DiskTrouble } from '../../archive/disk-problem.ts';
import { listCopies, withoutCopyMark } from '../../archive/warc-files.ts';
import { Frontier } from '../tables/frontier.ts';
import { CrawlFolder } from '../folder/crawl-folder.ts';
import { describeWarcFaults, LOSS_REMEDY, warcFaults } from './losses.ts';
import { FRONTIER_FILE, restoreFrontier } from '../folder/frontier-file.ts';

/** Two computers' clocks may differ by this much without being wrong. */
const CLOCK_TOLERANCE_MS = 300_000;

export function copyWarnings({ path, paths }: Archive): string[] {
  const ofWarcs = listCopies(paths.warcs).map(({ copy, of }) => {
    return `${copy} is a copy of ${of}, and is not read. Remove it once Fixity (stillweb verify) finds no damage.`;
  });
  const journals = readdirSync(path).filter((name) => {
    return name !== 'journal.jsonl' && withoutCopyMark(name) === 'journal.jsonl';
  });
  const ofJournal = journals.map((name) => {
    const advice = 'It may hold changes from another computer: make those again, and remove it.';
    return `${join(path, name)} is a copy of the journal, and is not read. ${advice}`;
  });
  return [...ofWarcs, ...ofJournal];
}

function clockWarnings({ settings }: CrawlFolder): string[] {
  const startedAt = Date.parse(settings.startedAt);
  if (startedAt <= Date.now() + CLOCK_TOLERANCE_MS) return [];
  const finding = `The clock says ${isoSeconds(Date.now())}, but the latest capture is dated ${isoSeconds(startedAt)}.`;
  return [`${finding} Check this computer’s clock. Captures are kept in the order in which they were made.`];
}

/** A frontier file that has been put back is read on the way. */
async function frontierWarnings(archive: Archive, id: string): Promise<string[]> {
  const folder = join(archive.paths.crawls, id);
  if (await restoreFrontier(Frontier.of(archive, id), folder)) return [];
  const remedy = 'Restore it from a backup, or resume the capture.';
  return [`${join(folder, FRONTIER_FILE)} is damaged, so what that capture did not get is unknown. ${remedy}`];
}

export async function standingWarnings(archive: Archive): Promise<string[]> {
  const warnings = describeWarcFaults(warcFaults(archive)).map((text) => `${text}. ${LOSS_REMEDY}`);
  warnings.push(...copyWarnings(archive));
  const ids = CrawlFolder.ids(archive);
  for (const id of ids) warnings.push(...(await frontierWarnings(archive, id)));
  try {
    if (ids[0] !== undefined) warnings.push(...clockWarnings(new CrawlFolder(archive, ids[0])));
  } catch (error) {
    // Whatever reads the crawl reports its damaged settings.
    if (!(error instanceof Problem) || error instanceof DiskTrouble) throw error;
  }
  return warnings;
}
