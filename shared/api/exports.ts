import { z } from 'zod';
import { formatBytes, formatCount } from '../quantities.ts';
import { destination } from './files.ts';
import { method } from './method.ts';
import { recordQuery } from './search.ts';
import { repositoryIdentifier } from './export-log.ts';

const names = z.array(z.string().max(8192)).max(1_000_000);

/** A number is a time, and takes the latest version up to then. */
const chosenVersions = z.union([z.enum(['latest', 'all']), z.number()]);
export type ChosenVersions = z.infer<typeof chosenVersions>;

/** An export takes the seeds, the records and the query's hits together, or everything if none is given. */
export const exportChoice = z.object({
  seeds: names.optional(),
  /** A collection stands for its seeds. */
  collections: names.optional(),
  /** Records are named by ID, number or address. */
  records: names.optional(),
  query: recordQuery.optional(),
  /** This takes only the seeds' accepted captures: all, those of one crawl, or those not yet deposited. */
  accepted: z.object({ capture: z.string().optional(), undeposited: z.boolean().optional() }).optional(),
  /** These restricted seeds and records may leave all the same. */
  include: names.default([]),
  /** This counts for the formats that hold single files. The others hold every version. */
  versions: chosenVersions.default('latest'),
});
export type ExportChoice = z.input<typeof exportChoice>;

const counts = z.object({ captures: z.int(), records: z.int(), seeds: z.int() });
export type ExportCounts = z.infer<typeof counts>;

export const exportSummary = counts.extend({
  path: z.string(),
  bytes: z.number(),
  withheld: counts,
  notes: z.array(z.string()),
});
export type ExportSummary = z.infer<typeof exportSummary>;

/** A seed or record of the choice that is closed, and the name by which it can be included. */
const restriction = z.object({
  name: z.string(),
  title: z.string(),
  kind: z.enum(['seed', 'record']),
  access: z.string(),
});
export type Restriction = z.infer<typeof restriction>;

const exportPurpose = z.enum(['preserve', 'publish', 'catalog', 'research', 'colleague', 'crawl']);
export type ExportPurpose = z.infer<typeof exportPurpose>;

/** The window lists the formats under these headings, in this order. */
export const PURPOSE_WORDS: Record<ExportPurpose, string> = {
  preserve: 'To deposit in a repository',
  publish: 'To publish or replay elsewhere',
  catalog: 'For a library catalog',
  research: 'For research and citing',
  colleague: 'To work on elsewhere',
  crawl: 'To capture with another crawler',
};

export const exportMethods = {
  'exports.options': method(
    z.void(),
    z.object({
      formats: z.array(
        z.object({
          name: z.string(),
          label: z.string(),
          about: z.string(),
          purpose: exportPurpose,
          hasVersions: z.boolean(),
        }),
      ),
      /** These are all seeds that have pages or a row, imported ones too. */
      seeds: z.array(z.string()),
      collections: z.array(z.string()),
      hasAccepted: z.boolean(),
    }),
  ),
  'exports.restrictions': method(exportChoice, z.object({ total: z.int(), first: z.array(restriction) })),
  /** Returns a warning that names the pages which would leave with a secret of the user's sign-in, if any would. */
  'exports.echoes': method(exportChoice, z.string().nullable()),
  'exports.write': method(
    z.object({
      format: z.string(),
      choice: exportChoice,
      to: destination,
      identifier: repositoryIdentifier.default(''),
    }),
    exportSummary,
  ),
};

/** Returns an empty text where all counts are 0. */
export function describeCounts({ captures, records, seeds }: ExportCounts): string {
  const parts = Object.entries({ seed: seeds, record: records, capture: captures }).filter(([, count]) => count > 0);
  return new Intl.ListFormat('en-GB').format(parts.map(([noun, count]) => formatCount(count, noun)));
}

export function describeExport(summary: ExportSummary): string {
  const withheld = describeCounts(summary.withheld);
  return [
    `Exported ${describeCounts(summary) || 'a file'} to ${summary.path} (${formatBytes(summary.bytes)}).`,
    ...(withheld ? [`Withheld as restricted: ${withheld}.`] : []),
    ...summary.notes,
  ].join(' ');
}
