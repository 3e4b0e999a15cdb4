import { z } from 'zod';
import { crawlSummary } from './crawls.ts';
import { exportSummary } from './exports.ts';
import { destination } from './files.ts';
import { method, stretch } from './method.ts';
import { viewable } from './search.ts';
import { MAX_SEEDS, passedOver, seedStatus } from './seeds.ts';
import { repetition } from './settings.ts';

/** Names the catalog's collection, which is a facet of search and an OAI-PMH set. */
export const EPRINTS = 'E-prints';

export const verdict = z.enum(['kept', 'doubtful', 'rejected']);
export type Verdict = z.infer<typeof verdict>;

/** A positive weight counts for an e-print, and a negative one against. */
const reason = z.object({ says: z.string(), weight: z.number() });
export type Reason = z.infer<typeof reason>;

/** Lists the steps of the funnel. Each candidate is counted in one, and also as found and perhaps as fetched. */
export const stage = z.enum([
  'found',
  'known',
  'queued',
  'fetched',
  'failed',
  'unjudged',
  'rejected',
  'doubtful',
  'merged',
  'kept',
]);
export type Stage = z.infer<typeof stage>;

export const STAGE_WORDS: Record<Stage, string> = {
  found: 'found',
  known: 'already known',
  queued: 'still to fetch',
  fetched: 'fetched',
  failed: 'failed',
  unjudged: 'still to judge',
  rejected: 'rejected',
  doubtful: 'to review',
  merged: 'merged',
  kept: 'kept',
};

const funnel = z.record(stage, z.int());
export type Funnel = z.infer<typeof funnel>;

export function shownStages(counts: Funnel): Stage[] {
  return stage.options.filter((name) => counts[name] > 0 || (name !== 'queued' && name !== 'unjudged'));
}

export const GHOSTSCRIPT_REMEDY =
  'Install Ghostscript: the package “ghostscript” on Linux or in Homebrew, or the installer from ghostscript.com on Windows.';

const candidate = z.object({
  url: z.string(),
  via: z.string().nullable(),
  stage,
  reason: z.string().nullable(),
  work: z.int().nullable(),
});
export type Candidate = z.infer<typeof candidate>;

const listedWork = z.object({
  id: z.int(),
  verdict,
  /** The judge is the person who gave the verdict, or null if the rules decided. */
  judge: z.string().nullable(),
  title: z.string(),
  authors: z.array(z.string()),
  year: z.int().nullable(),
  sourceCount: z.int(),
});
export type ListedWork = z.infer<typeof listedWork>;

const source = z.object({
  url: z.string(),
  /** The site is the seed by which the source was found. */
  site: z.string(),
  mime: z.string(),
  pages: z.int().nullable(),
  record: viewable.extend({ number: z.int() }).nullable(),
});
export type Source = z.infer<typeof source>;

const work = listedWork.extend({
  abstract: z.string(),
  doi: z.string().nullable(),
  arxiv: z.string().nullable(),
  reasons: z.array(reason),
  /** The first source stands for the work in the catalog. */
  sources: z.array(source),
});
export type Work = z.infer<typeof work>;

export const workOrder = z.enum(['title', 'year', 'newest']);
export type WorkOrder = z.infer<typeof workOrder>;

const workQuery = z.object({
  verdict,
  /** The filter matches words of the title, the authors, the abstract or an address. */
  filter: z.string().max(500).default(''),
  author: z.string().max(500).optional(),
  /** Only the works that one of these seeds has found are listed. */
  sites: z.array(z.string()).optional(),
  order: workOrder.default('title'),
});
export type WorkQuery = z.infer<typeof workQuery>;

const site = z.object({
  url: z.string(),
  /** It is captured as a web site, under its own schedule, and its documents are judged besides. */
  isWebSite: z.boolean(),
  isRetired: z.boolean(),
  passedOver: passedOver.optional(),
  repeat: repetition,
  last: z.object({ startedAt: z.number(), status: seedStatus, reason: z.string().nullable() }).nullable(),
  wasDown: z.boolean(),
  dueAt: z.number().nullable(),
  works: z.int(),
});
export type Site = z.infer<typeof site>;

/** A decision gives an address a person's verdict, or names the work that it belongs to. Null revokes it. */
export const decision = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('eprintVerdict'), key: z.string(), value: verdict.nullable() }),
  z.object({ kind: z.literal('eprintWork'), key: z.string(), value: z.string().nullable() }),
]);
export type Decision = z.infer<typeof decision>;

export const citationFormat = z.enum(['bibtex', 'ris']);
export type CitationFormat = z.infer<typeof citationFormat>;

/** Each change returns the decisions that undo it. */
const undoing = z.array(decision);

export const eprintMethods = {
  /** The funnel is that of the latest crawl, unless one is named. */
  'eprints.overview': method(
    z.object({ crawl: z.string().optional(), sites: z.array(z.string()).optional() }),
    z.object({
      harvests: z.array(z.string()),
      funnel: funnel.nullable(),
      works: z.record(verdict, z.int()),
      lackingGhostscript: z.int(),
      isJudging: z.boolean(),
    }),
  ),
  'eprints.candidates': method(z.object({ crawl: z.string(), stage, ...stretch }), z.array(candidate)),
  'eprints.works': method(workQuery.extend(stretch), z.object({ total: z.int(), works: z.array(listedWork) })),
  'eprints.work': method(z.object({ id: z.int() }), work.nullable()),
  'eprints.coauthors': method(
    z.object({ author: z.string().max(500) }),
    z.array(z.object({ name: z.string(), works: z.int() })),
  ),
  'eprints.sites': method(z.void(), z.array(site)),
  'eprints.changeSites': method(
    z.object({
      urls: z.array(z.string()).max(MAX_SEEDS),
      retired: z.boolean().optional(),
      findsPapers: z.boolean().optional(),
      repeat: repetition.optional(),
    }),
    z.void(),
  ),
  'eprints.harvest': method(z.object({ urls: z.array(z.string()).min(1), refresh: z.boolean() }), crawlSummary),
  'eprints.retryPostScript': method(z.void(), z.void()),
  /** Null leaves the work to the rules again. */
  'eprints.judge': method(z.object({ id: z.int(), verdict: verdict.nullable() }), undoing),
  'eprints.split': method(z.object({ url: z.string() }), undoing),
  'eprints.join': method(z.object({ id: z.int(), other: z.int() }), undoing),
  'eprints.undo': method(undoing, z.void()),
  'eprints.export': method(z.object({ query: workQuery, format: citationFormat, to: destination }), exportSummary),
};
