// Combines a record's values. Entered values override extracted ones, which override inherited ones.
// Only a site's own row overrides what is extracted, as it describes the site and not just its home page.
import { z } from 'zod';
import type { RecordKind } from '../../shared/api/search.ts';
import type { SeedRow } from '../../shared/api/seeds.ts';
import {
  type Elements,
  type ElementTexts,
  elementName,
  foldedHeading,
  normalizeValues,
  withinLimit,
  type Value,
} from '../../shared/metadata/elements.ts';
import { FIELDS } from '../../shared/sheet/fields.ts';
import { fileNameOf } from './identity.ts';
import type { CatalogRecord } from './tables/records.ts';

/** Describes inheritance.json. */
export const inheritanceRules = z.object({
  inherited: z.array(elementName),
  /** Maps an element to the seed spreadsheet's headings that give it a value. Its own name works as a heading too. */
  seedColumns: z.record(elementName, z.array(z.string())),
});
export type InheritanceRules = z.infer<typeof inheritanceRules>;

const TYPES: Partial<Record<RecordKind, string>> = { site: 'Web site', page: 'Web page', document: 'Document' };
const MEDIA_TYPES: Record<string, string> = { image: 'Image', video: 'Video', audio: 'Sound' };

function mapValues<From, To>(all: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, change(value)]));
}

export function withoutEmpty<Item>(all: Record<string, Item[]>): Record<string, Item[]> {
  return Object.fromEntries(Object.entries(all).filter(([, values]) => values.length > 0));
}

export function valuesOfRow(row: SeedRow, { inherited, seedColumns }: InheritanceRules): Elements {
  const cells = [
    ...Object.values(FIELDS).map((field) => [field.heading, field.read(row)]),
    ...Object.entries(row.extra),
  ];
  const headings = { ...Object.fromEntries(inherited.map((element) => [element, []])), ...seedColumns };
  const entries = Object.entries(headings).map(([element, names]): [string, Value[]] => {
    const wanted = [element, ...names].map(foldedHeading);
    // Archive-It repeats a column for each value, and the copies are told apart by a number.
    const texts = cells.flatMap(([heading = '', text = '']) =>
      wanted.includes(foldedHeading(heading).replace(/\d+$/, '')) ? text : [],
    );
    const split = element.startsWith('subject') ? texts.flatMap((text) => text.split(/[;|\n]/)) : texts;
    return [element, withinLimit(split).map((text) => ({ text, origin: 'inherited' }))];
  });
  return withoutEmpty(Object.fromEntries(entries));
}

/** Returns the values that come from the object's own metadata and from its capture. */
export function extractedValues({ kind, url, mime, draft }: CatalogRecord, better: ElementTexts = {}): Elements {
  const type = MEDIA_TYPES[mime.split('/')[0] ?? ''] ?? TYPES[kind];
  const isOnWeb = /^https?:/.test(url);
  const texts = {
    ...withoutEmpty({
      title: [fileNameOf(url)],
      'type.information': type ? [type] : [],
      'format.medium': mime ? [mime] : [],
    }),
    ...draft.elements,
    ...withoutEmpty(better),
    identifier: normalizeValues([
      isOnWeb ? url : '',
      ...(draft.elements.identifier ?? []),
      ...(better.identifier ?? []),
    ]),
  };
  return mapValues(withoutEmpty(texts), (all) => all.map((text) => ({ text, origin: 'extracted' })));
}

interface Sources {
  extracted: Elements;
  /** These values come from the higher page, or from the seed's row if there is none. */
  fromAbove: Elements;
  /** Only the record of a site has these values, which come from its seed's row. */
  ownRow: Elements;
  /** Reviews from before values were fixed were given to a record in which the home page overrode the row. */
  isRowLast: boolean;
}

function inheritable(all: Elements, { inherited }: InheritanceRules): Elements {
  return Object.fromEntries(Object.entries(all).filter(([name]) => inherited.includes(name)));
}

/** Returns the values that a record has while nobody has edited or reviewed it. */
export function draftedValues({ extracted, fromAbove, ownRow, isRowLast }: Sources, rules: InheritanceRules): Elements {
  const drafted = { ...inheritable(fromAbove, rules), ...extracted, ...ownRow, ...(isRowLast && extracted) };
  // The row's title names the site. The page's own is often just “Home”.
  if (ownRow.title && ownRow.title[0]?.text !== extracted.title?.[0]?.text) {
    drafted['title.alternate'] = [...(extracted.title ?? []), ...(extracted['title.alternate'] ?? [])];
    drafted.title = ownRow.title;
  }
  return drafted;
}

/** Returns what the records below the page at `url` inherit of its values. */
export function handedDownFrom(url: string, all: Elements, rules: InheritanceRules): Elements {
  return mapValues(withoutEmpty(inheritable(all, rules)), (values) =>
    values.map(
      (value): Value => (value.origin === 'inherited' ? value : { text: value.text, origin: 'inherited', from: url }),
    ),
  );
}
