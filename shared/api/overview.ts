import { z } from 'zod';
import { destination } from './files.ts';
import { method } from './method.ts';

/** A list of work holds this many items. Its `total` counts them all. */
export const MAX_LISTED_WORK = 200;

const workItem = z.object({ site: z.string(), name: z.string(), crawl: z.string().nullable(), at: z.number() });
export type WorkItem = z.infer<typeof workItem>;
const work = z.object({ total: z.int(), items: z.array(workItem) });
export type Work = z.infer<typeof work>;

const activity = z.object({
  at: z.number(),
  text: z.string(),
  /** An event that concerns one site's capture leads there. */
  site: z.string().optional(),
  crawl: z.string().optional(),
});
export type Activity = z.infer<typeof activity>;

const check = z.object({ at: z.number(), faults: z.int() }).nullable();

const overview = z.object({
  /** This list is whole, so that all of it can be captured at once. */
  due: work,
  failed: work,
  unreviewed: work,
  undeposited: work,
  sites: z.int(),
  /** The window says so if sites are passed over for their permission or a pause. */
  passedOver: z.int(),
  captures: z.int(),
  bytes: z.number(),
  /** Gives what each of the last twelve months has added, the earliest first. */
  growth: z.array(z.object({ month: z.number(), bytes: z.number() })),
  fixity: check,
  backup: check,
  latest: z.array(activity),
});
export type Overview = z.infer<typeof overview>;

/** Both days are part of the period, in this computer's time zone. */
const period = z.object({ from: z.iso.date(), to: z.iso.date(), collection: z.string().nullable() });
export type Period = z.infer<typeof period>;

export const FIGURE_WORDS = {
  sites: 'Sites captured',
  newSites: 'New sites',
  captures: 'Captures',
  pages: 'Pages',
  bytes: 'Added on disk',
  troubled: 'Failed or incomplete',
  accepted: 'Accepted',
  withdrawn: 'Rejected or in the trash',
  unreviewed: 'Not reviewed',
  deposited: 'Deposited',
} as const;
export type Figure = keyof typeof FIGURE_WORDS;
export const FIGURES = Object.keys(FIGURE_WORDS) as Figure[];

const figures = z.record(z.enum(FIGURES), z.number());
export type Figures = z.infer<typeof figures>;
const figureRow = z.object({ name: z.string(), figures });
export type FigureRow = z.infer<typeof figureRow>;

export const periodFormat = z.enum(['xlsx', 'html']);
export type PeriodFormat = z.infer<typeof periodFormat>;

export const overviewMethods = {
  'overview.get': method(z.object({ collection: z.string().nullable() }), overview),
  /** Returns a row for each collection, and the total, in which a site of several collections counts once. */
  'overview.period': method(period, z.object({ collections: z.array(figureRow), total: figures })),
  'overview.savePeriod': method(
    period.extend({ format: periodFormat, destination }),
    z.object({ path: z.string(), unnamed: z.int() }),
  ),
};
