import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { type PageNote, pageNote } from '../../../shared/api/quality.ts';
import { type SignOff, signOff } from '../../../shared/api/sign-off.ts';
import type { Feed, Journal } from '../../archive/journal/journal.ts';
import { upgradeKnownGapKey } from '../../crawl/folder/format1.ts';
import { keyOfSeedCrawl } from '../../crawl/holdings/withdrawals.ts';

/** A gap is known for as long as it does not grow. */
const knownGap = z.object({ title: z.string(), count: z.int() });

type Gap = z.infer<typeof knownGap> & { id: string };

export const NO_NOTE: PageNote = { isFlagged: false, note: '' };

export function keyOfPageNote({ crawl, url }: { crawl: string | null; url: string }): string {
  return `${crawl} ${url}`;
}

function setOrDelete<Value>(map: Map<string, Value>, key: string, value: Value | null | undefined): void {
  if (value) map.set(key, value);
  else map.delete(key);
}

/** Holds the journal's sign-offs, its notes on pages, and the findings that people have marked as known. */
export class Reviews {
  private readonly signOffs = new Map<string, SignOff>();
  private readonly knownGaps = new Map<string, z.infer<typeof knownGap>>();
  private readonly notes = new Map<string, PageNote>();
  private readonly feed: Feed;

  constructor(private readonly journal: Journal) {
    this.feed = journal.feed({
      kinds: ['signOff', 'knownGap', 'pageNote'],
      reset: () => {
        this.signOffs.clear();
        this.knownGaps.clear();
        this.notes.clear();
      },
      apply: (entry) => {
        if (entry.kind === 'signOff') setOrDelete(this.signOffs, entry.key, journal.read(entry, signOff.nullable()));
        else if (entry.kind === 'pageNote')
          setOrDelete(this.notes, entry.key, journal.read(entry, pageNote.nullable()));
        // An archive that is only read still has the keys of format 1.
        else setOrDelete(this.knownGaps, upgradeKnownGapKey(entry.key), journal.read(entry, knownGap.nullable()));
      },
    });
  }

  signOffOf(crawl: string, seed: string): SignOff | undefined {
    this.feed.deliver();
    return this.signOffs.get(keyOfSeedCrawl({ crawl, seed }));
  }

  /** Returns the sign-offs that stand, the earliest first. */
  all(): SignOff[] {
    this.feed.deliver();
    return [...this.signOffs.values()].sort((one, other) => one.at.localeCompare(other.at));
  }

  isKnown(capture: string, { id, count }: Gap): boolean {
    return count <= (this.knownGap(`${capture} ${id}`)?.count ?? -1);
  }

  /** Saves sign-offs. A null takes a seed's sign-off back. */
  sign(capture: string, bySeed: Map<string, SignOff | null>): void {
    const changes = Array.from(bySeed, ([seed, value]) => {
      const key = keyOfSeedCrawl({ crawl: capture, seed });
      return { kind: 'signOff', key, value, replaced: this.signOffOf(capture, seed) ?? null };
    });
    this.journal.append(changes);
  }

  setKnown(capture: string, { id, title, count }: Gap, isKnown: boolean): void {
    const key = `${capture} ${id}`;
    const replaced = this.knownGap(key) ?? null;
    this.journal.append([{ kind: 'knownGap', key, value: isKnown ? { title, count } : null, replaced }]);
  }

  /** Returns the notes on a crawl's pages, by their addresses. */
  notesOf(crawl: string): Map<string, PageNote> {
    this.feed.deliver();
    const start = keyOfPageNote({ crawl, url: '' });
    const own = [...this.notes].filter(([key]) => key.startsWith(start));
    return new Map(own.map(([key, note]) => [key.slice(start.length), note]));
  }

  setNote(crawl: string, url: string, { isFlagged, note }: PageNote): void {
    const replaced = this.notesOf(crawl).get(url) ?? null;
    const value = isFlagged || note ? { isFlagged, note } : null;
    if (isDeepStrictEqual(value, replaced)) return;
    this.journal.append([{ kind: 'pageNote', key: keyOfPageNote({ crawl, url }), value, replaced }]);
  }

  private knownGap(key: string): z.infer<typeof knownGap> | undefined {
    this.feed.deliver();
    return this.knownGaps.get(key);
  }
}
