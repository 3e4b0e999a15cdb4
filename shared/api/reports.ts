import { z } from 'zod';
import { exportChoice } from './exports.ts';
import { destination, upload } from './files.ts';
import { method, stretch } from './method.ts';

/** Holds logtrix's sums over lines of a crawl log. Those that are marked as duplicates are not unique. */
const stats = z.object({
  count: z.number(),
  bytes: z.number(),
  millis: z.number(),
  uniqueCount: z.number(),
  uniqueBytes: z.number(),
  uniqueMillis: z.number(),
  firstTime: z.number().nullable(),
  lastTime: z.number().nullable(),
});
export type Stats = z.infer<typeof stats>;

/** Sums the lines that share a status, type, size class, domain or seed. */
const group = stats.extend({ key: z.string() });
export type Group = z.infer<typeof group>;

/** This key groups the lines that lead to no seed. */
export const UNATTRIBUTED = '';
/** This domain groups the lines that look up a name. */
export const DNS = 'DNS';

/** Holds what a crawl of our own, or one of its seeds, has kept. Every screen shows these same figures. */
const kept = z.object({ pages: z.number(), files: z.number(), storedBytes: z.number().optional() });
export type Kept = z.infer<typeof kept>;

/** `unfetched` counts the addresses that a limit or a rule held back, and `fetched` all other lines. */
const totals = stats.extend({ fetched: z.number(), unfetched: z.number(), kept: kept.optional() });
export type Totals = z.infer<typeof totals>;

const seedGroup = totals.extend({
  key: z.string(),
  /** Counts how many addresses a quota kept out. */
  overQuota: z.number(),
  /** Sums the responses from the domain that took most of the seed's bytes, unless that is its own. */
  mostlyFrom: group.nullable(),
  /** Only Stillweb's own crawls know this count. */
  beyondDepth: z.number().optional(),
});
export type SeedGroup = z.infer<typeof seedGroup>;

/** A Heritrix log tells that a quota was reached, and not what it was. */
const quota = z.object({ unit: z.enum(['bytes', 'count']), value: z.number(), isEstimate: z.boolean() });
export type Quota = z.infer<typeof quota>;

const overview = z.object({
  name: z.string(),
  /** The warnings say what the figures leave out. */
  warnings: z.array(z.string()),
  badLines: z.number(),
  /** The sums of another crawler's log cover all lines, as Logtrix's do. Those of our own leave the unfetched out. */
  sumsUnfetched: z.boolean(),
  totals,
  /** Divides the unfetched addresses by status. */
  unfetched: z.array(group),
  statusCodes: z.array(group),
  mimeTypes: z.array(group),
  sizeHisto: z.array(group),
  registeredDomains: z.array(group),
  seeds: z.array(seedGroup),
  unattributed: seedGroup,
  quotas: z.array(quota),
});
export type Overview = z.infer<typeof overview>;

/** Selects the lines behind a number or a mark. Each field that is given narrows them. */
const selection = z.object({
  statusCodes: z.string().optional(),
  mimeTypes: z.string().optional(),
  sizeHisto: z.string().optional(),
  registeredDomains: z.string().optional(),
  seeds: z.array(z.string()).optional(),
  isDuplicate: z.boolean().optional(),
  /** Without this, the lines are those that the sums cover. */
  isFetched: z.boolean().optional(),
  hasResponse: z.literal(true).optional(),
  text: z.string().max(500).optional(),
});
export type Selection = z.infer<typeof selection>;

const loggedUrl = z.object({
  /** The line is a position in the log, or null for a referrer that has no line. */
  line: z.int().nullable(),
  url: z.string(),
  /** The hop is the letter for how the address was reached, and is empty for a seed. */
  hop: z.string(),
  status: z.number().nullable(),
  mime: z.string(),
  size: z.number(),
  time: z.number().nullable(),
  isDuplicate: z.boolean(),
  note: z.string(),
});
export type LoggedUrl = z.infer<typeof loggedUrl>;

const urlOrder = z.enum(['largest', 'slowest', 'logged']);
export type UrlOrder = z.infer<typeof urlOrder>;
const reportFormat = z.enum(['html', 'csv', 'json']);
export type ReportFormat = z.infer<typeof reportFormat>;

const openedLog = z.object({ id: z.string(), name: z.string() });
export type OpenedLog = z.infer<typeof openedLog>;

/** The ID is that of a crawl, or of a log that was opened. */
const source = z.object({ id: z.string() });

export const reportMethods = {
  'reports.openLog': method(z.object({ upload }), openedLog),
  'reports.logs': method(z.void(), z.array(openedLog)),
  'reports.overview': method(source, overview),
  'reports.domains': method(source.extend({ seed: z.string() }), z.array(group)),
  'reports.urls': method(
    source.extend({ selection, order: urlOrder, ...stretch }),
    z.object({ total: z.int(), bytes: z.number(), urls: z.array(loggedUrl) }),
  ),
  /** Returns how a line's address was found, from as near its seed as the log can tell. */
  'reports.trail': method(
    source.extend({ line: z.int().min(0) }),
    z.object({ seed: z.string(), steps: z.array(loggedUrl) }),
  ),
  /** `include` names the restricted material that may be included. `withheld` counts the lines left out. */
  'reports.save': method(
    source.extend({ format: reportFormat, to: destination, include: exportChoice.shape.include }),
    z.object({ path: z.string(), withheld: z.int() }),
  ),
};
