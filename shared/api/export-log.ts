import { z } from 'zod';
import { method } from './method.ts';

export const repositoryIdentifier = z.string().trim().max(500, 'Give an identifier of at most 500 characters');

/** The archive notes every export that has captures in it. */
export const loggedExport = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  author: z.string(),
  format: z.string(),
  path: z.string(),
  bytes: z.number(),
  captures: z.int(),
  /** A folder is known by the checksum of the file in it that covers all the others. */
  checksum: z.object({ file: z.string(), sha256: z.string() }),
  /** The repository that took the export gave it this identifier. It is empty until there is one. */
  identifier: repositoryIdentifier,
});
export type LoggedExport = z.infer<typeof loggedExport>;

/** A bag is made for deposit. Another export is a deposit once a repository has given it an identifier. */
export function isDeposit({ format, identifier }: Pick<LoggedExport, 'format' | 'identifier'>): boolean {
  return format === 'bagit' || identifier !== '';
}

const undeposited = z.object({ crawl: z.string(), seed: z.string(), startedAt: z.number(), isAccepted: z.boolean() });
export type Undeposited = z.infer<typeof undeposited>;

export const exportLogMethods = {
  /** Returns the exports, the latest first: all, or those that hold one of these seeds. */
  'exportLog.list': method(z.object({ seeds: z.array(z.string()).optional() }).optional(), z.array(loggedExport)),
  'exportLog.setIdentifier': method(z.object({ id: z.string(), identifier: repositoryIdentifier }), z.void()),
  /** Returns the seeds' captures that no deposit holds as they are now, the latest first. */
  'exportLog.undeposited': method(z.void(), z.array(undeposited)),
};
