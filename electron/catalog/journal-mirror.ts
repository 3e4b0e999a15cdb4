// Keeps what the journal says of records and seeds in the cache, and queues the records that an entry affects.
import { z } from 'zod';
import { collection } from '../../shared/api/collections.ts';
import { type SeedRow, seedRow } from '../../shared/api/seeds.ts';
import { closedUntil } from '../../shared/metadata/access.ts';
import {
  ACCESS,
  type EditedValue,
  type Edits,
  editedValue,
  elements,
  elementTexts,
} from '../../shared/metadata/elements.ts';
import { catalogSettings } from '../../shared/metadata/template.ts';
import { ownSettings } from '../../shared/api/settings.ts';
import type { Archive } from '../archive/archive.ts';
import type { Feed, Journal, PlacedEntry } from '../archive/journal/journal.ts';
import { collectionsOf } from '../../shared/sheet/collections.ts';
import type { AccessChanges } from './access/access-changes.ts';
import { TAKEDOWN_KINDS } from './access/takedowns.ts';
import { SeedRules } from './seed-rules.ts';
import type { IndexQueue } from './tables/index-queue.ts';
import type { JournalState } from './tables/journal-state.ts';

/** An `element` entry has this value. Null gives the element back to the draft. */
export const editedValues = z.array(editedValue).nullable();

/** A `received` entry tells how a record stood in the archive that handed it over. */
export const receivedRecord = z.object({
  number: z.int().min(1).max(1e8),
  parent: z.string().nullable(),
  inherited: elements,
  access: z.string().max(100),
  /** These values were better than its draft there, as those of an e-print are. */
  classified: elementTexts.optional(),
  /** It was not chosen, and only came along with a page that was. */
  isAlong: z.boolean().optional(),
  /** A stand-in replaces the capture of a record that has none. */
  standIn: z
    .object({
      key: z.string(),
      kind: z.enum(['leftOut', 'harvested']),
      url: z.string(),
      mime: z.string(),
      time: z.number().min(0).max(1e14),
      seed: z.string(),
      draft: z.object({
        elements: elementTexts,
        technical: z.record(z.string(), z.string()),
        thin: z.string().optional(),
      }),
    })
    .optional(),
});
export type ReceivedRecord = z.infer<typeof receivedRecord>;

export interface HistoryEntry {
  id: string;
  at: string;
  author: string;
  step: string | null;
  record: string;
  element: string;
  value: EditedValue[] | null;
  replaced: EditedValue[] | null;
}

interface Dependencies {
  archive: Archive;
  state: JournalState;
  queue: IndexQueue;
  accessChanges: AccessChanges;
}

/** The key of an `element` entry is the record's ID and the element. */
export function fieldOf(key: string): { record: string; element: string } {
  const [record = '', element = ''] = key.split(' ');
  return { record, element };
}

export class JournalMirror {
  private readonly journal: Journal;
  private readonly state: JournalState;
  private readonly seedRules: SeedRules;
  private readonly feed: Feed;

  constructor(private readonly dependencies: Dependencies) {
    const { archive, state, queue, accessChanges } = dependencies;
    this.journal = archive.journal;
    this.state = state;
    this.seedRules = new SeedRules(dependencies);
    this.feed = archive.journal.feed({
      name: 'catalog',
      kinds: ['element', 'seed', 'collection', 'defaults', 'catalog', 'received', ...TAKEDOWN_KINDS],
      reset() {
        state.clear();
        queue.addAll();
      },
      apply: (entry) => this.apply(entry),
      finish: () => accessChanges.queueRecords(),
    });
  }

  get isBehind(): boolean {
    return this.feed.isBehind;
  }

  follow(): void {
    this.feed.deliver();
  }

  editsOf(record: string): Edits {
    return this.state.editsOf(record);
  }

  unfixedReviews(): string[] {
    return this.state.unfixedReviews();
  }

  /** Returns the changes to a record, the oldest first. */
  historyOf(record: string): HistoryEntry[] {
    return this.asHistory(this.journal.entries.withKeyPrefix('element', `${record} `));
  }

  changesIn(step: string): HistoryEntry[] {
    return this.asHistory(this.journal.entries.ofStep(step).filter(({ kind }) => kind === 'element'));
  }

  /** Returns values that people have typed into an element. */
  entered(element: string, limit: number): string[] {
    return this.state.entered(element, limit);
  }

  /** A row that was removed from the spreadsheet still speaks for its captures. */
  seedRow(url: string): SeedRow | undefined {
    const row = this.state.seedRow(url)?.row;
    return row && { ...row, settings: {} };
  }

  collectionsOf(seed: string): string[] {
    const kept = this.state.seedRow(seed);
    return kept && !kept.isRemoved ? collectionsOf(kept.row) : [];
  }

  received(record: string): ReceivedRecord | undefined {
    return JSON.parse(this.state.received(record)?.value ?? 'null') ?? undefined;
  }

  /** These include the records that this archive had drafted for itself, whose entry is null. */
  handedOverIds(): Set<string> {
    return new Set(this.state.receivedIds());
  }

  editedIds(afterPlace = 0): string[] {
    return [...new Set(this.journal.entries.keysAfter('element', afterPlace).map((key) => fieldOf(key).record))];
  }

  private asHistory(entries: PlacedEntry[]): HistoryEntry[] {
    const byId = new Map<string, HistoryEntry>();
    for (const entry of entries) {
      const { id, at, author, step = null, key } = entry;
      const value = this.journal.read(entry, editedValues);
      const replaced = this.journal.read(entry, editedValues, entry.replaced) ?? null;
      // An entry of a merge that was undone comes again, in another step, when the merge is repeated.
      if (value !== undefined && !byId.has(`${id} ${step}`))
        byId.set(`${id} ${step}`, { id, at, author, step, ...fieldOf(key), value, replaced });
    }
    return [...byId.values()];
  }

  private apply(entry: PlacedEntry): void {
    if (entry.kind === 'element') this.applyEdit(entry);
    else if (entry.kind === 'seed') this.applySeed(entry);
    else if (entry.kind === 'collection') this.applyCollection(entry);
    else if (entry.kind === 'defaults') this.applyDefaults(entry);
    else if (entry.kind === 'received') this.applyReceived(entry);
    else if (TAKEDOWN_KINDS.includes(entry.kind)) this.dependencies.accessChanges.ofCase(entry.key);
    else {
      const settings = this.journal.read(entry, catalogSettings);
      if (settings) this.state.set('settings', JSON.stringify(settings));
    }
  }

  private applyReceived(entry: PlacedEntry): void {
    const { archive, queue, accessChanges } = this.dependencies;
    const received = this.journal.read(entry, receivedRecord.nullable());
    if (received === undefined) return;
    const until = closedUntil(received?.access ?? '');
    if (until !== (this.state.received(entry.key)?.closedUntil ?? 0)) accessChanges.ofRecord(entry.key);
    this.state.putReceived(entry.key, JSON.stringify(received), until);
    const standIn = received?.standIn;
    if (standIn) archive.changes.add(standIn.kind === 'leftOut' ? standIn.url : standIn.key);
    queue.add(entry.key);
  }

  private applyEdit(entry: PlacedEntry): void {
    const { record, element } = fieldOf(entry.key);
    const values = this.journal.read(entry, editedValues);
    if (values === undefined) return;
    this.state.setEdit(record, element, values);
    this.dependencies.queue.add(record);
    if (element === ACCESS) this.dependencies.accessChanges.ofRecord(record);
  }

  private applySeed(entry: PlacedEntry): void {
    const given = this.journal.read(entry, seedRow.nullable());
    if (given !== undefined) this.seedRules.putRow(given?.url ?? entry.key, given, entry.place);
  }

  private applyCollection(entry: PlacedEntry): void {
    const given = this.journal.read(entry, collection.nullable());
    if (given !== undefined) this.seedRules.putCollection(entry.key, given, entry.place);
  }

  private applyDefaults(entry: PlacedEntry): void {
    const { scope, rules } = this.journal.read(entry, ownSettings) ?? {};
    const defaults = JSON.stringify({ scope, rules });
    if (defaults === (this.state.get('defaults') ?? '{}')) return;
    this.state.set('defaults', defaults);
    this.dependencies.accessChanges.ofAllScopes();
  }
}
