import { z } from 'zod';
import { method } from './method.ts';

export const scopeKind = z.enum(['page', 'prefix', 'host', 'domain']);
export type ScopeKind = z.infer<typeof scopeKind>;

export const MAX_DELAY_MS = 3_600_000;

export const seedSettings = z.object({
  scope: scopeKind.default('prefix'),
  /** Link hops from the seed; null is no limit. */
  depth: z.int().min(0).nullable().default(3),
  /** The pause between one page's answer and the next request for a page of that host. */
  delayMs: z.int().min(0).max(MAX_DELAY_MS).default(500),
  maxPages: z.int().min(1).nullable().default(null),
  verifyCertificate: z.boolean().default(true),
  /** What to type into the text field of a search form. */
  searchTerms: z.array(z.string().min(1).max(200)).max(1000).default([]),
});
export type SeedSettings = z.infer<typeof seedSettings>;

export const seed = z.object({ url: z.string(), settings: seedSettings });
export type Seed = z.infer<typeof seed>;

export const seedStatus = z.enum(['capturing', 'complete', 'incomplete', 'limited', 'blocked', 'failed', 'stopped']);
export type SeedStatus = z.infer<typeof seedStatus>;

const listedSeed = seed.extend({
  lastCapture: z.object({ startedAt: z.number(), status: seedStatus, pages: z.int() }).nullable(),
});
export type ListedSeed = z.infer<typeof listedSeed>;

const refusal = z.object({ text: z.string(), reason: z.string() });
export type Refusal = z.infer<typeof refusal>;

export const seedMethods = {
  'seeds.list': method(z.void(), z.array(listedSeed)),
  'seeds.add': method(
    z.object({ lines: z.array(z.string()).max(100_000), settings: seedSettings }),
    z.object({ added: z.array(seed), refused: z.array(refusal) }),
  ),
  'seeds.remove': method(z.object({ url: z.string() }), z.void()),
};
