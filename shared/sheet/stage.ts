import type { ListedSeed } from '../api/seeds.ts';

export const STAGES = ['Planned', 'Surveyed', 'Tested', 'Captured', 'Reviewed'] as const;
export type Stage = (typeof STAGES)[number];

/** Returns how far a seed has come. A crawl that failed, was blocked or still runs moves it no further. */
export function stageOf({ survey, lastCapture, reviewedAt, signOff }: ListedSeed): Stage {
  if (signOff && !signOff.changedAt) return 'Reviewed';
  if (lastCapture && reviewedAt !== null && reviewedAt > lastCapture.startedAt) return 'Reviewed';
  if (lastCapture && lastCapture.pages > 0 && !['failed', 'blocked', 'capturing'].includes(lastCapture.status))
    return lastCapture.isTest ? 'Tested' : 'Captured';
  return survey ? 'Surveyed' : 'Planned';
}
