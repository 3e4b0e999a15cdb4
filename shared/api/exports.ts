import { z } from 'zod';
import { formatBytes, formatCount } from '../quantities.ts';
import { destination } from './files.ts';
import { method } from './method.ts';
import { recordQuery } from './search.ts';

const names = z.array(z.string().max(8192)).max(1_000_000);

/** What to export: the seeds, the records and what the query finds, together. With none of them, everything. */
export const exportChoice = z.object({
  seeds: names.optional(),
  /** By ID, number or address. */
  records: names.optional(),
  query: recordQuery.optional(),
  /** Of the seeds, only the captures that were signed off as accepted: all such, or those of one capture. */
  accepted: z.object({ capture: z.string().optional() }).optional(),
  /** The restricted seeds and records that may leave all the same. */
  include: names.default([]),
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

export const exportMethods = {
  'exports.options': method(
    z.void(),
    z.object({
      formats: z.array(z.object({ name: z.string(), label: z.string(), about: z.string() })),
      /** All that have pages or a row, imported ones too. */
      seeds: z.array(z.string()),
      hasAccepted: z.boolean(),
    }),
  ),
  'exports.restrictions': method(exportChoice, z.object({ total: z.int(), first: z.array(restriction) })),
  'exports.write': method(z.object({ format: z.string(), choice: exportChoice, to: destination }), exportSummary),
};

/** Empty where all are 0. */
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
