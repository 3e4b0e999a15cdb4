import { z } from 'zod';
import { editedValue, elementName, MAX_VALUES } from '../metadata/elements.ts';
import { destination, upload } from './files.ts';
import { method } from './method.ts';

export const HAND_OVER_EXTENSION = '.stillweb';
export const CHANGES_EXTENSION = '.stillweb-changes';
export const HAND_OVER_NAME = /\.stillweb(?:-changes)?$/i;

const values = z.array(editedValue).max(MAX_VALUES).nullable();

/** Holds every change that an archive has seen to one element of one record, the oldest first. */
export const fieldHistory = z.object({
  record: z.string().regex(/^\w{1,64}$/),
  element: elementName,
  entries: z
    .array(
      z.object({
        id: z.string().max(100),
        at: z.iso.datetime(),
        author: z.string().max(200),
        value: values,
        replaced: values,
      }),
    )
    .min(1),
});
export type FieldHistory = z.infer<typeof fieldHistory>;

const conflict = z.object({
  field: fieldHistory,
  number: z.int(),
  title: z.string(),
  base: z.array(z.string()),
  mine: z.array(z.string()),
  theirs: z.array(z.string()),
});
export type Conflict = z.infer<typeof conflict>;

export const resolution = z.enum(['mine', 'theirs', 'both']);
export type Resolution = z.infer<typeof resolution>;

const merged = z.object({
  step: z.string().nullable(),
  /** Counts the records that have new values. */
  records: z.int(),
  /** A conflicting field is not written until someone has chosen. */
  conflicts: z.array(conflict),
  /** Counts the records that the file has changes for and this archive lacks. */
  unknown: z.int(),
});
export type Merged = z.infer<typeof merged>;

const opened = merged.extend({
  /** Lists this archive's numbers for the records of a hand-over. It is null for a file of changes. */
  received: z.array(z.int()).nullable(),
  /** A new hand-over has brought this template, which is now in use or only waits to be chosen. */
  template: z.object({ name: z.string(), isInUse: z.boolean() }).optional(),
  warnings: z.array(z.string()),
});
export type OpenedHandOver = z.infer<typeof opened>;

/** Counts the edited records that were sent, that were withheld as restricted, and that no hand-over brought. */
const sentChanges = z.object({ records: z.int(), withheld: z.int(), own: z.int() });
export type SentChanges = z.infer<typeof sentChanges>;

export const handOverMethods = {
  /** Imports a hand-over, or the changes that come back from one. */
  'handOver.open': method(z.object({ upload }), opened),
  'handOver.resolve': method(z.array(z.object({ field: fieldHistory, keep: resolution })), merged),
  'handOver.saveChanges': method(destination, sentChanges.extend({ path: z.string() })),
};
