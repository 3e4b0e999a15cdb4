// A record's elements have Goddard Core names: a Dublin Core element, and perhaps a qualifier after a dot.
import { z } from 'zod';
import { folded } from '../sheet/words.ts';

export const MAX_VALUE_LENGTH = 30_000;
export const MAX_VALUES = 500;

export const elementName = z
  .string()
  .max(100)
  .regex(/^[a-z][a-zA-Z0-9]*(?:\.[a-zA-Z0-9]+)*$/, 'Name an element like subject or subject.instrument')
  .refine((name) => !(name in Object.prototype), 'Choose another name for this element');

export const value = z.object({
  text: z.string().max(MAX_VALUE_LENGTH),
  origin: z.enum(['extracted', 'inherited', 'entered']),
  /** An inherited value came from the higher page at this address, or from the seed's row if there is none. */
  from: z.string().optional(),
});
export type Value = z.infer<typeof value>;

export const elements = z.record(elementName, z.array(value));
export type Elements = z.infer<typeof elements>;

/** Holds the drafted values as they stood when a record was reviewed. An element that is null goes on following the draft. */
export const fixedValues = z.object({
  elements: z.record(elementName, z.array(value).nullable()),
  /** These two tell which version of the object was reviewed. */
  time: z.number(),
  isSignedIn: z.boolean(),
});
export type FixedValues = z.infer<typeof fixedValues>;

/** The mark of a review carries the values that it fixes, so that both are saved, undone and merged as one. */
export const editedValue = value.extend({ fixed: fixedValues.optional() });
export type EditedValue = z.infer<typeof editedValue>;
export type Edits = Record<string, EditedValue[]>;

export const elementTexts = z.record(elementName, z.array(z.string()));
export type ElementTexts = z.infer<typeof elementTexts>;

/** These two are edited, undone and merged like elements, but describe nothing. */
export const REVIEWED = 'admin.reviewed';
export const ACCESS = 'admin.access';

export const DUBLIN_CORE = [
  'title',
  'creator',
  'subject',
  'description',
  'publisher',
  'contributor',
  'date',
  'type',
  'format',
  'identifier',
  'source',
  'language',
  'relation',
  'coverage',
  'rights',
];
export const EXTENT = 'format.extent';

/** Returns the Dublin Core element that this element refines. */
export function baseOf(element: string): string {
  return element.split('.')[0] ?? element;
}

/** Returns the form in which a column's heading is compared with an element's name or label. */
export function foldedHeading(heading: string): string {
  return folded(heading.replace(/^dc[.:]/i, ''));
}

export function textsOf(values: Value[] | null | undefined): string[] {
  return values?.map(({ text }) => text) ?? [];
}

export function plainElements(all: Elements): ElementTexts {
  const texts: ElementTexts = {};
  for (const name in all) texts[name] = textsOf(all[name]);
  return texts;
}

/** Returns the values of an element and of all that refine it. */
export function textsUnder(all: ElementTexts, element: string): string[] {
  const refinement = `${element}.`;
  const names = Object.keys(all).filter((name) => name === element || name.startsWith(refinement));
  return [...new Set(names.flatMap((name) => all[name] ?? []))];
}

/** Returns the creators without their codes, which have a column and a facet of their own. */
export function creatorsIn(all: ElementTexts): string[] {
  return textsUnder({ ...all, 'creator.code': [] }, 'creator');
}

export function areSame(one: string[], other: string[]): boolean {
  return one.length === other.length && one.every((text, at) => text === other[at]);
}

/** Cuts the values down to the number and length that an element can hold. */
export function withinLimit(texts: string[]): string[] {
  return normalizeValues(texts.slice(0, MAX_VALUES).map((text) => text.slice(0, MAX_VALUE_LENGTH)));
}

/** Trims the values, and drops empty and repeated ones. */
export function normalizeValues(texts: string[]): string[] {
  return [...new Set(texts.map((text) => text.replace(/\r\n?/g, '\n').trim()).filter(Boolean))];
}
