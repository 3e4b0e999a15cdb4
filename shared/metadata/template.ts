import { z } from 'zod';
import { elementName } from './elements.ts';

const templateElement = z.object({
  name: elementName,
  label: z.string().min(1).max(100),
  hint: z.string().max(500).optional(),
  /** The form shows a main element even while it is empty. */
  isMain: z.boolean().default(false),
  isMandatory: z.boolean().default(false),
  /** A long element's field has room for paragraphs. */
  isLong: z.boolean().default(false),
  /** The vocabulary is the file name of a pick list, without `.json`. */
  vocabulary: z.string().optional(),
});
export type TemplateElement = z.infer<typeof templateElement>;

/** A file in templates/ says which elements the form shows, and under which labels. */
export const templateFile = z.object({
  name: z.string().min(1).max(100),
  note: z.string().optional(),
  elements: z.array(templateElement).min(1).max(200),
});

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

/** Holds the catalogers' choices in the window, which override the template's file. */
export const catalogSettings = z.object({
  template: z.string().default('goddard-core'),
  mandatory: z.record(elementName, z.boolean()).default({}),
  /** An empty string means no pick list. */
  vocabularies: z.record(elementName, z.string()).default({}),
});
export type CatalogSettings = z.infer<typeof catalogSettings>;

export function labelOf({ elements }: Template, element: string): string {
  return elements.find(({ name }) => name === element)?.label ?? element;
}

export function mandatoryIn({ elements }: Template): string[] {
  return elements.filter(({ isMandatory }) => isMandatory).map(({ name }) => name);
}
