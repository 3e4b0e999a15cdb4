// A rebuilt index lacks the records of a lost WARC. The crawl's log and holdings know enough of them to index
// stand-ins, so that their catalog records, edits and inherited access stay.
import { join } from 'node:path';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { readLines } from '../../archive/line-file.ts';
import { STAND_IN } from '../../archive/warc-damage.ts';
import { type Task, withProgress } from '../../task.ts';
import { Fields } from '../../warc/http-head.ts';
import type { LocatedRecord } from '../../warc/record.ts';
import type { CrawlFolder } from '../folder/crawl-folder.ts';
import { type LogLine, parseLogLine } from '../folder/log-line.ts';
import { HoldingsFile } from './holdings-file.ts';

const BATCH = 1000;
const DIGEST = / (sha256:[0-9a-f]{64}) /;

/** Returns, by address, the IDs of the records that a seed holds and the index lacks. */
async function lackingRecords(archive: Archive, { id }: CrawlFolder, task: Task) {
  const lacking = new Map<string, string[]>();
  for await (const held of withProgress(new HoldingsFile(archive, id).lines(), task)) {
    if (!held || archive.captures.allInCrawl(id, held.url).some(({ recordId }) => recordId === held.record)) continue;
    lacking.set(held.url, [...new Set([...(lacking.get(held.url) ?? []), held.record])]);
  }
  return lacking;
}

/** The log does not say what was captured signed in, so all of a crawl that may have been is closed. */
function mayBeSignedIn({ captures }: Archive, { id, settings, isByHand }: CrawlFolder): boolean {
  if (isByHand || settings.seeds.some((seed) => seed.settings.signIn)) return true;
  for (const { restricted } of captures.ofCrawl(id)) if (restricted) return true;
  return false;
}

function recordOf(line: LogLine, warc: string, more: Record<string, string | undefined>): LocatedRecord {
  const fields = Fields.of({
    'WARC-Type': line.annotations.includes('duplicate:digest') ? 'revisit' : 'response',
    'WARC-Target-URI': line.url,
    'WARC-Date': new Date(line.time).toISOString(),
    'WARC-Truncated': /truncated:(\w+)/.exec(line.annotations)?.[1],
    ...more,
  });
  const type = line.mime === 'no-type' ? undefined : line.mime;
  const http = { line: `HTTP/1.1 ${line.status}`, fields: Fields.of({ 'Content-Type': type }) };
  return { warc, offset: STAND_IN, length: 0, fields, http, payloadSize: line.size, payload: undefined };
}

/** Indexes a stand-in for each logged response to a GET that the index lacks. `warc` names the faulty file. */
export async function addStandIns(archive: Archive, folder: CrawlFolder, warc: string, task: Task): Promise<void> {
  const { cache, captures, indexer, damage } = archive;
  const lacking = await lackingRecords(archive, folder, task);
  const access = mayBeSignedIn(archive, folder) ? 'restricted' : undefined;
  const indexedBytes = captures.indexedBytes().get(warc) ?? 0;
  const add = (text: string) => {
    const line = parseLogLine(text);
    const digest = DIGEST.exec(text)?.[1];
    if (!line || !digest || line.status < 100 || line.annotations.includes('method:')) return;
    // After a power cut the address may have been fetched again.
    const isIndexed = (known: Capture) => known.digest === digest || known.time >= line.time;
    if (captures.inCrawl(folder.id, line.url).some(isIndexed)) return;
    const id = lacking.get(line.url)?.shift();
    const fields = { 'WARC-Record-ID': id, 'WARC-Payload-Digest': digest, 'Stillweb-Access': access };
    indexer.add([recordOf(line, warc, fields)]);
  };
  const batch: string[] = [];
  const flush = () =>
    cache.transaction(() => {
      damage.index.addWarc(warc, folder.id);
      damage.markFaulty(warc);
      batch.splice(0).forEach(add);
      damage.index.setIndexedBytes(warc, indexedBytes);
    });
  for await (const { text } of withProgress(readLines(join(folder.path, 'crawl.log')), task))
    if (batch.push(text) === BATCH) flush();
  flush();
}

/** Lists the pages whose metadata records are lost. Call this once the crawl's holdings are known. */
export function addStandInPages({ cache, captures, holdings, pages, changes }: Archive, { id }: CrawlFolder): void {
  cache.transaction(() => {
    for (const capture of captures.ofCrawl(id)) {
      const holder = holdings.holdersOf(capture).find(({ role }) => role === 'page');
      const isSuccess = (capture.status ?? 0) < 300 && !capture.requestKey;
      if (!holder || !isSuccess || pages.find(capture.url, id)) continue;
      pages.put(capture, { ...holder, title: '' });
      changes.add(capture.url);
    }
  });
}
