// The third stage gives numbers and datestamps, which cannot be derived and so are kept in catalog/register.jsonl.
import { hash } from 'node:crypto';
import { dirname } from 'node:path';
import { FOREVER } from '../../shared/metadata/access.ts';
import { plainElements } from '../../shared/metadata/elements.ts';
import { appendLines, cutTornLine, lastLines, readLines, sizeOf } from '../archive/line-file.ts';
import { makeOwnFolder } from '../archive/own-folder.ts';
import type { CatalogRecord, Records } from './tables/records.ts';
import type { Cache } from '../archive/cache/cache.ts';
import { type Registration, Registrations, registration } from './tables/registrations.ts';

const BATCH = 1000;
/** OAI-PMH gives datestamps in whole seconds. */
const DATESTAMP_STEP_MS = 1000;

function collectionCell({ collections }: CatalogRecord): string | null {
  return collections.join(';') || null;
}

function fingerprintOf(record: CatalogRecord): string {
  const { elements, url, time, closedUntil, seeds } = record;
  const values = Object.entries(plainElements(elements)).sort(([one], [other]) => one.localeCompare(other, 'en'));
  return hash('sha256', JSON.stringify([values, url, time, closedUntil, collectionCell(record), seeds])).slice(0, 12);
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
    if (this.mayWrite(isWritable)) this.repairEnd();
    if (!this.isBehind) return;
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
    const datestamp = this.nextDatestamp();
    const changed = waiting.flatMap((known) => this.changeOf(known, datestamp) ?? []);
    this.cache.transaction(() => {
      if (this.mayWrite(isWritable) && changed.length > 0) this.append(changed);
      for (const entry of changed) entries.put(entry);
      for (const { number } of waiting) entries.markStamped(number);
    });
  }

  /** A reader with a temporary cache does not hold the archive's lock. */
  private mayWrite(isWritable: boolean): boolean {
    return isWritable && !this.cache.isTemporary;
  }

  private append(lines: Registration[]): void {
    makeOwnFolder(dirname(this.path));
    appendLines(this.path, lines);
    this.entries.bytesRead = sizeOf(this.path);
  }

  /** Cuts off what a crash left. If the file has lost lines that the cache had read, they are written again. */
  private repairEnd(): void {
    const { entries, records, path } = this;
    cutTornLine(path);
    if (sizeOf(path) >= entries.bytesRead) return;
    const everShown = entries.shownAfter({ from: 0, until: Number.MAX_SAFE_INTEGER }, 0, -1);
    const present = Array.from(records.each(), ({ id }) => id).flatMap((id) => entries.of(id) ?? []);
    const all = new Map([...everShown, ...present].map((entry) => [entry.number, entry]));
    this.append([...all.values()].sort((one, other) => one.datestamp - other.datestamp || one.number - other.number));
  }

  /** Datestamps never run backwards, whatever the clock does, or a harvester would miss the change. */
  private nextDatestamp(): number {
    const now = Date.now();
    for (const { text } of lastLines(this.path)) {
      const last = parse(text)?.datestamp;
      if (last !== undefined) return last <= now ? now : last + DATESTAMP_STEP_MS;
    }
    return now;
  }

  private changeOf(known: Registration, next: number): Registration | undefined {
    const record = this.records.byNumber(known.number);
    const now = Date.now();
    const datestamp = Math.max(next, known.datestamp);
    // An embargo may have ended since the last line was written.
    const hasBeenOpen = known.wasOpen || Number(Boolean(known.fingerprint) && known.closedUntil <= now);
    if (!record)
      return known.fingerprint
        ? { ...known, datestamp, fingerprint: '', wasOpen: hasBeenOpen, closedUntil: FOREVER }
        : undefined;
    const { number, id, mime } = record;
    const closedUntil = record.kind === 'harvested' ? FOREVER : record.closedUntil;
    const fingerprint = fingerprintOf(record);
    const wasOpen = hasBeenOpen || Number(closedUntil <= now);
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
          collection: collectionCell(record),
        };
  }
}
