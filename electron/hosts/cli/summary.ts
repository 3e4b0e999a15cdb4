import {
  type Counts,
  type CrawlSummary,
  describeRepeated,
  OUTCOME_WORDS,
  outcome,
} from '../../../shared/api/crawls.ts';
import { type Funnel, GHOSTSCRIPT_REMEDY, shownStages, STAGE_WORDS } from '../../../shared/api/eprints.ts';
import { describeEstimate, formatBytes, formatCount, formatDuration } from '../../../shared/quantities.ts';
import { funnelOf } from '../../eprints/funnel.ts';
import { printable, printLine, warn } from './terminal/output.ts';
import type { Engine } from '../../engine/engine.ts';
import { finishCatalog } from './host.ts';

function describeCounts(counts: Counts): string {
  const others = outcome.options.filter((name) => name !== 'files' && counts[name] > 0);
  const parts = others.map((name) => `${counts[name].toLocaleString('en')} ${OUTCOME_WORDS[name]}`);
  return [formatCount(counts.pages, 'page'), formatCount(counts.files, 'file'), ...parts].join(', ');
}

function describeFunnel(funnel: Funnel): string {
  const counts = shownStages(funnel).map((name) => `${funnel[name]} ${STAGE_WORDS[name]}`);
  return `Documents: ${counts.join(', ')}`;
}

export interface CrawlResult {
  summary: CrawlSummary;
  /** Only a crawl for e-prints has a funnel. */
  eprints?: Funnel;
}

/** Catalogs what the crawl has stored, which also judges its e-prints. */
export async function resultOf(engine: Engine, summary: CrawlSummary): Promise<CrawlResult> {
  // A crawl that has given up on the disk leaves its cataloging for when it is resumed.
  if (summary.paused !== 'disk') await finishCatalog(engine);
  // After an error the archive may be out of reach.
  if (summary.error) return { summary };
  const { candidates, files } = engine.session.workspace.eprints.tables;
  if (!candidates.crawls().includes(summary.id)) return { summary };
  const lacking = files.countLackingGhostscript();
  const waiting = formatCount(lacking, 'PostScript file waits', 'PostScript files wait');
  if (lacking > 0) warn(`${waiting} for review. ${GHOSTSCRIPT_REMEDY}`);
  return { summary, eprints: funnelOf(candidates, summary.id) };
}

/** Prints how a capture went, and sets the exit code. */
export async function printCrawl(
  { summary, eprints }: CrawlResult,
  { archive, json }: { archive: string; json?: boolean },
  extra: object = {},
): Promise<void> {
  const isEmpty = summary.counts.pages + summary.counts.known === 0;
  for (const { url, warnings } of summary.seeds) for (const warning of warnings) warn(`${url}: ${warning}`);
  if (json) await printLine(JSON.stringify({ ...summary, ...extra, eprints }));
  else if (!isEmpty) {
    for (const { url, status, counts, estimate } of summary.seeds) {
      await printLine(printable(`${status.padEnd(10)} ${url}  ${describeCounts(counts)}`));
      if (estimate) await printLine(`${' '.repeat(11)}In full: ${describeEstimate(estimate)}`);
    }
    if (summary.repeated) await printLine(describeRepeated(summary.repeated));
    if (eprints) await printLine(describeFunnel(eprints));
    await printLine(`${formatBytes(summary.bytes)} on disk, in ${formatDuration(summary.elapsedMs)}`);
    if (summary.awaitsVerdict) await printLine(`To drop this test: stillweb discard --archive "${archive}"`);
  }

  for (const { url, error } of summary.seeds) if (error) warn(`${url} was not captured. ${error}`);
  const isFinished = summary.state === 'finished';
  if (!isFinished)
    warn(`${summary.error ?? 'The capture was stopped.'} Go on with: stillweb resume --archive "${archive}"`);
  if (isEmpty || !isFinished) process.exitCode = 1;
}
