import { type Counts, type CrawlSummary, OUTCOME_WORDS, outcome } from '../../../shared/api/crawls.ts';
import type { OwnSettings } from '../../../shared/api/settings.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatBytes, formatCount, formatDuration } from '../../../shared/quantities.ts';
import { Archive } from '../../archive/archive.ts';
import { installedBrowser } from '../../capture/browser/installed-browser.ts';
import { systemNetwork } from '../../capture/network/network.ts';
import type { Crawl } from '../../crawl/crawl.ts';
import { Workspace } from '../../engine/workspace.ts';
import { Profile } from '../../profile/profile.ts';
import { printable, printLine, warn } from './output.ts';
import { readSeedArguments } from './seed-arguments.ts';
import { stopRequested } from './signals.ts';

const TOOLS = { browser: installedBrowser, network: systemNetwork };

interface Options {
  archive: string;
  json?: boolean;
  column?: string;
}

function describeCounts(counts: Counts): string {
  const others = outcome.options.filter((name) => name !== 'files' && counts[name] > 0);
  const parts = others.map((name) => `${counts[name].toLocaleString('en')} ${OUTCOME_WORDS[name]}`);
  return [formatCount(counts.pages, 'page'), formatCount(counts.files, 'file'), ...parts].join(', ');
}

async function finish(crawl: Crawl): Promise<CrawlSummary> {
  const { isTTY } = process.stderr;
  const show = () => {
    const { counts, bytes } = crawl.summary();
    const line = `${formatCount(counts.pages, 'page')}, ${formatBytes(bytes)}, ${counts.queued} still to fetch`;
    process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
  };
  const ticker = setInterval(show, isTTY ? 500 : 10_000);
  void stopRequested().then(() => crawl.stop());
  const summary = await crawl.done;
  clearInterval(ticker);
  if (isTTY) process.stderr.write('\r\x1b[K');
  return summary;
}

async function report(summary: CrawlSummary, { archive, json }: Options, extra: object = {}): Promise<void> {
  const failures = summary.seeds.flatMap(({ url, error }) => (error ? [`${url} was not captured. ${error}`] : []));
  const isEmpty = summary.counts.pages === 0;
  for (const { url, warnings } of summary.seeds) for (const warning of warnings) warn(`${url}: ${warning}`);
  if (json) await printLine(JSON.stringify({ ...summary, ...extra }));
  else if (!isEmpty) {
    for (const { url, status, counts } of summary.seeds)
      await printLine(printable(`${status.padEnd(10)} ${url}  ${describeCounts(counts)}`));
    await printLine(`${formatBytes(summary.bytes)} in ${formatDuration(summary.elapsedMs)}`);
  }
  const resume = `Go on with: stillweb resume --archive "${archive}"`;
  if (summary.state !== 'finished') failures.push(`${summary.error ?? 'The capture was stopped.'} ${resume}`);
  for (const failure of failures) warn(failure);
  if (isEmpty || summary.state !== 'finished') process.exitCode = 1;
}

async function withWorkspace(opening: Promise<Archive>, work: (workspace: Workspace) => Promise<void>): Promise<void> {
  const workspace = await Workspace.open(await opening, new Profile());
  try {
    workspace.archive.warnings.forEach(warn);
    await work(workspace);
  } finally {
    await workspace.close();
  }
}

export async function capture(addresses: string[], settings: OwnSettings, options: Options): Promise<void> {
  const given = await readSeedArguments(addresses, options.column);
  given.refused.slice(0, given.count === 0 ? -1 : undefined).forEach(warn);
  if (given.count === 0)
    throw new Problem(given.refused.at(-1) ?? 'There is no address to capture. Give one like https://example.org/');
  await withWorkspace(Archive.create(options.archive), async (workspace) => {
    const seeds = given.addTo(workspace, settings).map(({ url }) => workspace.seeds.get(url));
    await report(await finish(workspace.start(seeds, TOOLS)), options, { refused: given.refused });
  });
}

export async function resume(options: Options): Promise<void> {
  await withWorkspace(Archive.write(options.archive), async (workspace) => {
    const summaries = workspace.summaries();
    const [latest] = summaries;
    if (!latest) throw new Problem(`${options.archive} has no capture to resume. Start one with: stillweb capture URL`);
    // What failed in a finished capture is tried again only if no later one has been made.
    const unfinished = summaries.find(({ resumable, state }, at) => resumable && (state !== 'finished' || at === 0));
    if (unfinished) return report(await finish(workspace.resume(unfinished.id, TOOLS)), options);
    warn('Every capture is finished; there is nothing to resume.');
    if (options.json) await printLine(JSON.stringify(latest));
  });
}
