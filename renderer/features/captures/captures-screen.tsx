import './captures.css';
import { useState } from 'react';
import { grouped } from '../../../shared/grouped.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { useEngine } from '../../app/queries.ts';
import { useApp, useRunningCrawl } from '../../app/store.ts';
import { formatMoment } from '../../ui/format.ts';
import { WithdrawnNote } from '../withdrawal/capture-menu.tsx';
import { CrawlStatus } from './crawl-status.tsx';
import { PageBrowser } from './page-browser.tsx';
import { WaitingCaptures } from './waiting-captures.tsx';

export function CapturesScreen() {
  const crawls = useApp((state) => state.crawls);
  const seed = useApp((state) => state.seedFilter);
  const running = useRunningCrawl();
  const trashed = grouped(useEngine('trash.list').value ?? [], ({ crawl }) => crawl);
  // A choice holds until the next capture starts.
  const [choice, setChoice] = useState<{ id: string; among: number }>();
  const chosen = choice?.among === crawls.length ? choice.id : undefined;
  const kept = crawls.filter(({ id, seeds }) => trashed.get(id)?.length !== seeds.length);
  const ofSeed = [...kept, ...crawls].find(({ seeds }) => seeds.some(({ url }) => url === seed));
  const shown = crawls.find(({ id }) => id === chosen) ?? ofSeed ?? running ?? kept[0] ?? crawls[0];

  return (
    <div className="captures">
      <header className="toolbar">
        <h2 className="spacer">Captures</h2>
        {crawls.length > 1 && (
          <select
            aria-label="Which capture"
            value={shown?.id}
            onChange={(event) => setChoice({ id: event.target.value, among: crawls.length })}
          >
            {crawls.map(({ id, startedAt, counts, state, kind, seeds }) => (
              <option key={id} value={id}>
                {formatMoment(startedAt)}: {formatCount(counts.pages, 'page')}
                {kind === 'import' && ', imported'}
                {kind === 'test' && ', test'}
                {state === 'finished' ? '' : `, ${state}`}
                {trashed.has(id) &&
                  (trashed.get(id)?.length === seeds.length ? ', in the trash' : ', partly in the trash')}
              </option>
            ))}
          </select>
        )}
      </header>
      <WaitingCaptures />
      {shown && <WithdrawnNote crawl={shown.id} />}
      {shown && <CrawlStatus crawl={shown} />}
      <PageBrowser />
    </div>
  );
}
