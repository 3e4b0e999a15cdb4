import { appendFileSync, closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { cutTornLine, readLines } from '../../archive/line-file.ts';
import type { Holder } from '../../archive/tables/holding-index.ts';
import { renamePatiently } from '../../rename.ts';
import { type Task, withProgress } from '../../task.ts';

const BATCH = 1000;

const line = z.object({
  seed: z.string(),
  url: z.string(),
  record: z.string(),
  role: z.enum(['page', 'frame', 'embed', 'sitemap']),
  depth: z.int().min(0),
  via: z.string().nullable(),
});
type Holding = z.infer<typeof line>;

function formatLine({ url, recordId }: Capture, { seed, role, depth, via }: Holder): string {
  return `${JSON.stringify({ seed, url, record: recordId, role, depth, via })}\n`;
}

function parseLine(text: string): Holding | undefined {
  try {
    return line.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** `crawls/ID/holdings.jsonl` gets a line as soon as a seed has a capture, so it outlives both a kill and the cache. */
export class HoldingsFile {
  private readonly path: string;
  private descriptor: number | undefined;

  constructor(
    private readonly archive: Archive,
    private readonly crawl: string,
  ) {
    this.path = join(archive.paths.crawls, crawl, 'holdings.jsonl');
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  /** Yields undefined for a damaged line. */
  *lines(): Generator<Holding | undefined> {
    for (const { text } of readLines(this.path)) yield parseLine(text);
  }

  /** Opens the file for a run, and cuts off the half line that a crash may have left. */
  open(): void {
    cutTornLine(this.path);
    this.descriptor = openSync(this.path, 'a');
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  add(capture: Capture, holder: Holder): void {
    const { cache, holdings, indexer } = this.archive;
    cache.batch(() => {
      if (!holdings.add(capture, holder)) return;
      appendFileSync(this.descriptor ?? this.path, formatLine(capture, holder));
      const stale = holdings.hasWithdrawalsIn(this.crawl) ? holdings.staleWithdrawals(this.crawl, capture) : [];
      indexer.correctWithdrawals(stale);
    });
  }

  /** Puts the file's lines into the index, and returns whether all of them could be read. */
  async load(task: Task): Promise<boolean> {
    const { cache, holdings, captures } = this.archive;
    let isSound = true;
    const index = (held: Holding | undefined) => {
      if (!held) isSound = false;
      const capture =
        held && captures.allInCrawl(this.crawl, held.url).find(({ recordId }) => recordId === held.record);
      if (capture) holdings.add(capture, held);
    };
    const batch: (Holding | undefined)[] = [];
    const flush = () => cache.transaction(() => batch.splice(0).forEach(index));
    for await (const held of withProgress(this.lines(), task)) if (batch.push(held) === BATCH) flush();
    flush();
    return isSound;
  }

  /** Replaces the file by what the index holds. */
  async save(task: Task): Promise<void> {
    const { holdings, captures } = this.archive;
    const draft = `${this.path}.new`;
    const batch: string[] = [];
    writeFileSync(draft, '');
    for await (const capture of withProgress(captures.ofCrawl(this.crawl), task)) {
      batch.push(...holdings.holdersOf(capture).map((holder) => formatLine(capture, holder)));
      if (batch.length >= BATCH) appendFileSync(draft, batch.splice(0).join(''));
    }
    appendFileSync(draft, batch.join(''), { flush: true });
    renamePatiently(draft, this.path);
  }
}
