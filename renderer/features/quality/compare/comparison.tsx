import './compare.css';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  CHANGE_WORDS,
  type ChangeKind,
  type ComparedCrawls,
  changeKind,
  explainChange,
  type PageChange,
} from '../../../../shared/api/comparisons.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { useEngine } from '../../../app/queries.ts';
import { useScreenCommands } from '../../../app/screen-commands.ts';
import { useApp, useRunningCrawl } from '../../../app/store.ts';
import { Button } from '../../../ui/button.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { useVisibleRange } from '../../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../../ui/virtual-grid.tsx';
import { PageDifference } from './page-difference.tsx';
import { SaveDigest } from './save-digest.tsx';

const DIFFERENT = changeKind.options.filter((kind) => kind !== 'same');

const BADGES: Partial<Record<ChangeKind, string>> = { vanished: 'failed', changed: 'incomplete', new: 'complete' };

interface Props {
  crawls: ComparedCrawls;
  /** These go at the start of the toolbar. */
  children: ReactNode;
}

function ChangeRow({ change }: { change: PageChange }) {
  return (
    <div className="two-lines" title={`${change.url}\n${explainChange(change)}`}>
      <span className="row clip">
        <span className="clip spacer">{change.title || readableUrl(change.url)}</span>
        <span className={`badge ${BADGES[change.kind] ?? ''}`}>{CHANGE_WORDS[change.kind]}</span>
      </span>
      <span className="clip muted">{readableUrl(change.url)}</span>
    </div>
  );
}

function Changes({ crawls, only, count }: { crawls: ComparedCrawls; only: ChangeKind | undefined; count: number }) {
  const [picked, setPicked] = useState<PageChange>();
  const { offset, limit, onVisible } = useVisibleRange();
  const kinds = only ? [only] : DIFFERENT;
  const { value, error, input } = useEngine('compare.pages', { ...crawls, kinds, offset, limit });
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

function CountedChanges({ crawls, children }: Props) {
  const [isSaving, setSaving] = useState(false);
  const [only, setOnly] = useState<ChangeKind>();
  const { value: counts, error } = useEngine('compare.counts', crawls);
  useScreenCommands({ saveChanges: counts && (() => setSaving(true)) });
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
            {counts?.[kind].toLocaleString('en')} {CHANGE_WORDS[kind].toLowerCase()}
          </button>
        ))}
        <Button icon={Download} isDisabled={!counts} onPress={() => setSaving(true)}>
          Save changes…
        </Button>
      </div>
      {isSaving && <SaveDigest crawls={crawls} onClose={() => setSaving(false)} />}
      {error && <Message kind="problem">{error}</Message>}
      {!counts && !error && <p className="empty">Comparing the pages…</p>}
      {counts && <Changes key={only} crawls={crawls} only={only} count={count} />}
    </div>
  );
}

/** Lists what is new, changed and gone. It compares again when a crawl or an erasure may have changed that. */
export function Comparison(props: Props) {
  const running = useRunningCrawl()?.id;
  const erasures = useApp((state) => state.erasures);
  return <CountedChanges key={JSON.stringify([props.crawls, running, erasures])} {...props} />;
}
