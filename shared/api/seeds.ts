import { z } from 'zod';
import { method } from './method.ts';
import { ownSettings, seedSettings } from './settings.ts';
import { signOff } from './sign-off.ts';

export const MAX_SEEDS = 100_000;

/** Describes a seed as it is crawled, with the defaults applied. */
export const seed = z.object({ url: z.string(), settings: seedSettings });
export type Seed = z.infer<typeof seed>;

/** The analyst's columns are all text, so that a code keeps its leading zeros. */
export const analystColumn = z.enum([
  'title',
  'linkType',
  'orgCode',
  'yearModified',
  'audience',
  'level',
  'hasMetaTags',
  'problems',
  'notes',
  'access',
  'permission',
  'permissionBasis',
  'permissionContact',
  'permissionExpires',
]);
export type AnalystColumn = z.infer<typeof analystColumn>;

const cell = z.string().max(32_767);

/** `file` lies in the archive's `permissions/`, and is named by its SHA-256. `name` is what the user called it. */
export const letter = z.object({
  name: z.string().max(1000),
  file: z.string().regex(/^[0-9a-f]{64}(?:\.[a-z\d]{1,8})?$/),
});
export type Letter = z.infer<typeof letter>;

/** Describes a row of the seed spreadsheet. Each address belongs to one row at most, as its present or a former one. */
export const seedRow = z.object({
  url: z.string(),
  /** The seed has had these addresses, the latest first. Its earlier crawls name it by them. */
  formerUrls: z.array(z.string()).optional(),
  letter: letter.optional(),
  columns: z.partialRecord(analystColumn, cell).default({}),
  /** Keeps the columns of an imported sheet that Stillweb has no use for, by their headings. */
  extra: z.record(z.string(), cell).default({}),
  settings: ownSettings.default({}),
  /** Says what the last survey found, in a few words. */
  survey: z.object({ at: z.number(), isReachable: z.boolean(), finding: z.string() }).nullable().default(null),
  reviewedAt: z.number().nullable().default(null),
});
export type SeedRow = z.infer<typeof seedRow>;

export const seedStatus = z.enum(['capturing', 'complete', 'incomplete', 'limited', 'blocked', 'failed', 'stopped']);
export type SeedStatus = z.infer<typeof seedStatus>;

export const passedOver = z.enum(['refused', 'expired', 'paused']);
export type PassedOver = z.infer<typeof passedOver>;

export const passedSeed = z.object({ url: z.string(), why: passedOver });
export type PassedSeed = z.infer<typeof passedSeed>;

export const lastCapture = z.object({
  id: z.string(),
  /** The crawl names the seed by the address that it had then. */
  seed: z.string(),
  startedAt: z.number(),
  isTest: z.boolean(),
  isImport: z.boolean(),
  status: seedStatus,
  /** The reason is the error, or the limit that stopped the crawl. */
  reason: z.string().nullable(),
  pages: z.int(),
  bytes: z.number(),
});

const listedSeed = seedRow.extend({
  lastCapture: lastCapture.nullable(),
  signOff: signOff.optional(),
  passedOver: passedOver.optional(),
});
export type ListedSeed = z.infer<typeof listedSeed>;

const refusal = z.object({ text: z.string(), reason: z.string() });
export type Refusal = z.infer<typeof refusal>;

export const seedMethods = {
  'seeds.list': method(z.void(), z.array(listedSeed)),
  /** Adds a row for each line that is an address. A row that has or had the address takes the settings. */
  'seeds.add': method(
    z.object({
      lines: z.array(z.string()).max(MAX_SEEDS),
      settings: ownSettings,
      collection: z.string().max(1000).optional(),
    }),
    z.object({ added: z.array(seedRow), refused: z.array(refusal), notes: z.array(z.string()) }),
  ),
  /** Removes, then puts whole rows, as one step. Returns the rows as they are stored. */
  'seeds.change': method(
    z.object({ remove: z.array(z.string()).max(MAX_SEEDS), put: z.array(seedRow).max(MAX_SEEDS) }),
    z.array(seedRow),
  ),
  /** Returns the row that has or had this address. */
  'seeds.find': method(z.object({ url: z.string() }), listedSeed.nullable()),
  /** Frees a former address, so that it can be a seed of its own. Its captures go with it. */
  'seeds.releaseAddress': method(z.object({ url: z.string() }), z.void()),
  /** Lists the seeds of imported archives that have never had a row. */
  'seeds.imported': method(z.void(), z.array(z.string())),
  'seeds.addImported': method(z.object({ collection: z.string().max(1000) }), z.array(seedRow)),
  'seeds.defaults': method(z.void(), ownSettings),
  'seeds.setDefaults': method(ownSettings, z.void()),
};
