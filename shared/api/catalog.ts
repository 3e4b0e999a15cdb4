import { z } from 'zod';
import { bulkChange } from '../metadata/bulk.ts';
import { elementName, elements, MAX_VALUE_LENGTH, MAX_VALUES } from '../metadata/elements.ts';
import { catalogSettings, template, vocabularyFile } from '../metadata/template.ts';
import { upload } from './files.ts';
import { method } from './method.ts';
import { viewable } from './search.ts';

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
});

const fullRecord = viewable.extend({
  number: z.int(),
  elements,
  /** A person has changed these elements, so a recapture leaves them alone. */
  edited: z.array(z.string()),
  isReviewed: z.boolean(),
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

const bulkPreview = z.object({
  chosen: z.int(),
  changed: z.int(),
  examples: z.array(
    z.object({ number: z.int(), title: z.string(), before: z.array(z.string()), after: z.array(z.string()) }),
  ),
});
export type BulkPreview = z.infer<typeof bulkPreview>;

const setup = z.object({
  /** The template is the one in use, with the settings applied. */
  template,
  settings: catalogSettings,
  templates: z.array(z.object({ id: z.string(), name: z.string() })),
  vocabularies: z.array(z.object({ id: z.string(), name: z.string(), terms: z.int() })),
  /** Each problem names a data file that cannot be used. */
  problems: z.array(z.string()),
});
export type CatalogSetup = z.infer<typeof setup>;

const bulk = z.object({ numbers: z.array(z.int()).max(200_000), change: bulkChange });

export const catalogMethods = {
  'catalog.record': method(z.union([z.object({ id }), z.object({ number: z.int() })]), fullRecord),
  'catalog.numberAt': method(z.object({ url: z.string() }), z.int().nullable()),
  /** Null restores an element's drafted values. */
  'catalog.edit': method(z.object({ id, values: z.record(elementName, texts.nullable()) }), edited),
  'catalog.previewBulk': method(bulk, bulkPreview),
  'catalog.applyBulk': method(bulk, edited),
  /** `kept` counts the fields that have been changed again since, and stay as they are. */
  'catalog.undo': method(z.object({ step: z.string() }), edited.extend({ kept: z.int() })),
  /** Returns a picture's address, or null if the record has none. */
  'catalog.thumbnail': method(z.object({ id }), z.string().nullable()),
  'catalog.addFile': method(z.object({ upload }), z.object({ id, isNew: z.boolean() })),
  /** Drafts one record again, or all if no ID is given. */
  'catalog.redraft': method(z.object({ id: id.optional() }), z.void()),
  /** Imports an edited spreadsheet of records. */
  'catalog.importSheet': method(z.object({ upload }), edited.extend({ rows: z.int(), notes: z.array(z.string()) })),

  'catalog.setup': method(z.void(), setup),
  'catalog.configure': method(catalogSettings, z.void()),
  /** Copies the template in use into the archive, and returns the file's path. */
  'catalog.copyTemplate': method(z.void(), z.string()),
  'catalog.addVocabulary': method(z.object({ upload }), z.object({ id: z.string(), name: z.string(), terms: z.int() })),
  /** Returns an element's pick list, and the values that people have typed into it. */
  'catalog.terms': method(
    z.object({ element: elementName }),
    z.object({ listed: vocabularyFile.shape.terms, used: z.array(z.string()) }),
  ),
};

export const catalogEvents = {
  /** Records have been added or have changed. `backlog` is about how many still wait. */
  'catalog.changed': z.object({ backlog: z.int() }),
};
