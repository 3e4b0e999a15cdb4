import './page-gaps.css';
import { AppWindow, Bandage, ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import type { Gap } from '../../../shared/api/page-in-view.ts';
import type { ReplayTarget } from '../../../shared/api/replay-frame.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { describeStatus } from '../../../shared/report/words.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { openExactly } from '../../app/open-exactly.tsx';
import { useInView } from '../../app/page-in-view.ts';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { formatMoment } from '../../ui/format.ts';
import { change } from './use-assessment.ts';

function describe({ kind, status, timestamp }: Gap): string {
  if (kind === 'refused') return `The site answered ${status} (${describeStatus(status ?? 0)})`;
  if (kind === 'otherDate') return `From ${formatMoment(timestamp ?? '')}`;
  return kind === 'missing' ? 'Not in the archive' : 'Cut short';
}

/** Offers exact replay for a page that the last check found the viewer to show wrongly. */
export function ViewerFault({ shown }: { shown: ReplayTarget }) {
  const { page } = useInView();
  const { url } = shown;
  const capture = page?.timestamp === shown.timestamp ? page.crawl : null;
  const options = { isWanted: capture !== null };
  const { value: fault, isCurrent } = useEngine('quality.viewerFault', { capture: capture ?? '', url }, options);
  if (!fault || !isCurrent) return null;
  return (
    <section className="page-gaps row" aria-label="A fault of the viewer">
      <span className="badge incomplete">Wrong in the viewer</span>
      <span className="clip spacer" title={fault}>
        {fault}
      </span>
      <Button icon={AppWindow} onPress={() => attempt(openExactly(shown))}>
        Open exactly
      </Button>
    </section>
  );
}

/** What the page in view lacks, and what it has from another date. A page that is whole shows nothing. */
export function PageGaps({ shown }: { shown: ReplayTarget }) {
  const { page } = useInView();
  const [isOpen, setOpen] = useState(false);
  const [isPatching, setPatching] = useState(false);
  if (!page || page.timestamp !== shown.timestamp || page.gaps.length === 0) return null;

  const { crawl } = page;
  const lacking = page.gaps.filter(({ kind }) => kind !== 'otherDate');
  const borrowed = page.gaps.filter(({ kind }) => kind === 'otherDate');

  function patch(capture: string, url: string) {
    setPatching(true);
    const patching = api.call('quality.patchPage', { capture, page: url, lacks: lacking });
    change(
      patching.finally(() => setPatching(false)),
      'Patching',
    );
  }

  return (
    <section className="page-gaps" aria-label="What the page lacks">
      <div className="row">
        <button type="button" className="row spacer" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? <ChevronDown /> : <ChevronUp />}
          {lacking.length > 0 && <span className="badge failed">Lacks {formatCount(lacking.length, 'item')}</span>}
          {borrowed.length > 0 && (
            <span className="badge incomplete">{formatCount(borrowed.length, 'item')} from another date</span>
          )}
        </button>
        {crawl !== null && lacking.length > 0 && (
          <Button icon={Bandage} isDisabled={isPatching} onPress={() => patch(crawl, page.url)}>
            {isPatching ? 'Patching…' : 'Patch this page'}
          </Button>
        )}
      </div>
      {isOpen && (
        <ul>
          {[...lacking, ...borrowed].map((gap) => (
            <li key={gap.url} className="row" title={gap.url}>
              <span className="clip spacer">{gap.url}</span>
              <span className="muted">{describe(gap)}</span>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
