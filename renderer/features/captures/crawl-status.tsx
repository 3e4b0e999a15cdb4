import { Play, Square } from 'lucide-react';
import { useCallback, useState } from 'react';
import { type CrawlSummary, OUTCOME_WORDS, type Outcome, outcome } from '../../../shared/api/crawls.ts';
import { formatBytes, formatCount, formatDuration } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { isRunning, takeProgress, useApp, useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Message, ProgressBar } from '../../ui/feedback.tsx';
import { readableUrl } from '../../ui/format.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { StatusBadge } from '../seeds/status-badge.tsx';
import { shareDone, stopCapture } from './running-job.tsx';
import { Thumbnail } from './thumbnail.tsx';
import { UrlList } from './url-list.tsx';

const LATEST = 8;
const NOTES_SHOWN = 50;
const TROUBLE: Outcome[] = ['failed', 'blocked'];

function LatestPages({ elapsedMs }: { elapsedMs: number }) {
  // Once a second, so that a picture has time to arrive before it moves on.
  const second = Math.floor(elapsedMs / 1000);
  // oxlint-disable-next-line exhaustive-deps -- a new second is the reason to ask again
  const latest = useAnswer(useCallback(() => api.call('pages.list', { limit: LATEST }), [second])).value?.pages ?? [];
  return (
    <div className="latest" role="group" aria-label="Latest pages">
      {latest.map((page) => (
        <button
          key={page.id}
          type="button"
          title={page.title || page.url}
          onClick={() => useApp.setState({ replaying: page })}
        >
          <Thumbnail page={page} />
        </button>
      ))}
    </div>
  );
}

function Notes({ crawl }: { crawl: CrawlSummary }) {
  const notes = crawl.seeds.flatMap(({ url, error, warnings }) => [
    ...(error ? [{ url, text: error, kind: 'problem' as const }] : []),
    ...warnings.map((text) => ({ url, text, kind: 'warning' as const })),
  ]);
  return (
    <div className="notes">
      {crawl.error && <Message kind="problem">{crawl.error}</Message>}
      {notes.slice(0, NOTES_SHOWN).map(({ url, text, kind }) => (
        <Message key={url + text} kind={kind}>
          {crawl.seeds.length > 1 && <strong>{readableUrl(url)}: </strong>}
          {text}
        </Message>
      ))}
    </div>
  );
}

function headingOf({ state, seeds }: CrawlSummary): string {
  const subject = seeds.length === 1 ? readableUrl(seeds[0]?.url ?? '') : formatCount(seeds.length, 'seed');
  return state === 'interrupted' ? `Interrupted: ${subject}` : subject;
}

export function CrawlStatus({ crawl }: { crawl: CrawlSummary }) {
  const [listed, setListed] = useState<Outcome>();
  const isBusy = useRunningCrawl() !== undefined;
  const { counts, seeds } = crawl;
  const statuses = [...new Set(seeds.map(({ status }) => status))];

  return (
    <section className="card crawl" aria-label="Capture">
      <div className="row">
        <h3 className="clip">{headingOf(crawl)}</h3>
        {statuses.map((status) => (
          <StatusBadge key={status} status={status} />
        ))}
        <div className="spacer" />
        {isRunning(crawl) && (
          <Button icon={Square} isDisabled={crawl.state === 'stopping'} onPress={stopCapture}>
            {crawl.state === 'stopping' ? 'Stopping…' : 'Stop'}
          </Button>
        )}
        {crawl.resumable && (
          <Button
            icon={Play}
            isDisabled={isBusy}
            onPress={() => attempt(api.call('crawls.resume', { id: crawl.id }).then(takeProgress))}
          >
            {crawl.state === 'finished' ? 'Try again' : 'Resume'}
          </Button>
        )}
      </div>
      {isRunning(crawl) && <ProgressBar share={shareDone(crawl)} />}
      <div className="figures">
        <strong>{formatCount(counts.pages, 'page')}</strong>
        <span>{formatBytes(crawl.bytes)}</span>
        <span>{formatDuration(crawl.elapsedMs)}</span>
        {isRunning(crawl) && <span>{formatCount(Math.round(crawl.pagesPerMinute), 'page')} a minute</span>}
        {outcome.options
          .filter((name) => counts[name] > 0)
          .map((name) => (
            <button
              key={name}
              type="button"
              className={TROUBLE.includes(name) ? 'link danger' : 'link'}
              onClick={() => setListed(name)}
            >
              {name === 'files'
                ? formatCount(counts.files, 'file')
                : `${counts[name].toLocaleString('en')} ${OUTCOME_WORDS[name]}`}
            </button>
          ))}
      </div>
      {isRunning(crawl) && <LatestPages elapsedMs={crawl.elapsedMs} />}
      <Notes crawl={crawl} />
      {listed && <UrlList crawl={crawl} outcome={listed} onClose={() => setListed(undefined)} />}
    </section>
  );
}
