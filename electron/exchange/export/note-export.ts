import { basename, join } from 'node:path';
import type { ExportSummary } from '../../../shared/api/exports.ts';
import { messageOf } from '../../../shared/problem.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { digestOfFile } from '../../archive/file-digest.ts';
import { type ExportFile, logExport } from '../export-log/export-log.ts';
import { EXPORT_FORMATS, type ExportFormat } from './formats.ts';
import type { Selection } from './selection.ts';

const SAMPLE_SIZE = 200;

function sampleOfClosed({ archive, catalog }: Selection, ids: number[]): string[] | undefined {
  const closed = [...archive.captures.byIds(ids)].filter((capture) => !catalog.access.allowsCapture(capture));
  const step = Math.ceil(closed.length / SAMPLE_SIZE);
  return step > 0 ? closed.filter((_capture, at) => at % step === 0).map(({ recordId }) => recordId) : undefined;
}

/** Returns the seeds' crawls that were chosen whole, and of which something has left. */
function wholeSeedCrawls(selection: Selection): ExportFile['seedCrawls'] {
  const { archive, access, written, wholeSeeds } = selection;
  const allowed = [...wholeSeeds].filter((seed) => access.allowsSeed(seed));
  return allowed.flatMap((seed) =>
    archive.holdings.crawlsOf(seed).flatMap((crawl) => {
      const held = selection.takes(seed, crawl) ? archive.holdings.heldBy({ crawl, seed }) : [];
      const left = held.filter((id) => !written.has(id));
      if (left.length === held.length) return [];
      return { crawl, seed, captures: held.length, withheld: sampleOfClosed(selection, left) };
    }),
  );
}

export async function checksumOf(draft: string, name: string, { covering }: ExportFormat, signal: AbortSignal) {
  return { file: covering ?? basename(name), sha256: await digestOfFile(join(draft, covering ?? ''), signal) };
}

/** The export is whole by now, so an archive that cannot note it only adds a note for the user. */
export async function noteExport(
  selection: Selection,
  format: ExportFormat,
  { path, bytes, captures, checksum, identifier }: ExportSummary & Pick<ExportFile, 'checksum' | 'identifier'>,
): Promise<void> {
  const { archive, written, notes } = selection;
  const name = Object.keys(EXPORT_FORMATS).find((one) => EXPORT_FORMATS[one] === format) ?? '';
  // A format without WARCs holds single files, and so no seed's crawl whole.
  const seedCrawls = captures > 0 ? wholeSeedCrawls(selection) : [];
  const made = { format: name, path, bytes, captures: captures || written.size, checksum, identifier, seedCrawls };
  try {
    await logExport(archive, made, written);
  } catch (error) {
    notes.push(`The archive’s list of exports lacks this one. ${messageOf(asDiskProblem(error, archive.path))}`);
  }
}
