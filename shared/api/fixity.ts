import { z } from 'zod';
import { method } from './method.ts';

/** Each line of `damaged` names a file and says what is wrong with it. */
export const fixityResult = z.object({
  warcs: z.int(),
  records: z.int(),
  bytes: z.number(),
  damaged: z.array(z.string()),
});
export type FixityResult = z.infer<typeof fixityResult>;

const fixityCheck = fixityResult.extend({ at: z.number(), author: z.string() });
export type FixityCheck = z.infer<typeof fixityCheck>;

/** `problem` says why nothing may leave the archive, if that is so. Each fault names what is lost. */
const losses = z.object({ problem: z.string().nullable(), faults: z.array(z.string()) });
export type Losses = z.infer<typeof losses>;

export const fixityMethods = {
  /** Resolves when the check is done. While one is under way, no second is begun. */
  'fixity.check': method(z.void(), fixityResult),
  'fixity.losses': method(z.void(), losses),
  /** Returns a sentence for each loss that was accepted. */
  'fixity.acceptLosses': method(z.void(), z.array(z.string())),
  /** Returns the checks, the latest first. */
  'fixity.history': method(z.void(), z.object({ isChecking: z.boolean(), checks: z.array(fixityCheck) })),
};
