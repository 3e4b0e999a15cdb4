import { z } from 'zod';
import { formatCount } from '../quantities.ts';
import { method } from './method.ts';

/** `set` is empty for the whole repository. */
export const repositoryAddress = z.object({ url: z.string(), set: z.string() });

const harvestRequest = z.object({
  url: z.string(),
  set: z.string().max(1000).optional(),
  /** A full harvest requests every record again, and deletes those that are no longer listed. */
  isFull: z.boolean().optional(),
});
export type HarvestRequest = z.infer<typeof harvestRequest>;

const harvestSummary = repositoryAddress.extend({
  name: z.string(),
  added: z.int(),
  updated: z.int(),
  deleted: z.int(),
  unchanged: z.int(),
  /** Counts the records with no identifier, or with nothing that the catalog could use. */
  skipped: z.int(),
});
export type HarvestSummary = z.infer<typeof harvestSummary>;

const repository = repositoryAddress.extend({
  name: z.string(),
  /** Counts the records in the catalog or, during a harvest, those read so far. */
  records: z.int(),
  finishedAt: z.number().nullable(),
  status: z.enum(['running', 'unfinished', 'finished']),
  /** The note says what the harvest waits for, or why it failed. */
  note: z.string().nullable(),
});
export type Repository = z.infer<typeof repository>;

const repositorySet = z.object({ spec: z.string(), name: z.string() });
export type RepositorySet = z.infer<typeof repositorySet>;

export function describeHarvest({ name, set, added, updated, deleted, skipped }: HarvestSummary): string {
  const others = `${updated.toLocaleString('en')} updated, ${deleted.toLocaleString('en')} deleted`;
  const changes = `${formatCount(added, 'record')} added, ${others}`;
  const left = skipped > 0 ? ` ${formatCount(skipped, 'record')} had no identifier or no Dublin Core.` : '';
  return `${name}${set && ` (${set})`}: ${changes}.${left}`;
}

export const harvestMethods = {
  'harvests.list': method(z.void(), z.array(repository)),
  /** Resolves when the harvest has ended. */
  'harvests.run': method(harvestRequest, harvestSummary),
  'harvests.sets': method(z.object({ url: z.string() }), z.array(repositorySet)),
  'harvests.remove': method(repositoryAddress, z.void()),
};
