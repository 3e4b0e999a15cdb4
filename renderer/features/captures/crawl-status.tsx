import { useState } from 'react';
import {
  type CrawlSummary,
  describeRepeated,
  OUTCOME_WORDS,
  type Outcome,
  outcome,
  PAUSE_WORDS,
} from '../../../shared/api/crawls.ts';
import { formatBytes, formatCount, formatDuration } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { startCapture } from '../../app/start-capture.ts';
import { isRunning, useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Message, ProgressBar } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';
import { StatusBadge } from '../seeds/status-badge.tsx';
import { CrawlControls } from './crawl-controls.tsx';
import { Estimates } from './estimates.tsx';
import { ExcludeDialog } from './exclude-dialog.tsx';
import { shareDone } from './running-job.tsx';
import { Thumbnail } from '../../app/thumbnail.tsx';
import { UrlList } from './url-list.tsx';

const LATEST = 8;
const NOTES_SHOWN = 50;
const TROUBLE: Outcome[] = ['failed', 'blocked'];

function LatestPages({ crawl }: { crawl: string }) {
  const latest = useEngine('pages.list', { crawl, limit: LATEST }).value?.pages ?? [];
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

/** Gives the seed of a site that has moved its new address, unless that is a seed already. */
async function captureMoved(from: string, to: string): Promise<void> {
  const [before, known] = await Promise.all([from, to].map((url) => api.call('seeds.find', { url })));
  if (before && (!known || known.url === before.url)) {
    // A sign-in belongs to the old host.
    const { signIn: _signIn, ...settings } = before.settings;
    await api.call('sheet.edit', [{ before, after: { ...before, url: to, settings, survey: null } }]);
  } else if (!known) await api.call('seeds.add', { lines: [to], settings: {} });
  await startCapture([to]);
}

function Notes({ crawl }: { crawl: CrawlSummary }) {
  const moves = crawl.seeds.flatMap(({ url, movedTo }) => (movedTo ? [{ from: url, to: movedTo }] : []));
  const notes = crawl.seeds.flatMap(({ url, error, warnings }) => [
    ...(error ? [{ url, text: error, kind: 'problem' as const }] : []),
    ...warnings.map((text) => ({ url, text, kind: 'warning' as const })),
  ]);
  return (
    <div className="notes">
      {crawl.error && <Message kind="problem">{crawl.error}</Message>}
      {crawl.kind === 'import' && crawl.state !== 'finished' && (
        <Message kind="warning">This import has not finished. Import the same files again to complete it.</Message>
      )}
      {crawl.paused && <Message kind="warning">{PAUSE_WORDS[crawl.paused]}</Message>}
      {crawl.kind === 'byHand' && isRunning(crawl) && (
        <p>Browse in the window that has opened. While its bar is red, all that it shows goes into the archive.</p>
      )}
      <Estimates seeds={crawl.seeds} />
      {notes.slice(0, NOTES_SHOWN).map(({ url, text, kind }) => (
        <Message key={url + text} kind={kind}>
          {crawl.seeds.length > 1 && <strong>{readableUrl(url)}: </strong>}
          {text}
        </Message>
      ))}
      {moves.slice(0, NOTES_SHOWN).map(({ from, to }) => (
        <div key={from} className="row">
          <Button onPress={() => attempt(captureMoved(from, to))}>Capture {readableUrl(to)}</Button>
        </div>
      ))}
    </div>
  );
}

function headingOf({ state, seeds, kind }: CrawlSummary): string {
  const subject = seeds.length === 1 ? readableUrl(seeds[0]?.url ?? '') : formatCount(seeds.length, 'seed');
  if (kind === 'import' && seeds.length === 0) return 'Import';
  if (state === 'interrupted') return `Interrupted: ${subject}`;
  return (
    { full: '', sample: '', test: 'Test of ', byHand: 'By hand: ', patch: 'Patch of ', import: 'Imported: ' }[kind] +
    subject
  );
}

/** With `only`, the results and notes are those of these seeds. The figures are always the whole crawl's. */
export function CrawlStatus({ crawl, only }: { crawl: CrawlSummary; only: string[] | undefined }) {
  const [listed, setListed] = useState<Outcome>();
  const { counts } = crawl;
  const wanted = only && new Set(only);
  const seeds = crawl.seeds.filter(({ url }) => wanted?.has(url) ?? true);
  const isQueue = listed === 'queued' && isRunning(crawl);
  // Whether another program got all of a site is not known.
  const statuses = crawl.kind === 'import' ? [] : [...new Set(seeds.map(({ status }) => status))];
  const countOf = (status: string) => seeds.filter((seed) => seed.status === status).length;

  return (
    <section className="card crawl" aria-label="Capture">
      <div className="row">
        <h3 className="clip">{headingOf({ ...crawl, seeds })}</h3>
        {crawl.paused ? (
          <span className="badge stopped">Paused</span>
        ) : (
          statuses.map((status) => (
            <StatusBadge key={status} status={status} count={statuses.length > 1 ? countOf(status) : undefined} />
          ))
        )}
        <div className="spacer" />
        <div className="row">
          <CrawlControls crawl={crawl} />
        </div>
      </div>
      {isRunning(crawl) && !crawl.isByHand && <ProgressBar share={shareDone(crawl)} />}
      <div className="figures">
        {only && <span className="muted">All {formatCount(crawl.seeds.length, 'seed')} of this capture:</span>}
        <strong>{formatCount(counts.pages, 'page')}</strong>
        {crawl.repeated && <span>{describeRepeated(crawl.repeated)}</span>}
        <span>{formatBytes(crawl.bytes)} on disk</span>
        <span>
          {crawl.kind === 'import' ? `Imported ${formatMoment(crawl.startedAt)}` : formatDuration(crawl.elapsedMs)}
        </span>
        {isRunning(crawl) && !crawl.paused && (
          <span>{formatCount(Math.round(crawl.pagesPerMinute), 'page')} a minute</span>
        )}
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
      {crawl.awaited && <p className="muted clip">Waiting for {readableUrl(crawl.awaited)}</p>}
      {isRunning(crawl) && <LatestPages crawl={crawl.id} />}
      <Notes crawl={{ ...crawl, seeds }} />
      {isQueue && <ExcludeDialog onClose={() => setListed(undefined)} />}
      {listed && !isQueue && <UrlList crawl={crawl} outcome={listed} onClose={() => setListed(undefined)} />}
    </section>
  );
}
