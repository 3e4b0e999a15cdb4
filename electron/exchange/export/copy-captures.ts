// Streams chosen captures into WARCs that stand on their own. WARCs mix seeds, so this goes record by record.
import type { Archive } from '../../archive/archive.ts';
import { type Capture, isRendering } from '../../archive/capture.ts';
import type { Access } from '../../catalog/access/access.ts';
import type { Task } from '../../task.ts';
import { compressRecord, type Write } from '../../warc/compress.ts';
import { statusOf } from '../../warc/http-head.ts';
import type { LocatedRecord, NewRecord } from '../../warc/record.ts';
import { type CopyPlan, mayReferTo } from './copy-plan.ts';
import { asFullResponse, asPlainRevisit, metadataWithoutWithheld, requestWithoutWithheld } from './rewriting.ts';
import { StoredRecords } from './stored-records.ts';

/** This tells where a capture has been copied to. */
export interface Copied {
  capture: Capture;
  isRevisit: boolean;
  isSuperseded: boolean;
  request: LocatedRecord | undefined;
  offset: number;
  length: number;
}

interface Options {
  plan: CopyPlan;
  access: Access;
  /** If nothing is left out by choice, what imports brought besides captures may go along. */
  isEverything?: boolean;
}

export class CaptureCopier {
  /** `missing` counts the revisits whose original the archive lacks too. */
  readonly counts = { captures: 0, withheld: 0, missing: 0 };
  /** The capture that is copied next comes last. */
  private readonly queue: number[];
  private readonly stored: StoredRecords;
  private readonly described = new Set<string>();
  private readonly bytes = { done: 0, total: 0 };

  constructor(
    private readonly archive: Archive,
    private readonly options: Options,
  ) {
    const { all, withheld } = options.plan;
    this.counts.withheld = withheld;
    for (const size of all.values()) this.bytes.total += size + 1;
    this.queue = [...all.keys()].sort((one, other) => other - one);
    this.stored = new StoredRecords(archive);
  }

  get isDone(): boolean {
    return this.queue.length === 0;
  }

  /** Writes one WARC, gzipped record by record, until all is copied or it has passed `limit` bytes. */
  async writeWarc(out: Write, task: Task, limit: number, onCopied: (copied: Copied) => void): Promise<void> {
    const file = { size: 0, source: '' };
    const write: Write = (bytes) => {
      task.signal.throwIfAborted();
      file.size += bytes.length;
      return out(bytes);
    };
    try {
      while (!this.isDone && file.size < limit) {
        const capture = this.archive.captures.byId(this.queue.pop() ?? 0);
        if (!capture) continue;
        if (capture.warc !== file.source) await this.describe(capture.warc, write);
        file.source = capture.warc;
        const request = await this.stored.readUnlessLost(capture.warc, capture.requestOffset);
        if (request) await this.send(request, requestWithoutWithheld(request, this.options.access), write);
        const offset = file.size;
        const isRevisit = await this.sendCapture(capture, write);
        const isSuperseded = this.options.plan.superseded.has(capture.id);
        onCopied({ capture, isRevisit, isSuperseded, request, offset, length: file.size - offset });
        if (this.options.plan.chosen.has(capture.id) && !isRendering(capture)) {
          await this.sendMetadata(capture, write);
          this.counts.captures++;
        }
        this.bytes.done += capture.size + 1;
        task.report(this.bytes.done, this.bytes.total);
      }
    } finally {
      await this.stored.close();
    }
  }

  /** Records keep their WARC-Warcinfo-ID, so that warcinfo comes before them. */
  private async describe(warc: string, write: Write): Promise<void> {
    const { isEverything, access } = this.options;
    const warcinfo = await this.stored.readUnlessLost(warc, 0);
    if (warcinfo) await this.stored.copy(warcinfo, write);
    // Another program's logs may name anything, so they stay wherever something does.
    const { withheld, withdrawn } = this.options.plan;
    if (!isEverything || withheld + withdrawn > 0 || this.described.has(warc)) return;
    this.described.add(warc);
    for (const { offset, url } of this.archive.captures.metadata.looseIn(warc)) {
      const record = await this.stored.readUnlessLost(warc, offset);
      if (record && !record.fields.get('stillweb-access') && access.allowsUrl(url))
        await this.stored.copy(record, write);
    }
  }

  /** Returns whether it went as a revisit. */
  private async sendCapture(capture: Capture, write: Write): Promise<boolean> {
    const { archive } = this;
    const { plan, access } = this.options;
    const record = await this.stored.read(capture.warc, capture.offset);
    const isRevisit = capture.type === 'revisit';
    const original = isRevisit ? archive.captures.originalOf(capture) : undefined;
    if (isRevisit && !original) this.counts.missing++;
    // A sound copy may stand for the lost record that the revisit names.
    const isNamed =
      capture.stated || archive.damage.isEmpty || original?.recordId === record.fields.get('warc-refers-to');
    // Other programs find an original by the index.
    const isIndexed = original && plan.all.has(original.id) && !plan.superseded.has(original.id);
    if (original && !(isNamed && isIndexed && mayReferTo(capture, original, access))) {
      // Its payload is checked before it is given a new digest.
      await this.stored.read(original.warc, original.offset);
      await this.send(record, await asFullResponse(archive, capture), write);
      return false;
    }
    // Not every program can follow a "not modified".
    const isPlain = !capture.stated && record.http && statusOf(record.http) === capture.status;
    await this.send(record, original && !isPlain ? await asPlainRevisit(archive, capture, original) : undefined, write);
    return isRevisit;
  }

  private async sendMetadata(capture: Capture, write: Write): Promise<void> {
    for (const { warc, offset } of this.archive.captures.metadata.of(capture)) {
      const record = await this.stored.readUnlessLost(warc, offset);
      if (record) await this.send(record, metadataWithoutWithheld(record, this.options.access), write);
    }
  }

  private async send(stored: LocatedRecord, rewritten: NewRecord | undefined, write: Write): Promise<void> {
    if (rewritten) await compressRecord(rewritten, write).finally(() => rewritten.block.discard());
    else await this.stored.copy(stored, write);
  }
}
