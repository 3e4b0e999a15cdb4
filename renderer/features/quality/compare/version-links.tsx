import { type ReactNode, useState } from 'react';
import type { ReplayTarget } from '../../../../shared/api/replay-frame.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { useEngine } from '../../../app/queries.ts';
import { VersionDialog } from './version-dialog.tsx';

interface Props {
  shown: ReplayTarget;
  /** This crawl's versions count even if they are withdrawn. */
  crawl: string | undefined;
  hasTimeline: boolean;
  onTimeline: (isWanted: boolean) => void;
  /** This is the date of the version on show. */
  children: ReactNode;
}

/** Leads from a replayed page to its timeline, and to a comparison of its versions. */
export function VersionLinks({ shown: { url, timestamp }, crawl, hasTimeline, onTimeline, children }: Props) {
  const [isComparing, setComparing] = useState(false);
  const { value: versions = [], isCurrent } = useEngine('compare.timeline', { url, crawl });
  const canCompare = isCurrent && versions.length > 1;
  return (
    <>
      <button
        type="button"
        className="row"
        title="Show the captures of this page"
        aria-expanded={hasTimeline}
        onClick={() => onTimeline(!hasTimeline)}
      >
        {children} <span className="link">{formatCount(versions.length, 'version')}</span>
      </button>
      <button
        type="button"
        className="link"
        title={canCompare ? 'Compare two versions of this page' : 'This page has no other version'}
        disabled={!canCompare}
        onClick={() => setComparing(true)}
      >
        Compare
      </button>
      {isComparing && canCompare && (
        <VersionDialog url={url} versions={versions} shown={timestamp} onClose={() => setComparing(false)} />
      )}
    </>
  );
}
