// The cache may be deleted, so the end of each run saves the frontier beside the crawl's log.
import { createReadStream, createWriteStream, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { reason } from '../../../shared/reasons.ts';
import { sqliteFaultOf } from '../../archive/cache/sqlite-fault.ts';
import { DiskTrouble } from '../../archive/disk-problem.ts';
import { renameDurably } from '../../rename.ts';
import { type Frontier, SAVED_FIELDS, type SavedLine } from '../tables/frontier.ts';
import { upgradeReason } from './format1.ts';

export const FRONTIER_FILE = 'frontier.jsonl.gz';
const LINES_PER_WRITE = 1000;

/** A text in the place of a reason is a sentence of format 1, so a file of either format reads the same. */
const anyReason = z.union([z.string().transform(upgradeReason), reason]);
const learned = z.looseObject({ warnings: z.array(anyReason).optional() });
const seedLine = z.object({
  seed: z.number(),
  learned: z.string().transform((json) => JSON.stringify(learned.parse(JSON.parse(json)))),
});
const entryFields = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));

function parseLine(json: string): SavedLine {
  const { reason: given, ...fields } = JSON.parse(json) as Record<string, unknown>;
  if ('learned' in fields) return seedLine.parse(fields);
  return { fields: entryFields.parse(fields), reason: given ? anyReason.parse(given) : null };
}

function formatLine(line: SavedLine): string {
  return `${JSON.stringify('fields' in line ? { ...line.fields, reason: line.reason } : line)}\n`;
}

/** Writes beside the file. Renaming then leaves the old file or the new one, whenever the machine stops. */
function writeReplacement(path: string, text: Iterable<string> | AsyncIterable<string>): Promise<void> {
  return pipeline(text, createGzip({ level: 1 }), createWriteStream(`${path}.new`, { flush: true }));
}

export async function saveFrontier(frontier: Pick<Frontier, 'allLearned' | 'batches'>, folder: string): Promise<void> {
  function* batches(): Generator<string> {
    yield frontier.allLearned().map(formatLine).join('');
    for (const entries of frontier.batches()) {
      const lines = entries.map((entry) => {
        const fields = Object.fromEntries(SAVED_FIELDS.map((name) => [name, entry[name]]));
        return formatLine({ fields, reason: entry.reason });
      });
      yield lines.join('');
    }
  }
  const path = join(folder, FRONTIER_FILE);
  await writeReplacement(path, batches());
  renameDurably(`${path}.new`, path);
}

async function* savedLines(path: string): AsyncGenerator<SavedLine> {
  const text = createGunzip();
  const reading = pipeline(createReadStream(path), text);
  reading.catch(() => {});
  try {
    for await (const json of createInterface({ input: text })) yield parseLine(json);
    await reading;
  } finally {
    text.destroy();
  }
}

/** Does nothing if the cache still knows the crawl. A damaged file leaves the frontier empty, and returns false. */
export async function restoreFrontier(frontier: Frontier, folder: string): Promise<boolean> {
  const path = join(folder, FRONTIER_FILE);
  if (!frontier.isEmpty || !existsSync(path)) return true;
  try {
    await frontier.restore(savedLines(path));
    return true;
  } catch (error) {
    // The cache's own trouble says nothing of the file.
    if (error instanceof DiskTrouble || sqliteFaultOf(error)) throw error;
    return false;
  }
}

/** Rewrites a saved frontier in the present format. A damaged file stays as it is, for `verify` to report. */
export async function upgradeFrontierFile(folder: string): Promise<void> {
  const path = join(folder, FRONTIER_FILE);
  if (!existsSync(path)) return;
  let isDamaged = false;
  async function* batches(): AsyncGenerator<string> {
    const lines: string[] = [];
    try {
      for await (const line of savedLines(path)) {
        if (lines.push(formatLine(line)) === LINES_PER_WRITE) yield lines.splice(0).join('');
      }
    } catch {
      isDamaged = true;
    }
    yield lines.join('');
  }
  await writeReplacement(path, batches());
  if (isDamaged) rmSync(`${path}.new`);
  else renameDurably(`${path}.new`, path);
}
