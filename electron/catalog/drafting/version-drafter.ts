// Keeps the list of a record's versions, and the text of each. A version is read once, however often it is captured again.
import { isDeepStrictEqual } from 'node:util';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { TextIndex } from '../../search/tables/text-index.ts';
import type { CatalogRecord } from '../tables/records.ts';
import type { Version, VersionReading, Versions } from '../tables/versions.ts';
import type { Found } from './objects.ts';
import type { Reading } from './read-object.ts';

const UNREAD: VersionReading = { text: 0, original: null, scannedPages: null, isPicture: 0, awaitsOcr: 0 };

/** Stores the versions under the record's number, and tells whether they differ from before. */
export type VersionWriter = (record: number) => boolean;

function versionOf({ id, time, restricted }: Capture, source: string | null, reading: VersionReading): Version {
  const { text, original, scannedPages, isPicture, awaitsOcr } = reading;
  return { capture: id, time, isSignedIn: restricted, source, text, original, scannedPages, isPicture, awaitsOcr };
}

export class VersionDrafter {
  /** Some version had each of these texts, and may have been the last. */
  private readonly dropped = new Set<number>();

  constructor(
    private readonly archive: Archive,
    private readonly versions: Versions,
    private readonly texts: TextIndex,
  ) {}

  /** `described` is the reading of the version that the record describes, if that had to be read. */
  async prepare(
    known: CatalogRecord | undefined,
    found: Found,
    described: Reading | undefined,
    read: (earlier: Found) => Promise<Reading | undefined>,
  ): Promise<VersionWriter> {
    const { placement, versions = [], gone } = found;
    const before = known ? this.versions.of(known.number) : [];
    // A record without a source is to be read again, in all its versions.
    const bySource = new Map<string | null, VersionReading>(
      known?.source ? before.map((one) => [one.source, one]) : [],
    );
    for (const { capture, source } of versions) {
      if (bySource.has(source) || (described && source === placement.source)) continue;
      const reading = await read({ capture, placement: { ...placement, size: capture.size } });
      // The texts are stored at once, since a page may have more versions than memory holds.
      if (reading?.corrections.source !== '') bySource.set(source, reading ? this.storeEarlier(reading) : UNREAD);
    }
    return (record) => {
      if (described) bySource.set(placement.source, this.store(described));
      const now = versions.flatMap(({ capture, source }) => {
        const reading = bySource.get(source);
        return reading ? versionOf(capture, source, reading) : [];
      });
      if (gone) now.push(versionOf(gone, null, UNREAD));
      return this.replace(record, before, now);
    };
  }

  remove(record: number): void {
    this.replace(record, this.versions.of(record), []);
  }

  /** Call this after all writers of a batch, since one may have taken up the text that another dropped. */
  dropUnusedTexts(): void {
    for (const text of this.dropped) if (!this.versions.hasText(text)) this.texts.remove(text);
    this.dropped.clear();
  }

  private replace(record: number, before: Version[], now: Version[]): boolean {
    const differs = before.findIndex((version, at) => !isDeepStrictEqual(version, now[at]));
    if (differs < 0 && now.length === before.length) return false;
    const from = differs < 0 ? before.length : differs;
    for (const { text } of before.slice(from)) if (text) this.dropped.add(text);
    this.versions.put(record, now, from);
    return true;
  }

  private storeEarlier(reading: Reading): VersionReading {
    return this.archive.cache.transaction(() =>
      this.store(reading.isSound ? reading : { ...reading, text: undefined }),
    );
  }

  private store({ text, original, scan }: Reading): VersionReading {
    return {
      text: text ? this.texts.add(text) : 0,
      original: original ?? null,
      scannedPages: scan ? JSON.stringify(scan.pages) : null,
      isPicture: Number(scan?.isPicture ?? false),
      awaitsOcr: Number(scan?.awaitsOcr ?? false),
    };
  }
}
