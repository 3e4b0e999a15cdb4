import { z } from 'zod';
import { patternFault } from '../scope/pattern.ts';

export const scopeKind = z.enum(['page', 'prefix', 'host', 'domain']);
export type ScopeKind = z.infer<typeof scopeKind>;

export const seedKind = z.enum(['site', 'eprints']);
export type SeedKind = z.infer<typeof seedKind>;

export const MAX_DELAY_MS = 3_600_000;
export const MAX_PARALLEL_PAGES = 6;

const text = z.string().trim().min(1).max(2000);
const pattern = text.check((context) => {
  const message = patternFault(context.value);
  if (message) context.issues.push({ code: 'custom', message, input: context.value });
});

/** Rules follow the scope preset in their order, and the last one that matches decides. */
export const rule = z.discriminatedUnion('type', [
  /** The value is a SURT prefix such as `http://(org,example,`, or the start of a plain address. */
  z.object({ type: z.literal('surt'), accept: z.boolean(), value: text }),
  z.object({ type: z.literal('host'), accept: z.boolean(), value: text }),
  z.object({ type: z.literal('domain'), accept: z.boolean(), value: text }),
  /** The pattern may match anywhere in the address. */
  z.object({ type: z.literal('regex'), accept: z.boolean(), value: pattern }),
  /** The value looks like `zip, iso`. */
  z.object({ type: z.literal('extension'), accept: z.boolean(), value: text }),
  /** The value looks like `video/*, application/zip`. The type is known only once the response begins. */
  z.object({ type: z.literal('mime'), accept: z.boolean(), value: text }),
]);
export type Rule = z.infer<typeof rule>;

const robotsPolicy = z.enum(['obey', 'pages', 'ignore']);
export const repetition = z.enum(['never', 'daily', 'weekly', 'monthly', 'quarterly', 'termly', 'yearly']);
export type Repetition = z.infer<typeof repetition>;

/** Null means no limit. */
const limit = z.int().min(1).nullable();

const settings = z.object({
  /** An `eprints` site is searched for papers, and its pictures and other files are left out. */
  kind: seedKind,
  /** The documents that a web site's captures hold are judged as e-prints too. This changes no capture. */
  findsPapers: z.boolean(),
  /** Says whether an e-prints seed fetches the documents that were judged before. */
  refresh: z.boolean(),
  /** A retired seed keeps its row and its captures, but is captured only when it is named. */
  retired: z.boolean(),
  /** A paused seed is passed over, even when it is named. */
  paused: z.boolean(),
  scope: scopeKind,
  /** The depth counts link hops from the seed. */
  depth: z.int().min(0).nullable(),
  /** Says whether what a page embeds is taken from outside the scope too. */
  embedsFromAnywhere: z.boolean(),
  /** Says whether a page outside the scope is taken if a page inside links to it. */
  oneHopOff: z.boolean(),
  maxPathSegments: limit,
  rules: z.array(rule).max(1000),
  maxFileBytes: limit,
  maxPages: limit,
  maxBytes: limit,
  maxSeconds: limit,
  /** The delay runs from one page's response to the next request for a page of that host. */
  delayMs: z.int().min(0).max(MAX_DELAY_MS),
  parallelPages: z.int().min(1).max(MAX_PARALLEL_PAGES),
  retries: z.int().min(0).max(10),
  /** With `pages`, robots.txt is obeyed for pages, but not for what they embed. */
  robots: robotsPolicy,
  verifyCertificate: z.boolean(),
  /** These terms are typed into the text field of a search form. */
  searchTerms: z.array(z.string().min(1).max(200)).max(1000),
  /** Says whether the sign-in that the user's profile holds for the seed is used. */
  signIn: z.boolean(),
  repeat: repetition,
  /** Seeds that are captured together share their WARCs, so only the archive's default counts. */
  gzip: z.boolean(),
});
export type SeedSettings = z.infer<typeof settings>;

export const DEFAULT_SETTINGS: SeedSettings = {
  kind: 'site',
  findsPapers: false,
  refresh: false,
  retired: false,
  paused: false,
  scope: 'prefix',
  depth: 3,
  embedsFromAnywhere: true,
  oneHopOff: false,
  maxPathSegments: 20,
  rules: [],
  maxFileBytes: null,
  maxPages: null,
  maxBytes: null,
  maxSeconds: null,
  delayMs: 500,
  parallelPages: MAX_PARALLEL_PAGES,
  retries: 3,
  robots: 'pages',
  verifyCertificate: true,
  searchTerms: [],
  signIn: false,
  repeat: 'never',
  gzip: true,
};

/** Holds the overrides of an archive, a collection or a row. */
export const ownSettings = settings.partial();
export type OwnSettings = z.infer<typeof ownSettings>;

export function withoutUnset(own: OwnSettings): OwnSettings {
  return Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
}

/** Each layer overrides those before it, but rules add up, so that a row's come last and decide. */
export function effectiveSettings(...layers: OwnSettings[]): SeedSettings {
  const merged = layers.reduce<SeedSettings>(
    (below, layer) => ({ ...below, ...withoutUnset(layer) }),
    DEFAULT_SETTINGS,
  );
  return { ...merged, rules: layers.flatMap((layer) => layer.rules ?? []) };
}

export const seedSettings = ownSettings.transform((own) => effectiveSettings(own));
