// Puts a record's values together: entered before extracted, and extracted before inherited.
import { z } from 'zod';
import type { RecordKind } from '../../shared/api/search.ts';
import type { SeedRow } from '../../shared/api/seeds.ts';
import {
  type Elements,
  type ElementTexts,
  elementName,
  foldedHeading,
  tidied,
  withinLimit,
  type Value,
} from '../../shared/metadata/elements.ts';
import { FIELDS } from '../../shared/sheet/fields.ts';
import { fileNameOf } from './identity.ts';
import type { CatalogRecord } from './tables/records.ts';

/** The shape of inheritance.json. */
export const inheritanceRules = z.object({
  inherited: z.array(elementName),
  /** For an element, the headings in the seed spreadsheet that give it a value. So does its own name. */
  seedColumns: z.record(elementName, z.array(z.string())),
});
export type InheritanceRules = z.infer<typeof inheritanceRules>;

const TYPES: Partial<Record<RecordKind, string>> = { site: 'Web site', page: 'Web page', document: 'Document' };
const MEDIA_TYPES: Record<string, string> = { image: 'Image', video: 'Video', audio: 'Sound' };

function mapValues<From, To>(all: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, change(value)]));
}

function filled<Item>(all: Record<string, Item[]>): Record<string, Item[]> {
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
  return filled(Object.fromEntries(entries));
}

/** What the object says of itself, and what is plain from its capture. */
export function extractedValues({ kind, url, mime, draft }: CatalogRecord, better: ElementTexts = {}): Elements {
  const type = MEDIA_TYPES[mime.split('/')[0] ?? ''] ?? TYPES[kind];
  const isOnWeb = /^https?:/.test(url);
  const texts = {
    ...filled({
      title: [fileNameOf(url)],
      'type.information': type ? [type] : [],
      'format.medium': mime ? [mime] : [],
    }),
    ...draft.elements,
    ...filled(better),
    identifier: tidied([isOnWeb ? url : '', ...(draft.elements.identifier ?? []), ...(better.identifier ?? [])]),
  };
  return mapValues(filled(texts), (all) => all.map((text) => ({ text, origin: 'extracted' })));
}

interface Sources {
  extracted: Elements;
  /** From the higher page, or from the seed's row where there is none. */
  fromAbove: Elements;
  /** The seed's row, for the record of its site. */
  ownRow: Elements;
  /** An empty list is an element whose values a person has removed. */
  edits: Elements;
}

export function combine(
  url: string,
  { extracted, fromAbove, ownRow, edits }: Sources,
  { inherited }: InheritanceRules,
) {
  const passing = (all: Elements) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => inherited.includes(name)));
  const drafted: Elements = { ...passing(fromAbove), ...ownRow, ...extracted };
  // The row's title names the site. The page's own is often just “Home”.
  if (ownRow.title && ownRow.title[0]?.text !== extracted.title?.[0]?.text) {
    drafted['title.alternate'] = [...(extracted.title ?? []), ...(extracted['title.alternate'] ?? [])];
    drafted.title = ownRow.title;
  }
  // What the archivist wrote for the whole site goes down before what its home page says.
  const handedDown = mapValues(filled(passing({ ...drafted, ...ownRow, ...edits })), (values) =>
    values.map(
      (value): Value => (value.origin === 'inherited' ? value : { text: value.text, origin: 'inherited', from: url }),
    ),
  );
  return { drafted, elements: filled({ ...drafted, ...edits }), handedDown };
}
