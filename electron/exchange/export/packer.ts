// A packer puts the files of an export into a folder or a zip. Each is hashed as it is written, and read back.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { openPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { Problem } from '../../../shared/problem.ts';
import { makeFolder } from '../../archive/whole-file.ts';
import type { Task } from '../../task.ts';
import type { Write } from '../../warc/compress.ts';

const BUFFER_BYTES = 1 << 18;

export type Content = Iterable<string> | ((write: Write) => Promise<void>);

export interface PackedFile {
  name: string;
  bytes: number;
  sha256: string;
}

export abstract class Packer {
  readonly files: PackedFile[] = [];

  constructor(
    protected readonly path: string,
    private readonly signal: AbortSignal,
  ) {}

  protected abstract store(name: string, fill: (write: Write) => Promise<void>): Promise<void>;
  protected abstract readBack(): AsyncIterable<[string, Readable]>;

  async add(name: string, content: Content): Promise<PackedFile> {
    const hash = createHash('sha256');
    let bytes = 0;
    await this.store(name, async (out) => {
      const held: Uint8Array[] = [];
      let flushedAt = 0;
      const flush = () => {
        this.signal.throwIfAborted();
        const chunk = Buffer.concat(held.splice(0));
        hash.update(chunk);
        flushedAt = bytes;
        return out(chunk);
      };
      const write: Write = (chunk) => {
        held.push(chunk);
        bytes += chunk.length;
        return bytes - flushedAt < BUFFER_BYTES ? undefined : flush();
      };
      if (typeof content === 'function') await content(write);
      else for (const text of content) await write(Buffer.from(text));
      await flush();
    });
    const file = { name, bytes, sha256: hash.digest('hex') };
    this.files.push(file);
    return file;
  }

  /** Reads everything back from the disk. */
  async finish(task: Task): Promise<void> {
    const total = this.files.reduce((sum, { bytes }) => sum + bytes, 0);
    const found = new Map<string, string>();
    let done = 0;
    for await (const [name, chunks] of this.readBack()) {
      const hash = createHash('sha256');
      for await (const chunk of chunks as AsyncIterable<Buffer>) {
        task.signal.throwIfAborted();
        hash.update(chunk);
        done += chunk.length;
        task.report(done, total);
      }
      found.set(name, hash.digest('hex'));
    }
    const wrong = this.files.find(({ name, sha256 }) => found.get(name) !== sha256);
    if (wrong) throw new Problem(`${wrong.name} did not read back as it was written. Export to another disk.`);
  }
}

export class FolderPacker extends Packer {
  protected async store(name: string, fill: (write: Write) => Promise<void>): Promise<void> {
    const path = join(this.path, name);
    makeFolder(dirname(path));
    const file = await open(path, 'ax');
    try {
      await fill((bytes) => file.appendFile(bytes));
      await file.sync();
    } finally {
      await file.close();
    }
  }

  protected async *readBack(): AsyncGenerator<[string, Readable]> {
    for (const { name } of this.files)
      yield [name, createReadStream(join(this.path, name), { highWaterMark: 1 << 20 })];
  }
}

/** WARCs are stored as they are, so that a record can be read from the middle of the zip. ZIP64 is used as needed. */
export class ZipPacker extends Packer {
  private readonly zip = new ZipFile();
  private readonly abandoned = new AbortController();
  private readonly written = pipeline(
    this.zip.outputStream,
    createWriteStream(this.path, { flush: true }),
    this.abandoned,
  );
  private readonly starts = new Map<string, number>();
  private entry: PassThrough | undefined;
  private failure: Error | undefined;
  private readonly ended = this.written.catch((error: Error) => {
    this.failure = error;
    this.entry?.destroy(error);
  });

  protected async store(name: string, fill: (write: Write) => Promise<void>): Promise<void> {
    const entry = new PassThrough().on('error', () => {});
    this.entry = entry;
    this.zip.addReadStream(entry, name, { compress: !/\.(?:gz|warc)$/.test(name) });
    await fill(async (bytes) => {
      if (this.failure) throw this.failure;
      if (!entry.write(bytes)) await once(entry, 'drain');
    });
    entry.end();
  }

  protected async *readBack(): AsyncGenerator<[string, Readable]> {
    this.zip.end();
    await this.written;
    const zip = await openPromise(this.path);
    for await (const entry of zip.eachEntry()) {
      this.starts.set(entry.fileName, (await zip.readLocalFileHeaderPromise(entry, { minimal: true })).fileDataStart);
      yield [entry.fileName, await zip.openReadStreamPromise(entry)];
    }
  }

  /** Returns where an entry's bytes begin in the zip. Call this after `finish`. */
  startOf(name: string): number {
    return this.starts.get(name) ?? 0;
  }

  /** Lets go of the file, however far it got. */
  async close(): Promise<void> {
    this.abandoned.abort();
    await this.ended;
  }
}
