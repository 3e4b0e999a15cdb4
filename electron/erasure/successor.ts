// Writes the successor of a WARC, and verifies it. The WARC itself is only read.
import { appendFileSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { basename } from 'node:path';
import { Problem } from '../../shared/problem.ts';
import { digestOfFile } from '../archive/file-digest.ts';
import { stepOf, type Task } from '../task.ts';
import { Block } from '../warc/block.ts';
import { compressRecord, writePlainRecord } from '../warc/compress.ts';
import { scanWarc } from '../warc/reader.ts';
import type { LocatedRecord, NewRecord } from '../warc/record.ts';
import type { RecordEdit } from './warc-edits.ts';

const COPY_BYTES = 1 << 20;

export interface Successor {
  replaces: string;
  name: string;
  size: number;
  sha256: string;
  /** Each record that stays has its new offset under its old one. */
  offsets: Map<number, number>;
}

/** A successor has a new name, so that a reader with an old offset finds no file, and never the wrong bytes. */
export function successorName(name: string): string {
  return name.replace(/(?:-v(\d+))?(\.warc(?:\.gz)?)$/, (_all, version = '1', end) => `-v${Number(version) + 1}${end}`);
}

/** Appends records to a file. Those that stay are copied as they are, and neighbours in one run. */
class Output {
  size = 0;
  private run = { start: 0, end: 0 };
  private readonly buffer = Buffer.allocUnsafe(COPY_BYTES);

  constructor(
    private readonly source: FileHandle,
    private readonly file: FileHandle,
    private readonly isPlain: boolean,
  ) {}

  async copy({ offset, length }: LocatedRecord): Promise<void> {
    if (offset !== this.run.end || this.run.end - this.run.start >= COPY_BYTES) {
      await this.flush();
      this.run.start = offset;
    }
    this.run.end = offset + length;
    this.size += length;
  }

  async write(record: NewRecord): Promise<void> {
    try {
      await this.flush();
      await (this.isPlain ? writePlainRecord : compressRecord)(record, (bytes) => {
        appendFileSync(this.file.fd, bytes);
        this.size += bytes.length;
      });
    } finally {
      await record.block.discard();
    }
  }

  async flush(): Promise<void> {
    const { run, buffer } = this;
    while (run.start < run.end) {
      const { bytesRead } = await this.source.read(buffer, 0, Math.min(COPY_BYTES, run.end - run.start), run.start);
      if (bytesRead === 0) throw new Problem('A WARC file was cut short while it was read. Nothing was erased.');
      await this.file.appendFile(buffer.subarray(0, bytesRead));
      run.start += bytesRead;
    }
  }
}

function renamedWarcinfo({ fields, payload }: LocatedRecord, name: string): NewRecord {
  return { fields: fields.with({ 'WARC-Filename': name }), block: Block.of(payload ?? Buffer.alloc(0)) };
}

/** Writes the successor of the WARC at `path` to `draft`. A damaged record in either file throws. */
export async function writeSuccessor(
  path: string,
  draft: string,
  edits: Map<number, RecordEdit>,
  task: Task,
): Promise<Successor> {
  const replaces = basename(path);
  const name = successorName(replaces);
  const offsets = new Map<number, number>();
  const source = await open(path);
  let size: number;
  try {
    const total = (await source.stat()).size;
    const file = await open(draft, 'ax');
    try {
      const output = new Output(source, file, !name.endsWith('.gz'));
      let edited = 0;
      for await (const record of scanWarc(path, replaces)) {
        task.signal.throwIfAborted();
        task.report(record.offset, total * 2);
        const edit = edits.get(record.offset);
        const namesFile = record.offset === 0 && record.fields.get('warc-filename') === replaces;
        const changed = edit ? await edit(record) : namesFile ? renamedWarcinfo(record, name) : undefined;
        if (edit) edited++;
        if (edit && !changed) continue;
        offsets.set(record.offset, output.size);
        await (changed ? output.write(changed) : output.copy(record));
      }
      if (edited !== edits.size)
        throw new Problem(
          `${replaces} is not as the index has it, so nothing was erased. Delete cache/ and try again.`,
        );
      await output.flush();
      await file.sync();
      size = output.size;
    } finally {
      await file.close();
    }
  } finally {
    await source.close();
  }
  await verify(draft, { name, size, offsets }, stepOf(task, 0.5, 1));
  return { replaces, name, size, offsets, sha256: await digestOfFile(draft, task.signal) };
}

/** Checks that each record matches its digest, and lies where the index will look for it. */
async function verify(draft: string, successor: Pick<Successor, 'name' | 'size' | 'offsets'>, task: Task) {
  const { name, size, offsets } = successor;
  const expected = offsets.values();
  let isSound = true;
  for await (const { offset } of scanWarc(draft, name, 0, { onDamage: () => (isSound = false) })) {
    task.signal.throwIfAborted();
    task.report(offset, size);
    isSound &&= offset === expected.next().value;
  }
  if (!isSound || !expected.next().done)
    throw new Problem(`${name} did not read back as it was written, so nothing was erased. Check the disk.`);
}
