import { z } from 'zod';

export const verdict = z.enum(['accepted', 'gaps', 'rejected']);
export type Verdict = z.infer<typeof verdict>;

export const VERDICT_WORDS: Record<Verdict, string> = {
  accepted: 'Accepted',
  gaps: 'Accepted with known gaps',
  rejected: 'Rejected',
};

/** Holds what a reviewer enters. */
export const judgement = z.object({
  verdict,
  name: z.string().trim().min(1, 'Give your name').max(200, 'Give a name of at most 200 characters'),
  note: z.string().trim().max(10_000, 'Keep the note under 10,000 characters'),
});
export type Judgement = z.infer<typeof judgement>;

/** Records a review of one seed of one crawl. `findings` has the titles of the findings at that time. */
export const signOff = judgement.extend({
  capture: z.string(),
  seed: z.string(),
  at: z.iso.datetime(),
  findings: z.array(z.string()),
  /** The seed's crawl was last patched, deepened or resumed at this time, if that was after the sign-off. */
  changedAt: z.iso.datetime().optional(),
});
export type SignOff = z.infer<typeof signOff>;

/** Describes the verdict, and says so if the crawl has changed since its review. */
export function describeVerdict({ verdict: given, changedAt }: SignOff): string {
  return `${VERDICT_WORDS[given]}${changedAt ? ', but changed after the sign-off' : ''}`;
}
