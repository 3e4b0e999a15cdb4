// Keeps the text and the picture of what a window shows, beside the capture of its page.
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Tab } from '../../capture/browser/tab.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { marksOf } from '../../crawl/job/page-records.ts';
import { VERSION } from '../../installation.ts';
import { Block } from '../../warc/block.ts';
import { newRecord } from '../../warc/record.ts';
import { WarcWriter } from '../../warc/writer.ts';

const PAGE_MS = 20_000;
const FRAME_MS = 3000;
const MAX_TEXT = 2_000_000;
const READ_TEXT = `document.body?.innerText.slice(0, ${MAX_TEXT}) ?? ''`;

const evaluated = z.object({ result: z.object({ value: z.string().catch('') }) });
const screenshot = z.object({ data: z.string() });

export interface Snapshot {
  text: string;
  picture: Buffer;
}

function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return Promise.race([work.catch(() => undefined), sleep(ms, undefined, { ref: false })]);
}

/** The bar is no part of the tab, and so is in neither the text nor the picture. */
export async function takeSnapshot(tab: Tab): Promise<Snapshot> {
  const frames = await tab.subframes();
  const [own, shot, ...inFrames] = await Promise.all([
    within(PAGE_MS, tab.send('Runtime.evaluate', { expression: READ_TEXT, returnByValue: true })),
    within(PAGE_MS, tab.send('Page.captureScreenshot', { format: 'jpeg', quality: 85 })),
    ...frames.map((frame) => within(FRAME_MS, frame.evaluate(READ_TEXT))),
  ]);
  if (!own || !shot) throw new Problem('The page does not answer. Close any message that it shows, and try again.');
  const texts = [evaluated.parse(own).result.value, ...inFrames.filter((text) => typeof text === 'string')];
  return { text: texts.join('\n').slice(0, MAX_TEXT), picture: Buffer.from(screenshot.parse(shot).data, 'base64') };
}

/** Adds a WARC to the page's own crawl, so that the snapshot is withdrawn, erased and exported with its page. */
export async function storeSnapshot(
  archive: Archive,
  page: Capture,
  { text, picture }: Snapshot,
  isRestricted: boolean,
): Promise<void> {
  const folder = new CrawlFolder(archive, page.crawl ?? '');
  const writer = new WarcWriter({
    folder: archive.paths.warcs,
    prefix: `stillweb-${folder.id}`,
    isPlain: folder.settings.seeds[0]?.settings.gzip === false,
    warcinfo: { software: `Stillweb ${VERSION}`, isPartOf: folder.id },
    onWritten: (records) => archive.indexer.add(records),
  });
  writer.reserve(Object.keys(folder.warcSizes()));
  const now = Date.now();
  const resource = (kind: string, type: string, content: Buffer) =>
    newRecord('resource', now, Block.of(content), {
      'WARC-Target-URI': `urn:${kind}:${page.url}`,
      ...marksOf({ ...page, restricted: Number(isRestricted) || page.restricted }),
      'WARC-Concurrent-To': page.recordId,
      'Content-Type': type,
    });
  const records = [
    resource('snapshot', 'image/jpeg', picture),
    resource('snapshot-text', 'text/plain; charset=utf-8', Buffer.from(text)),
  ];
  await writer.write(records).finally(() => writer.close());
  folder.noteWarcs();
}
