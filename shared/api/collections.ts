import { z } from 'zod';
import { method } from './method.ts';
import { MAX_SEEDS } from './seeds.ts';
import { ownSettings } from './settings.ts';

export const MAX_COLLECTION_NAME = 200;

/** These are elements of Dublin Core. The collection's name is its title. */
export const collectionElement = z.enum([
  'description',
  'creator',
  'subject',
  'coverage',
  'language',
  'rights',
  'identifier',
]);
export type CollectionElement = z.infer<typeof collectionElement>;

export const collection = z.object({
  name: z.string(),
  record: z.partialRecord(collectionElement, z.string().max(32_767)).default({}),
  /** A collection can close its seeds, and never opens one. An empty text leaves access to them. */
  access: z.string().max(100).default(''),
  settings: ownSettings.default({}),
  /** A workbook that was saved before a renaming still has these. */
  formerNames: z.array(z.string()).default([]),
});
export type Collection = z.infer<typeof collection>;

const listedCollection = collection.extend({ seeds: z.array(z.string()) });
export type ListedCollection = z.infer<typeof listedCollection>;

const line = z.string().trim().max(500).default('');

/** Describes who keeps the archive. The country is the jurisdiction of its statements on rights. */
export const institution = z.object({ name: line, address: line, country: line, contact: line, email: line });
export type Institution = z.infer<typeof institution>;

const addresses = z.array(z.string()).max(MAX_SEEDS).default([]);

export const collectionMethods = {
  /** Lists the collections by name, with those that only a cell names and those that have no seed. */
  'collections.list': method(z.void(), z.array(listedCollection)),
  /** Makes a collection or, with `replaces`, changes that one. Returns its name as it is stored. */
  'collections.save': method(
    collection
      .omit({ formerNames: true })
      .extend({ replaces: z.string().optional(), join: addresses, leave: addresses }),
    z.string(),
  ),
  /** Its seeds stay in the sheet, and stay closed if it closed them. */
  'collections.remove': method(z.object({ name: z.string() }), z.void()),
  'institution.get': method(z.void(), institution),
  'institution.set': method(institution, z.void()),
};
