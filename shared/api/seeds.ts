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
]);
export type AnalystColumn = z.infer<typeof analystColumn>;

const cell = z.string().max(32_767);

/** Describes a row of the seed spreadsheet, which is identified by its address. */
export const seedRow = z.object({
  url: z.string(),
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

const lastCapture = z.object({
  id: z.string(),
  startedAt: z.number(),
  isTest: z.boolean(),
  status: seedStatus,
  /** The reason is the error, or the limit that stopped the crawl. */
  reason: z.string().nullable(),
  pages: z.int(),
  bytes: z.number(),
});

const listedSeed = seedRow.extend({ lastCapture: lastCapture.nullable(), signOff: signOff.optional() });
export type ListedSeed = z.infer<typeof listedSeed>;

const refusal = z.object({ text: z.string(), reason: z.string() });
export type Refusal = z.infer<typeof refusal>;

export const seedMethods = {
  'seeds.list': method(z.void(), z.array(listedSeed)),
  /** Adds a row for each line that is an address. A row that is there already takes the settings. */
  'seeds.add': method(
    z.object({ lines: z.array(z.string()).max(MAX_SEEDS), settings: ownSettings }),
    z.object({ added: z.array(seedRow), refused: z.array(refusal) }),
  ),
  /** Removes, then puts whole rows, as one step. Returns the rows as they are stored. */
  'seeds.change': method(
    z.object({ remove: z.array(z.string()).max(MAX_SEEDS), put: z.array(seedRow).max(MAX_SEEDS) }),
    z.array(seedRow),
  ),
  'seeds.defaults': method(z.void(), ownSettings),
  'seeds.setDefaults': method(ownSettings, z.void()),
};
