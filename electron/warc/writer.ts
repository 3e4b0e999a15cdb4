import { appendFileSync, closeSync, fsync, openSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { renameDurably, syncFolder } from '../rename.ts';
import { Block } from './block.ts';
import { compressRecord, writePlainRecord } from './compress.ts';
import { parseHead } from './http-head.ts';
import { holdsHttp, indexReadsPayload, type LocatedRecord, type NewRecord, newRecord, warcFields } from './record.ts';

export const ROLL_BYTES = 1_000_000_000;
/** This suffix marks a file that is still being written, as in Heritrix. */
export const OPEN_SUFFIX = '.open';
/** Records are synced to the disk this long after they are written, which bounds what a power cut takes. */
const SYNC_MS = 5000;
/** Small records that belong together go to the file in one call. */
const FLUSH_BYTES = 65_536;

interface WriterOptions {
  folder: string;
  prefix: string;
  warcinfo: Record<string, string>;
  /** Receives the records once they are in the file. */
  onWritten(records: LocatedRecord[]): void;
  isPlain?: boolean;
  rollBytes?: number;
}

interface OpenFile {
  name: string;
  path: string;
  descriptor: number;
  size: number;
  warcinfoId: string | undefined;
  syncTimer?: NodeJS.Timeout;
  /** The latest sync in the background. It never rejects. */
  syncing?: Promise<void>;
  /** The system reports a failed sync only once, so it is kept for the next write and the close. */
  syncError?: unknown;
}

/** The one write queue of a crawl: WARC 1.1, gzipped record by record, in files of about 1 GB. */
export class WarcWriter {
  private file: OpenFile | undefined;
  private readonly queue = pLimit(1);
  private reserved: string[] = [];

  constructor(private readonly options: WriterOptions) {}

  /** Appends records, which stay together in one file. If the write fails, none of them is left there. */
  write(records: NewRecord[]): Promise<void> {
    return this.queue(async () => {
      if (this.file && this.file.size >= (this.options.rollBytes ?? ROLL_BYTES)) await this.closeFile();
      this.file ??= this.openFile();
      if (this.file.syncError) throw this.file.syncError;
      if (!this.file.warcinfoId) await this.writeWarcinfo(this.file);
      await this.append(this.file, records);
      this.scheduleSync(this.file);
    });
  }

  /** Keeps new files from taking the names of earlier ones, which may be missing now and be put back later. */
  reserve(names: string[]): void {
    this.reserved = names;
  }

  close(): Promise<void> {
    return this.queue(() => this.closeFile());
  }

  private openFile(): OpenFile {
    const files = [...readdirSync(this.options.folder), ...this.reserved];
    for (let serial = 0; ; serial++) {
      const stem = `${this.options.prefix}-${String(serial).padStart(5, '0')}`;
      // The successor of an erased file keeps that file's number.
      if (files.some((file) => file.startsWith(stem))) continue;
      const name = `${stem}.warc${this.options.isPlain ? '' : '.gz'}`;
      const path = join(this.options.folder, name);
      return { name, path, descriptor: openSync(path + OPEN_SUFFIX, 'ax'), size: 0, warcinfoId: undefined };
    }
  }

  private async writeWarcinfo(file: OpenFile): Promise<void> {
    const about = warcFields.write({
      ...this.options.warcinfo,
      format: 'WARC File Format 1.1',
      conformsTo: 'https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/',
    });
    const warcinfo = newRecord('warcinfo', Date.now(), Block.of(about), {
      'WARC-Filename': file.name,
      'Content-Type': warcFields.type,
    });
    await this.append(file, [warcinfo]);
    file.warcinfoId = warcinfo.fields.get('warc-record-id');
  }

  private async append(file: OpenFile, records: NewRecord[]): Promise<void> {
    const start = file.size;
    const located: LocatedRecord[] = [];
    const pending: Uint8Array[] = [];
    let written = start;
    const flush = () => {
      appendFileSync(file.descriptor, Buffer.concat(pending.splice(0)));
      written = file.size;
    };
    try {
      for (const { block, ...record } of records) {
        const fields = record.fields.with({ 'WARC-Warcinfo-ID': file.warcinfoId });
        const offset = file.size;
        await (this.options.isPlain ? writePlainRecord : compressRecord)({ fields, block }, (bytes) => {
          pending.push(bytes);
          file.size += bytes.length;
          if (file.size - written >= FLUSH_BYTES) flush();
        });
        located.push({
          warc: file.name,
          offset,
          length: file.size - offset,
          fields,
          http: holdsHttp(fields) ? parseHead(block.head)?.head : undefined,
          payloadSize: block.payloadSize,
          payload: indexReadsPayload(fields.get('warc-type')) ? block.inMemory() : undefined,
        });
      }
      flush();
      this.options.onWritten(located);
    } catch (error) {
      truncateSync(file.path + OPEN_SUFFIX, start);
      file.size = start;
      throw error;
    }
  }

  private scheduleSync(file: OpenFile): void {
    file.syncTimer ??= setTimeout(() => {
      file.syncTimer = undefined;
      file.syncing = this.sync(file, file.syncing);
    }, SYNC_MS).unref();
  }

  private async sync(file: OpenFile, previous: Promise<void> | undefined): Promise<void> {
    await previous;
    try {
      await promisify(fsync)(file.descriptor);
      // The first sync also saves the new file's name.
      if (!previous) syncFolder(this.options.folder);
    } catch (error) {
      file.syncError ??= error;
    }
  }

  private async closeFile(): Promise<void> {
    const { file } = this;
    if (!file) return;
    this.file = undefined;
    clearTimeout(file.syncTimer);
    await file.syncing;
    await promisify(fsync)(file.descriptor).finally(() => closeSync(file.descriptor));
    // A file that failed to sync keeps its suffix, so that recovery deals with it.
    if (file.syncError) throw file.syncError;
    renameDurably(file.path + OPEN_SUFFIX, file.path);
  }
}
