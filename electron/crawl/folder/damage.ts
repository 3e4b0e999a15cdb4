// Names the plain files that the archive lacks or cannot read, unless a person has accepted their loss.
import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from './crawl-folder.ts';
import { z } from 'zod';
import { readManifest } from '../../archive/manifest.ts';

export interface Fault {
  /** The journal notes an accepted loss under this key. */
  key: string;
  /** This sentence names the file, and has no full stop. */
  text: string;
}

const ACCEPTED_LOSS = 'acceptedLoss';

function isAccepted({ journal }: Archive, key: string): boolean {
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
  return [...whole, ...lines].filter(({ key }) => !isAccepted(archive, key));
}

/** Returns the WARCs of a crawl that are missing, or of which the index lacks a part. */
function warcFaults(archive: Archive, folder: CrawlFolder, indexed: Map<string, number>): Fault[] {
  const lacking = Object.entries(folder.warcSizes()).filter(([name, size]) => (indexed.get(name) ?? 0) < size);
  const faults = lacking.map(([name]) => ({ key: `warc ${name}`, text: `${name} is missing or damaged` }));
  return faults.filter(({ key }) => !isAccepted(archive, key));
}

/** Returns the crawls of which the index lacks records. */
export function incompleteCrawls(archive: Archive): CrawlFolder[] {
  const indexed = archive.captures.indexedBytes();
  return CrawlFolder.all(archive).filter((folder) => warcFaults(archive, folder, indexed).length > 0);
}

/** Notes that the present losses are for good, after which the archive's content may leave again. */
export function acceptLosses(archive: Archive): Fault[] {
  beginJournal(archive);
  const indexed = archive.captures.indexedBytes();
  const ofWarcs = CrawlFolder.all(archive).flatMap((folder) => warcFaults(archive, folder, indexed));
  const faults = [...journalFaults(archive), ...ofWarcs];
  archive.journal.append(faults.map(({ key, text }) => ({ kind: ACCEPTED_LOSS, key, value: text, replaced: null })));
  return faults;
}
