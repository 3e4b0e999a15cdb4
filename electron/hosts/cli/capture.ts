import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { type Counts, type CrawlSummary, OUTCOME_WORDS, outcome } from '../../../shared/api/crawls.ts';
import type { SeedSettings } from '../../../shared/api/seeds.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatBytes, formatCount, formatDuration } from '../../../shared/quantities.ts';
import { Archive } from '../../archive/archive.ts';
import { installedBrowser } from '../../capture/browser/installed-browser.ts';
import { systemNetwork } from '../../capture/network/network.ts';
import type { Crawl } from '../../crawl/crawl.ts';
import { Workspace } from '../../engine/workspace.ts';
import { parseSeeds } from '../../seeds/seed-store.ts';
import { printable, printLine, warn } from './output.ts';
import { stopRequested } from './signals.ts';

const TOOLS = { browser: installedBrowser, network: systemNetwork };

interface Options {
  archive: string;
  json?: boolean;
}

function linesOf(argument: string): string[] {
  if (/^https?:/i.test(argument)) return [argument];
  if (/^[^/]*\.(?:csv|tsv|xlsx?|ods)$|^[./\\].*\.(?:csv|tsv|xlsx?|ods)$/i.test(argument)) {
    throw new Problem(
      `${argument} is a spreadsheet, which Stillweb cannot read yet. Save its addresses as a text file, one a line.`,
    );
  }
  if (statSync(argument, { throwIfNoEntry: false })?.isFile())
    return legacyHookDecode(readFileSync(argument), 'utf-8').split(/[\r\n]/);
  if (/^[^/]*\.txt$|^(?:\.{0,2}[/\\][^/]|[a-z]:\\)/i.test(argument))
    throw new Problem(`There is no file ${argument}. Check its name and folder.`);
  return [argument];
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
  const workspace = await Workspace.open(await opening);
  try {
    workspace.archive.warnings.forEach(warn);
    await work(workspace);
  } finally {
    await workspace.close();
  }
}

export async function capture(addresses: string[], settings: SeedSettings, options: Options): Promise<void> {
  const unread: { text: string; reason: string }[] = [];
  const lines = addresses.flatMap((text) => {
    try {
      return linesOf(text);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      unread.push({ text, reason: error.message });
      return [];
    }
  });
  const parsed = parseSeeds(lines, settings);
  const refused = [...unread, ...parsed.refused].map(({ reason }) => reason);
  if (parsed.seeds.length === 0) {
    refused.slice(0, -1).forEach(warn);
    throw new Problem(refused.at(-1) ?? 'There is no address to capture. Give one like https://example.org/');
  }
  refused.forEach(warn);
  await withWorkspace(Archive.create(options.archive), async (workspace) => {
    workspace.write(() => workspace.seeds.put(parsed.seeds));
    await report(await finish(workspace.start(parsed.seeds, TOOLS)), options, { refused });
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
