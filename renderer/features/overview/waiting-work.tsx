import type { ReactNode } from 'react';
import { MAX_LISTED_WORK, type Overview, type Work, type WorkItem } from '../../../shared/api/overview.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { goTo } from '../../app/navigation.ts';
import { attempt } from '../../app/notices.tsx';
import { startCapture } from '../../app/start-capture.ts';
import { Button } from '../../ui/button.tsx';
import { formatDay } from '../../ui/format.ts';

interface Props {
  title: string;
  work: Work;
  /** This is said in place of an empty list. */
  none: string;
  open: (item: WorkItem) => void;
  children?: ReactNode;
}

function WorkCard({ title, work: { total, items }, none, open, children }: Props) {
  const shown = items.slice(0, MAX_LISTED_WORK);
  return (
    <section className="work-card" aria-label={title}>
      <h3>
        <span className={total > 0 ? 'work-count' : 'work-count muted'}>{total.toLocaleString('en')}</span> {title}
      </h3>
      <ul>
        {total === 0 && <li className="muted">{none}</li>}
        {shown.map((item) => (
          <li key={`${item.site} ${item.crawl}`} className="row">
            <button type="button" className="link clip spacer" title={item.site} onClick={() => open(item)}>
              {item.name}
            </button>
            <span className="muted">{formatDay(item.at)}</span>
          </li>
        ))}
        {total > shown.length && <li className="muted">And {(total - shown.length).toLocaleString('en')} more</li>}
      </ul>
      {children}
    </section>
  );
}

export function WaitingWork({
  overview: { due, failed, unreviewed, undeposited, passedOver },
}: {
  overview: Overview;
}) {
  const openSite = ({ site }: WorkItem) => goTo({ site });
  const openView = (view: 'findings' | 'review') => (item: WorkItem) =>
    goTo({ capture: item.crawl, view, site: item.site });
  return (
    <div className="work-cards">
      <WorkCard title="Due" work={due} none="No repeat capture is due." open={openSite}>
        {passedOver > 0 && <p className="muted">{formatCount(passedOver, 'site is', 'sites are')} passed over.</p>}
        {due.total > 0 && (
          <Button onPress={() => attempt(startCapture(due.items.map(({ site }) => site)))}>
            Capture {formatCount(due.total, 'site')}
          </Button>
        )}
      </WorkCard>
      <WorkCard title="Failed or incomplete" work={failed} none="No site is in trouble." open={openView('findings')} />
      <WorkCard title="To review" work={unreviewed} none="No capture waits for review." open={openView('review')} />
      <WorkCard title="To deposit" work={undeposited} none="No accepted capture is waiting." open={openSite}>
        {undeposited.total > 0 && <Button onPress={() => goTo({ section: 'deposits' })}>Go to Deposits</Button>}
      </WorkCard>
    </div>
  );
}
