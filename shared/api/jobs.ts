import { z } from 'zod';
import { method } from './method.ts';

/** An opening and a survey are shown in dialogs. A routine job is one that nobody asked for. */
const jobKind = z.enum(['general', 'routine', 'repair', 'backup', 'opening', 'survey']);
export type JobKind = z.infer<typeof jobKind>;

/** A job is long work other than a crawl. `total` is 0 until it is known. */
const job = z.object({ id: z.int(), kind: jobKind, label: z.string(), done: z.number(), total: z.number() });
export type Job = z.infer<typeof job>;

export const jobMethods = {
  'jobs.list': method(z.void(), z.array(job)),
  'jobs.stop': method(z.object({ id: z.int() }), z.void()),
};

export const jobEvents = { 'jobs.changed': z.array(job) };
