// The second stage turns a draft into the record as it is shown and searched.
import type { FacetName } from '../../shared/api/search.ts';
import { FOREVER } from '../../shared/metadata/access.ts';
import {
  ACCESS,
  creatorsIn,
  type Edits,
  type Elements,
  type ElementTexts,
  EXTENT,
  plainElements,
  REVIEWED,
  textsUnder,
  type Value,
} from '../../shared/metadata/elements.ts';
import type { Indexed, SearchIndex } from '../search/tables/search-index.ts';
import type { TextIndex } from '../search/tables/text-index.ts';
import type { VersionText } from '../search/terms.ts';
import type { Access } from './access/access.ts';
import { asFixed, permittedEdits, permittedValues, suggestionsFrom } from './fixed-values.ts';
import { higherPageOf, PagesAbove } from './hierarchy.ts';
import {
  draftedValues,
  extractedValues,
  handedDownFrom,
  type InheritanceRules,
  valuesOfRow,
  withoutEmpty,
} from './inheritance.ts';
import type { JournalMirror } from './journal-mirror.ts';
import type { Lister } from './lister.ts';
import type { CatalogRecord, Classification, EffectiveValues, Records } from './tables/records.ts';
import type { Cache } from '../archive/cache/cache.ts';
import type { IndexQueue } from './tables/index-queue.ts';
import type { Registrations } from './tables/registrations.ts';

/** The window waits while the engine works. */
const SLICE = { ms: 30, characters: 400_000 };

interface Parts {
  cache: Cache;
  queue: IndexQueue;
  records: Records;
  mirror: JournalMirror;
  registrations: Registrations;
  index: SearchIndex;
  texts: TextIndex;
  lister: Lister;
  access: Access;
  rules: () => InheritanceRules;
  extentOfSite: (home: string) => string;
}

/** Stands in for what the cache holds, to work values out ahead of the index or of a change. */
export interface Assumed {
  edits: Edits;
  handedDownBy(parent: CatalogRecord): Elements;
}

function facetsOf(
  { mime, seed, time, collections }: CatalogRecord,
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
    collection: collections,
  };
}

export class RecordIndexer {
  constructor(private readonly parts: Parts) {}

  /** Indexes some records from the end of `first`, or else of all that are waiting, and returns how many. */
  indexSome(first?: number[]): number {
    const { cache, index, texts, records, queue } = this.parts;
    const deadline = performance.now() + SLICE.ms;
    return cache.transaction(() => {
      const done = new Map<number, Indexed>();
      const above = new PagesAbove(records);
      const newTexts = new Map<number, VersionText>();
      let characters = 0;
      do {
        const number = first ? first.pop() : queue.first();
        if (number === undefined) break;
        const record = queue.remove(number) && this.update(number, above, newTexts);
        if (!record) continue;
        done.set(number, record);
        characters += [...new Set(record.listing.texts)].reduce(
          (sum, id) => sum + (newTexts.get(id)?.own.length ?? 0),
          0,
        );
      } while (characters < SLICE.characters && performance.now() < deadline);
      records.addElementNames(new Set([...done.values()].flatMap(({ elements }) => Object.keys(elements))));
      index.put([...done.values()]);
      texts.index(newTexts);
      return done.size;
    });
  }

  classify(id: string, classification: Classification | null): void {
    const { records, queue } = this.parts;
    if (JSON.stringify(classification) === JSON.stringify(records.classOf(id))) return;
    records.setClass(id, classification);
    queue.add(id);
  }

  /** Returns all that goes into a record's values, as things stand now. */
  valuesOf(record: CatalogRecord, above = new PagesAbove(this.parts.records), assumed?: Assumed) {
    const { mirror, access } = this.parts;
    const rules = this.parts.rules();
    const { [REVIEWED]: marks, [ACCESS]: ownAccess, ...entered } = assumed?.edits ?? mirror.editsOf(record.id);
    const edits = permittedEdits(access, record, entered);
    const mark = marks?.[0];
    const isUnfixed = mark !== undefined && !mark.fixed;
    const fixed = mark?.fixed && permittedValues(access, record, mark.fixed);
    const { parent, isHeir, collections, ...sources } = this.sourcesOf(record, above, assumed);
    const { fromAbove, ownRow, extracted } = sources;
    const latest = draftedValues({ ...sources, isRowLast: isUnfixed }, rules);
    const drafted = fixed ? asFixed(fixed, latest) : latest;
    const elements = withoutEmpty<Value>({ ...drafted, ...edits });
    const isTakenDown = access.isTakenDown(record);
    const isOwn = (name: string) => !isHeir || fixed !== undefined || name in extracted || name in edits;
    return {
      /** The record would have these values if it were neither edited nor reviewed. */
      latest,
      /** It has these values where nobody has edited it. */
      drafted,
      elements,
      suggestions: fixed ? suggestionsFrom(latest, drafted, elements) : {},
      // The pages below one that is taken down stay open, and so must not get its author or subjects.
      handedDown: isTakenDown ? fromAbove : handedDownFrom(record.url, { ...drafted, ...ownRow, ...edits }, rules),
      ownElements: [...rules.inherited.filter(isOwn), ...(ownAccess ? [ACCESS] : [])],
      fromAbove,
      parent,
      isReviewed: isUnfixed || fixed !== undefined,
      collections,
    };
  }

  private sourcesOf(record: CatalogRecord, above: PagesAbove, assumed: Assumed | undefined) {
    const { mirror, records, rules, extentOfSite } = this.parts;
    const isSite = record.kind === 'site';
    const parent = higherPageOf(above, record);
    const ofRow = (): Elements => {
      const row = mirror.seedRow(record.seed);
      return row ? valuesOfRow(row, rules()) : {};
    };
    const received = mirror.received(record.id);
    // A hand-over may lack the higher page, and what was seen while signed in stays with the signed-in.
    const giver = parent && parent.isSignedIn <= record.isSignedIn ? parent : undefined;
    const asReceived = received && received.parent !== giver?.id ? received.inherited : undefined;
    const fromGiver = () => giver && (assumed?.handedDownBy(giver) ?? giver.handedDown);
    const classification = records.classOf(record.id);
    const better = { ...(classification?.elements ?? received?.classified) };
    if (isSite) better[EXTENT] = [extentOfSite(record.url)];
    const ofSeeds = record.seeds.flatMap((seed) => mirror.collectionsOf(seed));
    return {
      parent,
      isHeir: giver !== undefined && !asReceived,
      fromAbove: asReceived ?? fromGiver() ?? ofRow(),
      extracted: extractedValues(record, better),
      ownRow: isSite ? ofRow() : {},
      collections: [...new Set([...ofSeeds, classification?.collection ?? []].flat())].sort(),
    };
  }

  private update(number: number, above: PagesAbove, newTexts: Map<number, VersionText>): Indexed | undefined {
    const { records, registrations, access, queue } = this.parts;
    const before = records.byNumber(number);
    if (!before) return undefined;
    const { handedDown, parent: higher, suggestions, ...values } = this.valuesOf(before, above);
    const { elements, isReviewed, collections, ownElements } = values;
    const parent = higher?.number ?? null;
    const closedUntil = before.isSignedIn ? FOREVER : access.closedUntil({ ...before, parent });
    const effective: EffectiveValues = { elements, isReviewed, collections, closedUntil, ownElements };
    records.setEffective(number, parent, effective, handedDown);
    // The size of a page differs at nearly every capture, which is no reason to look at its record again.
    if (isReviewed || before.isReviewed)
      records.setSuggested(
        number,
        Object.keys(suggestions).some((name) => name !== EXTENT),
      );
    above.forget(before.key);
    if (closedUntil !== before.closedUntil || JSON.stringify(handedDown) !== JSON.stringify(before.handedDown))
      queue.addChildrenOf(number);

    const record = { ...before, ...effective };
    const texts = plainElements(elements);
    registrations.markChanged(number);
    const listing = this.parts.lister.listingOf(record, newTexts);
    return { ...record, elements: texts, facets: facetsOf(record, texts), listing };
  }
}
