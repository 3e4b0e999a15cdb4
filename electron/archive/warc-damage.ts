import { type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../../shared/problem.ts';
import type { DamagedRecord } from '../warc/faults.ts';
import { OPEN_SUFFIX } from '../warc/writer.ts';
import { identityOf, MISSING } from './file-identity.ts';
import type { Journal } from './journal/journal.ts';
import type { DamagedStretch, DamageIndex } from './tables/damage-index.ts';
import { type ExpectedWarc, expectedWarcs } from './warc-files.ts';

/** A stand-in has this offset. It is a capture that the index knows only from its crawl's log. */
export const STAND_IN = -1;

export interface RecordPlace {
  warc: string;
  offset: number;
}

export interface WarcFault {
  /** The journal notes an accepted loss under this key. */
  key: string;
  /** This sentence names the file, and has no full stop. */
  text: string;
  warc: string;
  crawl: string | null;
  /** A damaged stretch has this range. A file that is missing or cut short has none. */
  range?: [start: number, end: number];
}

/** A record is damaged, or its file is missing. */
export class LostContent extends Problem {}

/** Knows which WARC files are missing or cut short, and which records have been found damaged. */
export class WarcDamage {
  private expected = new Map<string, ExpectedWarc>();
  /** These files were missing or too short when they were last looked at. */
  private readonly short = new Set<string>();
  private stretches: DamagedStretch[] = [];

  constructor(
    private readonly paths: { warcs: string; crawls: string },
    private readonly journal: Journal,
    readonly index: DamageIndex,
  ) {}

  /** Looks at the size of each file that should be there, and takes in the damage that other processes have found. */
  survey(): void {
    this.expected = expectedWarcs(this.paths.crawls, this.journal);
    this.short.clear();
    for (const [name, { size }] of this.expected) if (this.sizeOf(name) < size) this.short.add(name);
    const known = [...this.stretches, ...this.index.stretches()];
    // The damage of a file that was discarded or erased is gone with it.
    const standing = known.filter(({ warc }) => this.stat(warc));
    this.stretches = [...new Map(standing.map((one) => [`${one.warc} ${one.offset}`, one])).values()];
  }

  get isEmpty(): boolean {
    return this.short.size === 0 && this.stretches.length === 0;
  }

  /** Tells whether a file of which the cache lacks something has been put back, so that the cache must be rebuilt. */
  get hasRestoredFile(): boolean {
    return this.index.faultyWarcs().some(({ name, identity }) => ![MISSING, identity].includes(this.identify(name)));
  }

  isShort(warc: string): boolean {
    return this.short.has(warc);
  }

  isFaulty(warc: string): boolean {
    return this.short.has(warc) || this.stretches.some((stretch) => stretch.warc === warc);
  }

  affects(crawl: string): boolean {
    return [...this.short, ...this.stretches.map(({ warc }) => warc)].some((warc) => this.crawlOf(warc) === crawl);
  }

  /** Tells whether a record is known to be unreadable. It does not read the record. */
  isLost({ warc, offset }: RecordPlace): boolean {
    if (offset === STAND_IN) return true;
    if (this.short.has(warc) && offset >= this.sizeOf(warc)) return true;
    return this.stretchAt({ warc, offset }) !== undefined;
  }

  /** Returns a fault for each file that is missing or cut short, and for each damaged stretch of the others. */
  faults(): WarcFault[] {
    this.survey();
    const ofFiles = Array.from(this.short, (warc) => {
      return { key: `warc ${warc}`, text: this.describeShort(warc), warc, crawl: this.crawlOf(warc) };
    });
    const inWholeFiles = this.stretches.filter(({ warc }) => !this.short.has(warc));
    const ofStretches = inWholeFiles.map(({ warc, offset, end, message }): WarcFault => {
      return { key: `warc ${warc} ${offset}`, text: message, warc, crawl: this.crawlOf(warc), range: [offset, end] };
    });
    return [...ofFiles, ...ofStretches];
  }

  /** Returns a sentence, without its full stop, that says why a record is lost. */
  describe(place: RecordPlace): string {
    if (this.short.has(place.warc)) return this.describeShort(place.warc);
    return this.stretchAt(place)?.message ?? `${place.warc} is ${this.stat(place.warc) ? 'damaged' : 'missing'}`;
  }

  /** Notes damage that reaches up to `end`. That is unknown where a single record was read. */
  noteDamage(warc: string, { offset, message }: DamagedRecord, end = offset + 1): void {
    if ((this.stretchAt({ warc, offset })?.end ?? 0) >= end) return;
    const stretch = { warc, offset, end, message };
    const others = this.stretches.filter((one) => one.warc !== warc || one.offset !== offset);
    this.stretches = [...others, stretch];
    this.markFaulty(warc, stretch);
  }

  noteMissing(warc: string): void {
    this.short.add(warc);
    this.markFaulty(warc);
  }

  /** Has the cache rebuilt once the file is no longer as it is now. */
  markFaulty(warc: string, stretch?: DamagedStretch): void {
    try {
      this.index.markFaulty(warc, this.identify(warc));
      if (stretch) this.index.addStretch(stretch);
    } catch {
      // The cache may be busy or its disk full. This process still knows, and the next one finds the damage again.
    }
  }

  /** Closing a file changes its identity, and does not mend it. */
  noteClosed(warc: string): void {
    this.index.updateIdentity(warc, this.identify(warc));
  }

  crawlOf(warc: string): string | null {
    return this.expected.get(warc)?.crawl ?? this.index.crawlOf(warc);
  }

  private describeShort(warc: string): string {
    const size = this.sizeOf(warc);
    return size < 0 ? `${warc} is missing` : `${warc} has ${size} bytes, not ${this.expected.get(warc)?.size}`;
  }

  private stretchAt({ warc, offset }: RecordPlace): DamagedStretch | undefined {
    return this.stretches.find((one) => one.warc === warc && one.offset <= offset && offset < one.end);
  }

  private stat(warc: string): Stats | undefined {
    const path = join(this.paths.warcs, warc);
    return statSync(path, { throwIfNoEntry: false }) ?? statSync(path + OPEN_SUFFIX, { throwIfNoEntry: false });
  }

  /** Returns -1 for a missing file. */
  private sizeOf(warc: string): number {
    return this.stat(warc)?.size ?? -1;
  }

  private identify(warc: string): string {
    return identityOf(this.stat(warc));
  }
}
