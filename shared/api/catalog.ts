import { z } from 'zod';
import { bulkChange } from '../metadata/bulk.ts';
import { elementName, elements, elementTexts, MAX_VALUE_LENGTH, MAX_VALUES } from '../metadata/elements.ts';
import { catalogSettings, template, templateFile, vocabularyFile } from '../metadata/template.ts';
import { upload } from './files.ts';
import { method } from './method.ts';
import { recordQuery, viewable } from './search.ts';

const id = z.string().max(64);
const texts = z.array(z.string().max(MAX_VALUE_LENGTH)).max(MAX_VALUES);

const pastChange = z.object({
  id: z.string(),
  at: z.string(),
  author: z.string(),
  element: z.string(),
  /** Null stands for the drafted values. */
  before: z.array(z.string()).nullable(),
  after: z.array(z.string()).nullable(),
  /** The change settled a conflict with a colleague's. */
  isChoice: z.boolean(),
});

const fullRecord = viewable.extend({
  number: z.int(),
  elements,
  /** A person has changed these elements, so a recapture leaves them alone. */
  edited: z.array(z.string()),
  /** An element has these values when it is given back to the draft. */
  drafted: elementTexts,
  isReviewed: z.boolean(),
  /** These values have been drafted since the review, and are not in the record. An empty list suggests removal. */
  suggestions: elements,
  /** `own` is what was set on this record, and may be empty. `effective` is the access that applies. */
  access: z.object({ own: z.string(), effective: z.string(), isSignedIn: z.boolean(), isTakenDown: z.boolean() }),
  seed: z.string(),
  /** Lists the non-empty cells of the seed's row. */
  seedRow: z.array(z.object({ heading: z.string(), text: z.string() })),
  technical: z.record(z.string(), z.string()),
  thin: z.string().optional(),
  /** The captures and the history both list the latest first. */
  captures: z.array(z.object({ url: z.string(), timestamp: z.string(), size: z.number(), isChanged: z.boolean() })),
  history: z.array(pastChange),
});
export type FullRecord = z.infer<typeof fullRecord>;

/** `step` identifies the edit for undo, and is null if nothing changed. */
const edited = z.object({ step: z.string().nullable(), records: z.int() });
export type Edited = z.infer<typeof edited>;

/** Counts the records that change themselves, and the `heirs` that change only by what they inherit from those. */
const reach = z.object({ records: z.int(), heirs: z.int() });
export type Reach = z.infer<typeof reach>;

const example = z.object({
  number: z.int(),
  title: z.string(),
  element: z.string(),
  before: z.array(z.string()),
  after: z.array(z.string()),
  /** The element is set by a person afterwards, and not given back to the draft. */
  isEntered: z.boolean(),
});

/** Each note tells of something that is passed over. */
const preview = reach.extend({ chosen: z.int(), examples: z.array(example), notes: z.array(z.string()) });
export type Preview = z.infer<typeof preview>;

const applied = preview.extend(edited.shape);
export type Applied = z.infer<typeof applied>;

const siteGroup = z.object({
  seed: z.string(),
  title: z.string(),
  /** This is the site's own record, if that is listed. */
  site: z.int().nullable(),
  /** These are the site's other listed records. */
  numbers: z.array(z.int()),
});
export type SiteGroup = z.infer<typeof siteGroup>;

const listQuery = z.object({
  query: recordQuery,
  hasSuggestions: z.boolean().default(false),
  scope: z.object({ collection: z.string().nullable(), site: z.string().nullable() }).optional(),
  /** These records are listed even if they do not match. */
  kept: z.array(z.int()).default([]),
});
export type ListQuery = z.infer<typeof listQuery>;

const recordList = z.object({
  groups: z.array(siteGroup),
  /** These are listed only because they were kept. */
  unmatched: z.array(z.int()),
  suggested: z.array(z.int()),
});
export type RecordList = z.infer<typeof recordList>;

/** Only the archive's own files can be changed or removed. */
const dataFile = z.object({ id: z.string(), name: z.string(), isOwn: z.boolean() });
const terms = vocabularyFile.shape.terms;

const setup = z.object({
  /** The template is the one in use, with the settings applied. */
  template,
  /** This says why the chosen template cannot be used. Another then stands in, and nothing can be reviewed. */
  fault: z.string().optional(),
  settings: catalogSettings,
  templates: z.array(dataFile),
  /** These are the elements of all templates. One that is added again under its name finds its values. */
  elements: z.array(template.shape.elements.element),
  vocabularies: z.array(dataFile.extend({ terms: z.int() })),
  /** Each problem names a data file that cannot be used. */
  problems: z.array(z.string()),
});
export type CatalogSetup = z.infer<typeof setup>;

const bulk = z.object({ numbers: z.array(z.int()).max(200_000), change: bulkChange });

export const catalogMethods = {
  'catalog.record': method(z.union([z.object({ id }), z.object({ number: z.int() })]), fullRecord),
  /** Leaves out a number that has no record. */
  'catalog.records': method(z.object({ numbers: z.array(z.int()).max(200) }), z.array(fullRecord)),
  /** Lists the matching records under their sites. */
  'catalog.list': method(listQuery, recordList),
  'catalog.numberAt': method(z.object({ url: z.string() }), z.int().nullable()),
  /** Null restores an element's drafted values. */
  'catalog.edit': method(
    z.object({ id, values: z.record(elementName, texts.nullable()) }),
    edited.extend({ record: fullRecord }),
  ),
  /** Takes the suggestions for these elements into a reviewed record, or else keeps the values that it has. */
  'catalog.answerSuggestions': method(z.object({ id, elements: z.array(elementName), isTaken: z.boolean() }), edited),
  'catalog.previewBulk': method(bulk, preview),
  'catalog.applyBulk': method(bulk, applied),
  /** `kept` counts the fields that have been changed again since, and stay as they are. */
  'catalog.undo': method(z.object({ step: z.string() }), edited.extend({ kept: z.int() })),
  /** Returns a picture's address, or null if the record has none. */
  'catalog.thumbnail': method(z.object({ id }), z.string().nullable()),
  'catalog.addFile': method(z.object({ upload }), z.object({ id, isNew: z.boolean() })),
  /** Drafts one record again, or all if no ID is given. */
  'catalog.redraft': method(z.object({ id: id.optional() }), z.void()),
  /** Both read an edited spreadsheet of records. `chosen` counts its rows. */
  'catalog.previewSheet': method(z.object({ upload }), preview),
  'catalog.importSheet': method(z.object({ upload }), applied),
};

export const templateMethods = {
  'catalog.setup': method(z.void(), setup),
  'catalog.configure': method(catalogSettings, z.void()),
  /** Saves a template and brings it into use. It replaces the archive's own of that ID, or else is a new one. */
  'catalog.saveTemplate': method(z.object({ id: z.string().optional(), template: templateFile }), z.void()),
  'catalog.removeTemplate': method(z.object({ id: z.string() }), z.void()),
  /** `leftOut` holds the rows that were taken for a heading. */
  'catalog.addVocabulary': method(
    z.object({ upload }),
    z.object({ id: z.string(), name: z.string(), terms: z.int(), leftOut: z.array(z.string()), isNew: z.boolean() }),
  ),
  'catalog.vocabulary': method(z.object({ id: z.string() }), vocabularyFile),
  /** Replaces the archive's own list of that ID, or else saves a new one, and returns the ID. */
  'catalog.saveVocabulary': method(z.object({ id: z.string().optional(), vocabulary: vocabularyFile }), z.string()),
  'catalog.removeVocabulary': method(z.object({ id: z.string() }), z.void()),
  /** Returns the template's pick lists by their IDs, and by element the values that people have typed. */
  'catalog.terms': method(z.void(), z.object({ lists: z.record(z.string(), terms), used: elementTexts })),
};

export const catalogEvents = {
  /** Records have been added or have changed. `backlog` is about how many still wait. */
  'catalog.changed': z.object({ backlog: z.int() }),
};
