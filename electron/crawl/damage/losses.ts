// Names the plain files that the archive lacks or cannot read, unless a person has accepted their loss.
import { z } from 'zod';
import type { Archive } from '../../archive/archive.ts';
import { readManifest } from '../../archive/manifest.ts';
import type { WarcFault } from '../../archive/warc-damage.ts';
import { CrawlFolder } from '../folder/crawl-folder.ts';

export interface Fault {
  /** The journal notes an accepted loss under this key. */
  key: string;
  /** This sentence names the file, and has no full stop. */
  text: string;
}

export const LOSS_REMEDY =
  'Restore the file from a backup, or accept the loss under Fixity (stillweb verify --accept-loss).';
const ACCEPTED_LOSS = 'acceptedLoss';

export function isAccepted({ journal }: Archive, { key }: Pick<Fault, 'key'>): boolean {
  return Boolean(journal.entries.latest(ACCEPTED_LOSS, key)?.value);
}

/** An archive's journal has had a line since its first opening. In format 1 it has had one since its first crawl. */
function lacksJournal(archive: Archive): boolean {
  if (archive.journal.lastPlace > 0) return false;
  const crawls = CrawlFolder.all(archive);
  return crawls.some(({ settings }) => settings.kind !== 'import' || readManifest(archive.path).format > 1);
}

/** A writer calls this first. A journal that is begun anew says so, or its first line would hide the loss. */
export function beginJournal(archive: Archive): void {
  if (archive.journal.lastPlace > 0) return;
  archive.journal.append([
    { kind: 'journal', key: 'begun', value: { afterLoss: lacksJournal(archive) }, replaced: null },
  ]);
}

export function journalFaults(archive: Archive): Fault[] {
  const { journal } = archive;
  const begun = journal.entries.latest('journal', 'begun');
  const isLost =
    lacksJournal(archive) || (begun && journal.read(begun, z.object({ afterLoss: z.boolean() }))?.afterLoss);
  const whole = isLost ? [{ key: 'journal', text: `${journal.path} has been lost` }] : [];
  const lines = journal.damage().map(({ place, checksum }) => {
    return { key: `journal ${checksum}`, text: `Line ${place} of ${journal.path} is damaged` };
  });
  return [...whole, ...lines].filter((fault) => !isAccepted(archive, fault));
}

/** Returns the WARCs that are missing or cut short, and the damaged stretches of the others. */
export function warcFaults(archive: Archive): WarcFault[] {
  return archive.damage.faults().filter((fault) => !isAccepted(archive, fault));
}

/** Returns the crawls of which records are lost. */
export function incompleteCrawls(archive: Archive): CrawlFolder[] {
  const faulty = new Set(warcFaults(archive).map(({ crawl }) => crawl));
  const ids = faulty.size > 0 ? CrawlFolder.ids(archive).filter((id) => faulty.has(id)) : [];
  return ids.map((id) => new CrawlFolder(archive, id));
}

/** Notes that the present losses are for good, after which the archive's content may leave again. */
export function acceptLosses(archive: Archive): Fault[] {
  beginJournal(archive);
  const faults = [...journalFaults(archive), ...warcFaults(archive)];
  archive.journal.append(faults.map(({ key, text }) => ({ kind: ACCEPTED_LOSS, key, value: text, replaced: null })));
  return faults;
}

/** Gives each faulty file one sentence, however many of its records are damaged. */
export function describeWarcFaults(faults: WarcFault[]): string[] {
  return Array.from(new Set(faults.map(({ warc }) => warc)), (name) => {
    const [first, ...more] = faults.filter(({ warc }) => warc === name);
    return `${first?.text}${more.length > 0 ? `, and in ${more.length} more place${more.length > 1 ? 's' : ''}` : ''}`;
  });
}
