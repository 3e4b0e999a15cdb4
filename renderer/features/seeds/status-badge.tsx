import type { SeedStatus } from '../../../shared/api/seeds.ts';
import type { SiteStatus } from '../../../shared/api/sites.ts';
import { SITE_STATUS_WORDS } from '../../../shared/sheet/status.ts';
import { STATUS_WORDS } from '../../../shared/sheet/words.ts';

/** A site's status takes the colour of this ending of a capture. The others are grey. */
const LOOKS: Partial<Record<SiteStatus, SeedStatus>> = {
  unreachable: 'failed',
  capturing: 'capturing',
  failed: 'failed',
  blocked: 'blocked',
  stopped: 'stopped',
  incomplete: 'incomplete',
  limited: 'limited',
  captured: 'complete',
  imported: 'complete',
  reviewed: 'complete',
  rejected: 'failed',
  gaps: 'complete',
  accepted: 'complete',
  expired: 'stopped',
  refused: 'failed',
};

/** Shows how a seed's part of one capture ended. */
export function StatusBadge({ status, count }: { status: SeedStatus; count?: number }) {
  return (
    <span className={`badge ${status}`}>
      {STATUS_WORDS[status]}
      {count !== undefined && `: ${count.toLocaleString('en')}`}
    </span>
  );
}

export function SiteStatusBadge({ status }: { status: SiteStatus }) {
  return <span className={`badge ${LOOKS[status] ?? ''}`}>{SITE_STATUS_WORDS[status]}</span>;
}
