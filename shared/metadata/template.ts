import { z } from 'zod';
import { plainLetters } from '../text.ts';
import { baseOf, EXTENT, elementName } from './elements.ts';

/** The schema is strict, or a misspelt `isMandatory` would leave its element optional. */
const templateElement = z.strictObject({
  name: elementName.refine((name) => baseOf(name) !== 'admin', 'Choose another name for this element'),
  label: z.string().min(1).max(100),
  hint: z.string().max(500).optional(),
  /** The form shows a main element even while it is empty. */
  isMain: z.boolean().default(false),
  isMandatory: z.boolean().default(false),
  /** A long element's field has room for paragraphs. */
  isLong: z.boolean().default(false),
  /** A list usually has several values. Where this is not given, the element's name decides. */
  isList: z.boolean().optional(),
  /** The vocabulary is the file name of a pick list, without `.json`. */
  vocabulary: z.string().optional(),
});
export type TemplateElement = z.infer<typeof templateElement>;

export const MAX_ELEMENTS = 200;

/** A file in templates/ says which elements the form shows, and under which labels. */
export const templateFile = z.object({
  name: z.string().min(1).max(100),
  note: z.string().optional(),
  elements: z
    .array(templateElement)
    .min(1)
    .max(MAX_ELEMENTS)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'Name each element only once'),
});
export type TemplateFile = z.infer<typeof templateFile>;

/** A template's ID is the name of its file, without `.json`. */
export const template = templateFile.extend({ id: z.string() });
export type Template = z.infer<typeof template>;

export const MAX_TERMS = 100_000;

const term = z.object({
  /** The label is what goes into the record. */
  label: z.string().min(1).max(1000),
  /** The term is also found by these words, such as a broader term or other names. */
  also: z.string().optional(),
});
export type Term = z.infer<typeof term>;

/** Describes a file in vocabularies/. */
export const vocabularyFile = z.object({ name: z.string().min(1).max(200), terms: z.array(term).max(MAX_TERMS) });
export type Vocabulary = z.infer<typeof vocabularyFile>;

/** Names the template in use. The other choices override its file, until it is next saved from the window. */
export const catalogSettings = z.object({
  template: z.string().default('goddard-core'),
  mandatory: z.record(elementName, z.boolean()).default({}),
  /** An empty string means no pick list. */
  vocabularies: z.record(elementName, z.string()).default({}),
  /** This is the digest of the hand-over that made the choice, if no person here did. */
  handOver: z.string().optional(),
});
export type CatalogSettings = z.infer<typeof catalogSettings>;

export function labelOf({ elements }: Template, element: string): string {
  return elements.find(({ name }) => name === element)?.label ?? element;
}

/** Names a new element after its label, as a refinement of `base`: “Shelf mark” gives `identifier.shelfMark`. */
export function nameForElement(base: string, label: string, taken: string[]): string {
  const words = plainLetters(label).match(/[a-z0-9]+/g) ?? [];
  const inCamelCase = words.map((word, at) => (at === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)));
  const qualifier = inCamelCase.join('').slice(0, 60) || 'own';
  const wanted = qualifier === base ? base : `${base}.${qualifier}`;
  const isTaken = (name: string) => taken.some((other) => other.toLowerCase() === name.toLowerCase());
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${base}.${qualifier}${number}`;
  return name;
}

const USUAL_LISTS = ['subject', 'contributor', 'relation', 'identifier'];

export function holdsList({ elements }: Pick<Template, 'elements'>, element: string): boolean {
  const isUsualList = USUAL_LISTS.includes(baseOf(element)) && !element.endsWith('.code');
  return elements.find(({ name }) => name === element)?.isList ?? isUsualList;
}

/** Tells whether values recur in an element, so that those used before are worth offering. */
export function offersTerms({ name, isLong }: TemplateElement): boolean {
  return !isLong && name !== 'title' && name !== EXTENT;
}

export function mandatoryIn({ elements }: Template): string[] {
  return elements.filter(({ isMandatory }) => isMandatory).map(({ name }) => name);
}
