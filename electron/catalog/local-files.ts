import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { codeOf, Problem } from '../../shared/problem.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import { bytesWanted } from '../documents/description.ts';
import { VERSION } from '../installation.ts';
import { type Task, UNWATCHED } from '../task.ts';
import { Block } from '../warc/block.ts';
import { collect } from '../warc/content-coding.ts';
import { newRecord } from '../warc/record.ts';
import { WarcWriter } from '../warc/writer.ts';
import type { Catalog } from './catalog.ts';
import { capturesOf } from './drafting/objects.ts';
import { FILE_URN, idOf, keyOf } from './identity.ts';

async function sizeOfFile(path: string): Promise<number> {
  const found = await stat(path).catch((error: unknown) => {
    throw new Problem(`${path} cannot be read (${codeOf(error)}). Check its name and permissions.`);
  });
  if (!found.isFile()) throw new Problem(`${path} is not a file. Choose the files that are in it.`);
  if (found.size === 0) throw new Problem(`${basename(path)} is empty. Choose a file with something in it.`);
  return found.size;
}

/** Stores a local file in a WARC of its own, as an object to describe. The same content is never stored twice. */
export async function addObject(
  { catalog }: { catalog: Catalog },
  path: string,
  task: Task = UNWATCHED,
): Promise<{ id: string; isNew: boolean }> {
  const { archive, describer } = catalog;
  const size = await sizeOfFile(path);
  const name = basename(path).toWellFormed();
  const block = new Block(Buffer.alloc(0), archive.paths.downloads);
  try {
    for await (const chunk of createReadStream(path, { signal: task.signal, highWaterMark: 1 << 20 })) {
      await block.append(chunk as Buffer);
      task.report(block.size, size);
    }
    const url = `${FILE_URN}${block.payloadDigest.replace('sha256:', '')}/${encodeURIComponent(name)}`;
    const id = idOf(keyOf(url));
    if (capturesOf(archive, url).length > 0) return { id, isNew: false };

    const { mime } = await describer.describe({
      name,
      size,
      bytes: await collect(block.payload(), bytesWanted(undefined, size)),
    });
    const writer = new WarcWriter({
      folder: archive.paths.warcs,
      prefix: `stillweb-file-${toTimestamp(Date.now())}`,
      warcinfo: { software: `Stillweb ${VERSION}` },
      onWritten: (records) => archive.indexer.add(records),
    });
    const record = newRecord('resource', Date.now(), block, { 'WARC-Target-URI': url, 'Content-Type': mime });
    await writer.write([record]).finally(() => writer.close());
    return { id, isNew: true };
  } finally {
    await block.discard();
  }
}
