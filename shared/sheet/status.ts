// A seed has one status, wherever it is shown.
import type { ListedSeed } from '../api/seeds.ts';
import type { SiteStatus } from '../api/sites.ts';

export const SITE_STATUS_WORDS: Record<SiteStatus, string> = {
  planned: 'Planned',
  surveyed: 'Surveyed',
  unreachable: 'Unreachable',
  tested: 'Tested',
  capturing: 'Capturing',
  failed: 'Failed',
  blocked: 'Blocked',
  stopped: 'Stopped',
  incomplete: 'Incomplete',
  limited: 'Reached a limit',
  captured: 'Captured',
  imported: 'Imported',
  reviewed: 'Reviewed',
  rejected: 'Rejected',
  gaps: 'Accepted with gaps',
  accepted: 'Accepted',
  paused: 'Paused',
  expired: 'Permission expired',
  refused: 'Permission refused',
  retired: 'Retired',
};

/** The last capture of these went wrong, and nobody has judged it. */
export const TROUBLED: SiteStatus[] = ['failed', 'blocked', 'incomplete'];

/** What keeps a seed from being captured goes first, then a person's verdict, and then how its last capture ended. */
export function statusOf({
  lastCapture: last,
  signOff,
  reviewedAt,
  survey,
  passedOver,
  settings,
}: ListedSeed): SiteStatus {
  if (last?.status === 'capturing') return 'capturing';
  if (passedOver) return passedOver;
  if (settings.retired) return 'retired';
  if (signOff && (!signOff.changedAt || signOff.verdict === 'rejected')) return signOff.verdict;
  if (!last) return survey ? (survey.isReachable ? 'surveyed' : 'unreachable') : 'planned';
  if (last.status === 'failed' || last.status === 'blocked') return last.status;
  if (reviewedAt !== null && reviewedAt > last.startedAt) return 'reviewed';
  if (last.isImport) return 'imported';
  if (last.isTest && last.pages > 0) return 'tested';
  return last.status === 'complete' ? 'captured' : last.status;
}
