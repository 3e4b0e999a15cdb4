// The second stage: from a draft to the record as it is shown and searched.
import type { FacetName } from '../../shared/api/search.ts';
import { FOREVER } from '../../shared/metadata/access.ts';
import {
  ACCESS,
  creatorsIn,
  type Elements,
  type ElementTexts,
  plainElements,
  REVIEWED,
  textsUnder,
} from '../../shared/metadata/elements.ts';
import type { Database } from '../archive/database.ts';
import type { Indexed, SearchIndex } from '../search/search-index.ts';
import type { Access } from './access.ts';
import { higherPageOf, PagesAbove } from './hierarchy.ts';
import { combine, extractedValues, type InheritanceRules, valuesOfRow } from './inheritance.ts';
import type { JournalMirror } from './journal-mirror.ts';
import type { CatalogRecord, Records, Settled } from './records.ts';
import type { Register } from './register.ts';

/** The window waits while the engine works. */
const SLICE = { ms: 30, characters: 400_000 };

/** What another feature knows of a record: the collection that it belongs to, and better values than the draft's. */
export interface Classification {
  collection: string | null;
  elements: ElementTexts;
}

interface Parts {
  cache: Database;
  records: Records;
  mirror: JournalMirror;
  register: Register;
  index: SearchIndex;
  access: Access;
  rules: () => InheritanceRules;
}

function facetsOf(
  { mime, seed, time, collection }: CatalogRecord,
  elements: ElementTexts,
): Record<FacetName, string[]> {
  const dates = [...(elements['date.created'] ?? []), ...textsUnder(elements, 'date'), new Date(time).toISOString()];
  const listed = (value: string | null | undefined) => (value ? [value] : []);
  return {
    subject: textsUnder(elements, 'subject'),
    creator: creatorsIn(elements),
    code: elements['creator.code'] ?? [],
    format: listed(mime),
    year: listed(dates.join(' ').match(/\b[12]\d{3}/)?.[0]),
    seed: listed(seed),
    collection: listed(collection),
  };
}

export class RecordIndexer {
  constructor(private readonly parts: Parts) {}

  /** Takes some from the end of `first`, or else of all that are waiting. */
  settleSome(first?: number[]): void {
    const { cache, index, records } = this.parts;
    const next = () =>
      first ? first.pop() : cache.get<{ number: number }>('SELECT number FROM unsettled ORDER BY rank')?.number;
    const deadline = performance.now() + SLICE.ms;
    cache.transaction(() => {
      const settled = new Map<number, Indexed>();
      const above = new PagesAbove(records);
      let characters = 0;
      do {
        const number = next();
        if (number === undefined) break;
        const record = cache.run('DELETE FROM unsettled WHERE number = ?', number) > 0 && this.settle(number, above);
        if (!record) continue;
        settled.set(number, record);
        characters += record.text.length;
      } while (characters < SLICE.characters && performance.now() < deadline);
      records.addElementNames(new Set([...settled.values()].flatMap(({ elements }) => Object.keys(elements))));
      index.put([...settled.values()]);
    });
  }

  classify(id: string, classification: Classification | null): void {
    const { cache, records } = this.parts;
    if (JSON.stringify(classification) === JSON.stringify(this.classOf(id))) return;
    if (classification) cache.run('INSERT OR REPLACE INTO classes VALUES (?, ?)', id, JSON.stringify(classification));
    else cache.run('DELETE FROM classes WHERE id = ?', id);
    records.unsettle('id = ?', id);
  }

  /** All that goes into a record's values, as things stand now. */
  valuesOf(record: CatalogRecord, above = new PagesAbove(this.parts.records)) {
    const { mirror } = this.parts;
    const rules = this.parts.rules();
    const { [REVIEWED]: reviewed, [ACCESS]: _access, ...edits } = mirror.editsOf(record.id);
    const parent = higherPageOf(above, record);
    const ofRow = (): Elements => {
      const row = mirror.seedRow(record.seed);
      return row ? valuesOfRow(row, rules) : {};
    };
    const received = mirror.received(record.id);
    // A hand-over may lack the higher page, and what was seen while signed in stays with the signed-in.
    const giver = parent && parent.isSignedIn <= record.isSignedIn ? parent : undefined;
    const fromAbove = received && received.parent !== giver?.id ? received.inherited : (giver?.handedDown ?? ofRow());
    const classification = this.classOf(record.id);
    const extracted = extractedValues(record, classification?.elements);
    const ownRow = record.kind === 'site' ? ofRow() : {};
    return {
      ...combine(record.url, { extracted, fromAbove, ownRow, edits }, rules),
      fromAbove,
      parent,
      isReviewed: Boolean(reviewed?.length),
      collection: classification?.collection ?? null,
    };
  }

  private classOf(id: string): Classification | null {
    return JSON.parse(
      this.parts.cache.get<{ class: string }>('SELECT class FROM classes WHERE id = ?', id)?.class ?? 'null',
    );
  }

  private settle(number: number, above: PagesAbove): Indexed | undefined {
    const { records, register, access } = this.parts;
    const before = records.byNumber(number);
    if (!before) return undefined;
    const { elements, handedDown, isReviewed, collection, parent: higher } = this.valuesOf(before, above);
    const parent = higher?.number ?? null;
    const closedUntil = before.isSignedIn ? FOREVER : access.closedUntil({ ...before, parent });
    const settled: Settled = { elements, isReviewed, collection, closedUntil };
    records.settle(number, parent, settled, handedDown);
    above.forget(before.key);
    if (closedUntil !== before.closedUntil || JSON.stringify(handedDown) !== JSON.stringify(before.handedDown))
      records.unsettle('parent = ?', number);

    const record = { ...before, ...settled };
    const texts = plainElements(elements);
    register.markChanged(number);
    return { ...record, elements: texts, facets: facetsOf(record, texts), text: records.textOf(number) };
  }
}
