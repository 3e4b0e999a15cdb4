// The third stage gives numbers and datestamps, which cannot be derived and so are kept in catalog/register.jsonl.
import { hash } from 'node:crypto';
import { dirname } from 'node:path';
import { FOREVER } from '../../shared/metadata/access.ts';
import { plainElements } from '../../shared/metadata/elements.ts';
import { appendLines, cutTornLine, readLines, sizeOf } from '../archive/line-file.ts';
import { makeOwnFolder } from '../archive/own-folder.ts';
import type { CatalogRecord, Records } from './tables/records.ts';
import type { Cache } from '../archive/cache/cache.ts';
import { type Registration, Registrations, registration } from './tables/registrations.ts';

const BATCH = 1000;

function fingerprintOf({ elements, url, time, closedUntil, collection, seeds }: CatalogRecord): string {
  const values = Object.entries(plainElements(elements)).sort(([one], [other]) => one.localeCompare(other, 'en'));
  return hash('sha256', JSON.stringify([values, url, time, closedUntil, collection, seeds])).slice(0, 12);
}

function parse(text: string): Registration | undefined {
  try {
    return registration.parse(JSON.parse(text));
  } catch {
    // That record gets a new datestamp, and perhaps a new number. Nothing that a person made is lost.
    return undefined;
  }
}

export class Register {
  readonly entries: Registrations;

  constructor(
    private readonly cache: Cache,
    private readonly records: Records,
    private readonly path: string,
  ) {
    this.entries = cache.table(Registrations);
  }

  get isBehind(): boolean {
    return sizeOf(this.path) > this.entries.bytesRead;
  }

  get hasUnstamped(): boolean {
    return this.entries.unstamped(1).length > 0;
  }

  /** Reads the lines that the cache lacks. Their records are then checked against them. */
  follow(isWritable: boolean): void {
    if (!this.isBehind) return;
    if (isWritable) cutTornLine(this.path);
    const { entries } = this;
    this.cache.transaction(() => {
      for (const { text } of readLines(this.path, entries.bytesRead)) {
        const entry = parse(text);
        if (!entry || entries.isTaken(entry)) continue;
        entries.put(entry);
        entries.markChanged(entry.number);
      }
      entries.bytesRead = sizeOf(this.path);
    });
  }

  /** Call this only when all records are indexed, since a state on the way there would pass for a change. */
  stampSome(isWritable: boolean): void {
    const { entries } = this;
    const waiting = entries.unstamped(BATCH);
    const changed = waiting.flatMap((known) => this.changeOf(known) ?? []);
    this.cache.transaction(() => {
      if (isWritable && changed.length > 0) {
        makeOwnFolder(dirname(this.path));
        appendLines(this.path, changed);
        entries.bytesRead = sizeOf(this.path);
      }
      for (const entry of changed) entries.put(entry);
      for (const { number } of waiting) entries.markStamped(number);
    });
  }

  private changeOf(known: Registration): Registration | undefined {
    const record = this.records.byNumber(known.number);
    const datestamp = Date.now();
    // An embargo may have ended since the last line was written.
    const hasBeenOpen = known.wasOpen || Number(Boolean(known.fingerprint) && known.closedUntil <= datestamp);
    if (!record)
      return known.fingerprint
        ? { ...known, datestamp, fingerprint: '', wasOpen: hasBeenOpen, closedUntil: FOREVER }
        : undefined;
    const { number, id, mime, collection } = record;
    const closedUntil = record.kind === 'harvested' ? FOREVER : record.closedUntil;
    const fingerprint = fingerprintOf(record);
    const wasOpen = hasBeenOpen || Number(closedUntil <= datestamp);
    return fingerprint === known.fingerprint
      ? undefined
      : {
          number,
          id,
          datestamp,
          fingerprint,
          wasOpen,
          closedUntil,
          seeds: JSON.stringify(record.seeds),
          mime,
          collection,
        };
  }
}
