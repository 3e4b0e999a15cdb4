import { type ReactNode, useState } from 'react';
import { type ChangeKind, changeKind, type PageChange } from '../../../../shared/api/comparisons.ts';
import { useEngine } from '../../../app/queries.ts';
import { Message } from '../../../ui/feedback.tsx';
import { readableUrl } from '../../../ui/format.ts';
import { useVisibleRange } from '../../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../../ui/virtual-grid.tsx';
import { explain, KINDS } from './kinds.ts';
import { PageDifference } from './page-difference.tsx';

const DIFFERENT = changeKind.options.filter((kind) => kind !== 'same');

interface Captures {
  earlier: string;
  later: string;
}

function ChangeRow({ change }: { change: PageChange }) {
  const { label, tone } = KINDS[change.kind];
  return (
    <div className="two-lines" title={`${change.url}\n${explain(change)}`}>
      <span className="row clip">
        <span className="clip spacer">{change.title || readableUrl(change.url)}</span>
        <span className={`badge ${tone}`}>{label}</span>
      </span>
      <span className="clip muted">{readableUrl(change.url)}</span>
    </div>
  );
}

function Changes({ earlier, later, only, count }: Captures & { only: ChangeKind | undefined; count: number }) {
  const [picked, setPicked] = useState<PageChange>();
  const { offset, limit, onVisible } = useVisibleRange();
  const kinds = only ? [only] : DIFFERENT;
  const { value, error, input } = useEngine('compare.pages', { earlier, later, kinds, offset, limit });
  const changeAt = (index: number) => value?.[index - input.offset];
  const chosen = picked ?? value?.[0];
  if (error) return <Message kind="problem">{error}</Message>;
  if (count === 0) return <p className="empty">{only ? 'There are no such pages.' : 'No page differs.'}</p>;

  return (
    <div className="changes">
      <VirtualGrid
        label="Compared pages"
        count={count}
        rowHeight={() => 52}
        onVisible={onVisible}
        onChoose={(index) => setPicked(changeAt(index))}
        isChosen={(index) => chosen !== undefined && changeAt(index)?.url === chosen.url}
      >
        {(index) => {
          const change = changeAt(index);
          return change && <ChangeRow change={change} />;
        }}
      </VirtualGrid>
      {chosen && <PageDifference key={chosen.url} change={chosen} />}
    </div>
  );
}

export function Comparison({ earlier, later, children }: Captures & { children: ReactNode }) {
  const [only, setOnly] = useState<ChangeKind>();
  const { value: counts, error } = useEngine('compare.counts', { earlier, later });
  const count = (only ? [only] : DIFFERENT).reduce((sum, kind) => sum + (counts?.[kind] ?? 0), 0);
  // The two kinds that only tell of a capture's limits are not shown where there are none.
  const kinds = changeKind.options.filter((kind) => counts && (counts[kind] > 0 || !kind.endsWith('Reached')));
  return (
    <div className="comparison">
      <div className="toolbar">
        {children}
        <span className="spacer" />
        {kinds.map((kind) => (
          <button
            key={kind}
            type="button"
            className="chip"
            aria-pressed={kind === only}
            onClick={() => setOnly(kind === only ? undefined : kind)}
          >
            {counts?.[kind].toLocaleString('en')} {KINDS[kind].label.toLowerCase()}
          </button>
        ))}
      </div>
      {error && <Message kind="problem">{error}</Message>}
      {!counts && !error && <p className="empty">Comparing the pages…</p>}
      {counts && <Changes key={only} earlier={earlier} later={later} only={only} count={count} />}
    </div>
  );
}
