// The cache may be deleted, so the end of each run saves the frontier beside the crawl's log.
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { renamePatiently } from '../../rename.ts';
import { type Frontier, SAVED_FIELDS, type SavedLine } from '../tables/frontier.ts';

export const FRONTIER_FILE = 'frontier.jsonl.gz';
const line = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));

export async function saveFrontier(frontier: Frontier, folder: string): Promise<void> {
  function* batches(): Generator<string> {
    yield frontier
      .allLearned()
      .map((row) => `${JSON.stringify(row)}\n`)
      .join('');
    for (const entries of frontier.batches())
      yield entries.map((entry) => `${JSON.stringify(entry, SAVED_FIELDS)}\n`).join('');
  }
  const path = join(folder, FRONTIER_FILE);
  await pipeline(batches(), createGzip({ level: 1 }), createWriteStream(`${path}.new`, { flush: true }));
  renamePatiently(`${path}.new`, path);
}

async function* savedLines(path: string): AsyncGenerator<SavedLine> {
  const text = createGunzip();
  const reading = pipeline(createReadStream(path), text);
  reading.catch(() => {});
  try {
    for await (const json of createInterface({ input: text })) yield line.parse(JSON.parse(json));
    await reading;
  } finally {
    text.destroy();
  }
}

/** Does nothing where the cache still knows the crawl. A file that cannot be read leaves the frontier empty. */
export async function restoreFrontier(frontier: Frontier, folder: string): Promise<void> {
  const path = join(folder, FRONTIER_FILE);
  if (frontier.isEmpty && existsSync(path)) await frontier.restore(savedLines(path)).catch(() => {});
}
