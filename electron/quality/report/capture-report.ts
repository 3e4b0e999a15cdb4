import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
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

/** Returns the report of one crawl, without the lines and seeds that `access` withholds. */
export async function reportOfCapture(
  archive: Archive,
  id: string,
  { access = OPEN, task = UNWATCHED }: { access?: Access; task?: Task } = {},
): Promise<Report> {
  const folder = new CrawlFolder(archive, id);
  await restoreFrontier(Frontier.of(archive, id), folder.path);
  const summary = new CrawlRecord(archive, folder).summary();
  const name = `Capture of ${folder.settings.startedAt.slice(0, 16).replace('T', ' ')} UTC`;

  const table = new LogTable();
  let withheld = 0;
  const take = (line: LogLine) => {
    if (!access.allowsUrl(line.url) || !access.allowsSeed(line.source)) withheld++;
    else table.add(line.via === '' || access.allowsUrl(line.via) ? line : { ...line, via: '' });
  };
  const path = join(folder.path, 'crawl.log');
  const { badLines, warnings } = existsSync(path)
    ? await readLog(path, 'crawl.log', task, take)
    : { badLines: 0, warnings: ['This capture has no crawl.log, so there is nothing to count.'] };
  if (summary.state !== 'finished') warnings.push('This capture has not finished. The figures are of its work so far.');
  if (withheld > 0) warnings.push('A part of the capture is left out of this report and its sums.');

  const seeds = summary.seeds.filter(({ url }) => access.allowsSeed(url));
  const limits = folder.settings.seeds.flatMap(
    ({ url, settings }) => (access.allowsSeed(url) && settings.maxBytes) || [],
  );
  return Report.of(table, {
    name,
    badLines,
    warnings,
    withheld,
    beyondDepth: new Map(seeds.map(({ url, counts }) => [url, counts.beyondDepth])),
    quotas: [...new Set(limits)].map((value) => ({ unit: 'bytes', value, isEstimate: false })),
  });
}
