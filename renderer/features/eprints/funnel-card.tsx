import { useState } from 'react';
import type { Output } from '../../../shared/api/contract.ts';
import { type Site, STAGE_WORDS, type Stage, shownStages } from '../../../shared/api/eprints.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { useApp, useRunningCrawl } from '../../app/store.ts';
import { ProgressBar } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';
import { shareDone } from '../captures/running-job.tsx';
import { CandidateList } from './candidate-list.tsx';
import { showTab } from './state.ts';

interface Props {
  overview: Output<'eprints.overview'>;
  sites: Site[];
  /** The latest crawl is shown if none is given. */
  crawl: string | undefined;
  onCrawl: (crawl: string) => void;
}

export function FunnelCard({ overview: { harvests, funnel, isJudging }, sites, onCrawl, crawl = harvests[0] }: Props) {
  const [listed, setListed] = useState<Stage>();
  const crawls = useApp((state) => state.crawls);
  const running = useRunningCrawl();
  const urls = new Set(sites.map(({ url }) => url));
  const down = sites.filter(({ wasDown }) => wasDown).length;

  if (running?.kind === 'full' && running.seeds.some(({ url }) => urls.has(url))) {
    const { pages, known, queued } = running.counts;
    return (
      <section className="card" aria-label="Harvest">
        <p>
          <strong>Harvesting:</strong> {formatCount(pages, 'page or document', 'pages and documents')} fetched,{' '}
          {known.toLocaleString('en')} already known, {queued.toLocaleString('en')} still to fetch. Judging follows.
        </p>
        <ProgressBar share={shareDone(running)} />
      </section>
    );
  }
  if (!funnel || !crawl) return null;
  return (
    <section className="card funnel" aria-label="Harvest">
      <div className="funnel-steps">
        {shownStages(funnel).map((stage) => (
          <button
            key={stage}
            type="button"
            className={stage}
            disabled={funnel[stage] === 0}
            onClick={() => setListed(stage)}
          >
            <strong>{funnel[stage].toLocaleString('en')}</strong> <span>{STAGE_WORDS[stage]}</span>
            <progress className="progress" value={funnel[stage]} max={funnel.found || 1} aria-hidden />
          </button>
        ))}
      </div>
      <div className="funnel-run">
        <select aria-label="Which harvest" value={crawl} onChange={(event) => onCrawl(event.target.value)}>
          {crawls
            .filter(({ id }) => harvests.includes(id))
            .map(({ id, startedAt }) => (
              <option key={id} value={id}>
                {formatMoment(startedAt)}
              </option>
            ))}
        </select>
        {isJudging && <span className="muted">Judging…</span>}
        {down > 0 && (
          <button type="button" className="link danger" onClick={() => showTab('sites')}>
            {formatCount(down, 'site was', 'sites were')} down
          </button>
        )}
      </div>
      {listed && (
        <CandidateList crawl={crawl} stage={listed} count={funnel[listed]} onClose={() => setListed(undefined)} />
      )}
    </section>
  );
}
