import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Counts } from '../../../shared/api/crawls.ts';
import { Problem } from '../../../shared/problem.ts';
import { isUnfetched } from '../../../shared/report/words.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { FAILURE_CODES, SKIP_CODES } from '../../crawl/folder/crawl-log.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import { restoreFrontier } from '../../crawl/folder/frontier-file.ts';
import { type Task, UNWATCHED } from '../../task.ts';
import { readLog } from './log-file.ts';
import type { LogLine } from '../../crawl/folder/log-line.ts';
import { LogTable } from './log-table.ts';
import { Report } from './report.ts';
import { Frontier } from '../../crawl/tables/frontier.ts';

/** Says what may be named in a report that leaves the archive. */
interface Access {
  allowsUrl(url: string): boolean;
  allowsSeed(seed: string): boolean;
}

const OPEN: Access = { allowsUrl: () => true, allowsSeed: () => true };

/** Returns the ID of the latest crawl that is no patch. */
export function latestCapture(archive: Archive): string {
  const id = CrawlFolder.ids(archive).find((one) => new CrawlFolder(archive, one).settings.kind !== 'patch');
  if (!id) throw new Problem('This archive has no capture to report on. Capture a seed, or name a crawl log.');
  return id;
}

/** Yields a line for each address that a limit or a rule still holds back. */
async function* heldBackLines(archive: Archive, { folder, frontier, seeds }: CrawlRecord, task: Task) {
  const time = Date.parse(folder.settings.startedAt);
  for (const entries of frontier.batches()) {
    await setImmediate(undefined, { signal: task.signal });
    for (const { state, url, hops, via, seed } of entries) {
      const status = state === 'private' ? FAILURE_CODES.private : SKIP_CODES[state];
      // A site blocks a page by refusing it, and the rest of its pages are then held back.
      if (!status || (state === 'blocked' && archive.captures.allInCrawl(folder.id, url).length > 0)) continue;
      const way = { url, hops, via: withoutFragment(via ?? ''), source: seeds[seed]?.url ?? '' };
      yield { ...way, status, size: 0, mime: 'unknown', time, millis: 0, annotations: state } satisfies LogLine;
    }
  }
}

/** Returns the report of one crawl, without the lines and seeds that `access` withholds. */
export async function reportOfCapture(
  archive: Archive,
  id: string,
  { access = OPEN, task = UNWATCHED }: { access?: Access; task?: Task } = {},
): Promise<Report> {
  const folder = new CrawlFolder(archive, id);
  await restoreFrontier(Frontier.of(archive, id), folder.path);
  const record = new CrawlRecord(archive, folder);
  const summary = record.summary();
  const name = `Capture of ${folder.settings.startedAt.slice(0, 16).replace('T', ' ')} UTC`;

  const table = new LogTable();
  let withheld = 0;
  const take = (line: LogLine) => {
    if (!access.allowsUrl(line.url) || !access.allowsSeed(line.source)) withheld++;
    else table.add(line.via === '' || access.allowsUrl(line.via) ? line : { ...line, via: '' });
  };
  // The log also names what was held back at first and fetched in the end, as after a limit was raised.
  const hasFrontier = !record.frontier.isEmpty;
  const takeLogged = (line: LogLine) => {
    if (!hasFrontier || !isUnfetched(line.status)) take(line);
  };
  const path = join(folder.path, 'crawl.log');
  const { badLines, warnings } = existsSync(path)
    ? await readLog(path, 'crawl.log', task, takeLogged)
    : { badLines: 0, warnings: ['This capture has no crawl.log, so there is nothing to count.'] };
  for await (const line of heldBackLines(archive, record, task)) take(line);
  if (summary.state !== 'finished') warnings.push('This capture has not finished. The figures are of its work so far.');
  if (withheld > 0) warnings.push('A part of the capture is left out of this report and its sums.');

  const seeds = summary.seeds.filter(({ url }) => access.allowsSeed(url));
  const limits = folder.settings.seeds.flatMap(
    ({ url, settings }) => (access.allowsSeed(url) && settings.maxBytes) || [],
  );
  // These counts would tell how much was left out.
  const keptOf = ({ pages, files }: Counts, storedBytes?: number) =>
    withheld > 0 ? undefined : { pages, files, storedBytes };
  return Report.of(table, {
    name,
    badLines,
    warnings,
    withheld,
    own: {
      kept: keptOf(summary.counts, summary.bytes),
      seeds: new Map(seeds.map(({ url, counts }) => [url, { kept: keptOf(counts), beyondDepth: counts.beyondDepth }])),
    },
    quotas: [...new Set(limits)].map((value) => ({ unit: 'bytes', value, isEstimate: false })),
  });
}
