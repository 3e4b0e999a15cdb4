import { statSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Cache } from '../cache/cache.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { identityOf } from '../file-identity.ts';
import { appendText, sizeOf } from '../line-file.ts';
import { DamageIndex } from '../tables/damage-index.ts';
import {
  type Cursor,
  type DamagedLine,
  JournalIndex,
  type PlacedEntry,
  type ReadState,
} from '../tables/journal-index.ts';
import { type Change, checksumOf, formatLine, type JournalLine, parseLine } from './entry.ts';
import { crcOfRange, readJournal, rewriteJournal } from './journal-file.ts';
import { authorName } from '../author.ts';

export type { Change, PlacedEntry };

/** A consumer derives its own state from the entries of some kinds. */
export interface Consumer {
  kinds: string[];
  /** A consumer that keeps its state in the cache has a name, under which the cache keeps its cursor too. */
  name?: string;
  /** Drops the state, as the journal was replaced. All entries then come again. */
  reset(): void;
  apply(entry: PlacedEntry): void;
  /** Is called after a run of entries, in the same transaction. */
  finish?(): void;
}

export interface Feed {
  readonly isBehind: boolean;
  /** Gives the consumer the entries that it has not had. */
  deliver(): void;
}

/**
 * The journal holds all that people did to the archive, a line each. This class is its one follower: it alone reads the
 * file, notices that it was restored, and knows its damage. Features look entries up here, or take a feed of them.
 */
export class Journal {
  private readonly index: JournalIndex;
  private readonly listeners: (() => void)[] = [];
  private state: ReadState;
  /** This identifies the file as it was last read. It is undefined while the index may lack something. */
  private seen: string | undefined;
  private damageCount = 0;

  constructor(
    readonly path: string,
    private readonly cache: Cache,
  ) {
    this.index = cache.table(JournalIndex);
    this.state = this.index.state;
  }

  /** Returns once the changes are on the disk. */
  append(changes: Change[]): void {
    if (changes.length === 0) return;
    this.refresh();
    appendText(this.path, formatChanges(changes));
    try {
      this.follow('append');
    } catch {
      // The entries are safe in the file. The next look at the journal reads them, or tells why it cannot.
      this.seen = undefined;
    }
  }

  /** Changes or drops entries for good, which only a migration or an erasure may do. `added` comes in the same step. */
  rewrite(change: (line: JournalLine) => JournalLine | undefined, added: Change[] = []): void {
    if (sizeOf(this.path) > 0) rewriteJournal(this.path, change, formatChanges(added));
    else this.append(added);
    this.follow('rewrite');
  }

  /** Takes in what another process has appended, or the file that someone has put in its place. */
  refresh(): void {
    if (this.seen !== this.identity) this.follow();
  }

  /** `listener` is called whenever entries have been taken in. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** This changes whenever the entries or the known damage do. */
  get revision(): string {
    const { generation, lines } = this.current();
    return `${generation} ${lines} ${this.damageCount}`;
  }

  /** This rises whenever the file has been replaced. */
  get generation(): number {
    return this.current().generation;
  }

  get lastPlace(): number {
    return this.current().lines;
  }

  get entries(): Pick<JournalIndex, 'latest' | 'withKeyPrefix' | 'ofStep' | 'keysAfter'> {
    this.current();
    return this.index;
  }

  /** Returns the lines that cannot be read, or whose value is not what their kind must have. */
  damage(): DamagedLine[] {
    this.current();
    return this.index.damage();
  }

  /** Returns an entry's value in the shape that its kind must have. Any other value counts as damage. */
  read<Schema extends z.ZodType>(entry: PlacedEntry, schema: Schema, part = entry.value): z.output<Schema> | undefined {
    const { data, success } = schema.safeParse(part);
    if (success) return data;
    this.index.addDamage({ place: entry.place, checksum: checksumOf(`${entry.id} ${entry.key}`) });
    this.damageCount++;
    return undefined;
  }

  feed(consumer: Consumer): Feed {
    const { name, kinds } = consumer;
    let own: Cursor | undefined;
    const isAt = (cursor: Cursor | undefined) => {
      const { generation, lines } = this.current();
      return cursor?.generation === generation && cursor.place === lines;
    };
    const cursor = () => (name ? this.index.cursor(name) : own);
    const deliver = () => {
      // Another process may have read further, and has then also moved the named cursors.
      this.state = this.index.state;
      const { generation, lines } = this.state;
      const before = cursor();
      if (before && before.generation !== generation) consumer.reset();
      const after = before?.generation === generation ? before.place : 0;
      for (const entry of this.index.between(kinds, after, lines)) consumer.apply(entry);
      consumer.finish?.();
      if (name) this.index.saveCursor(name, { generation, place: lines });
      else own = { generation, place: lines };
    };
    return {
      get isBehind() {
        return !isAt(cursor());
      },
      deliver: () => {
        if (isAt(cursor())) return;
        if (name) this.cache.transaction(deliver);
        else deliver();
      },
    };
  }

  private current(): ReadState {
    if (this.seen === undefined) this.follow();
    return this.state;
  }

  /** After its own append, this process need not check that the earlier lines are still the same. */
  private follow(ownChange?: 'append' | 'rewrite'): void {
    const seen = this.identity;
    const isIntact = ({ bytes, crc }: ReadState) =>
      sizeOf(this.path) >= bytes && (ownChange === 'append' || crcOfRange(this.path, 0, bytes) === crc);
    this.state = this.index.state;
    // A reader must not wait for the cache's lock when there is nothing to take in.
    if (sizeOf(this.path) !== this.state.bytes || !isIntact(this.state)) {
      this.state = this.cache.transaction(() => {
        const known = this.index.state;
        if (isIntact(known)) return this.readOn(known);
        const before = ownChange ? [] : this.index.ids();
        this.index.clear();
        const state = this.readOn({ generation: known.generation + 1, bytes: 0, lines: 0, crc: 0 });
        // A journal that is lost as a whole is reported as a fault.
        if (state.lines > 0) this.noteLostEntries(before);
        return state;
      });
    }
    this.seen = seen;
    for (const listener of this.listeners) listener();
  }

  private get identity(): string {
    return identityOf(statSync(this.path, { throwIfNoEntry: false }));
  }

  /** Leaves a warning if the file lacks entries that it had, other than those on its damaged lines. */
  private noteLostEntries(before: string[]): void {
    const damage = this.cache.table(DamageIndex);
    const present = new Set(this.index.ids());
    const lost = before.filter((id) => !present.has(id)).length - this.index.damage().length;
    if (lost <= 0) return;
    damage.addNotice(
      `${this.path} has lost ${formatCount(lost, 'entry', 'entries')}, as when it is restored from a backup. ` +
        'Make the latest edits, sign-offs and restrictions again.',
    );
  }

  private readOn(known: ReadState): ReadState {
    let { bytes, lines } = known;
    for (const { text, end } of readJournal(this.path, bytes)) {
      bytes = end;
      lines++;
      const entry = parseLine(text);
      if (entry) this.index.add(lines, entry);
      else if (text.trim() !== '') this.index.addDamage({ place: lines, checksum: checksumOf(text) });
    }
    const state = { ...known, bytes, lines, crc: crcOfRange(this.path, known.bytes, bytes, known.crc) };
    this.index.state = state;
    return state;
  }
}

function formatChanges(changes: Change[]): string {
  const stamp = { at: new Date().toISOString(), author: authorName() };
  const lines = changes.map((change, at) =>
    formatLine({ id: randomUUID(), ...stamp, ...change, more: at < changes.length - 1 || undefined }),
  );
  return lines.join('');
}
