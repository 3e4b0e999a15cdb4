import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { shortHash } from '../publication.ts';
import { type Row, SITE_FORMAT, type TableHead } from '../site-format.ts';
import type { SiteFolder } from './site-folder.ts';

/** A reader fetches whole blocks, and the head has a key for each. This size keeps both small. */
const BLOCK_CHARACTERS = 10_000;

const compress = promisify(gzip);

export function byKey(one: Row, other: Row): number {
  return one[0] < other[0] ? -1 : Number(one[0] > other[0]);
}

/** Returns the shortest beginning of a key that still comes after the one before it. */
function shortened(key: string, before: string): string {
  let length = 1;
  while (length < key.length && key[length - 1] === before[length - 1]) length++;
  return key.slice(0, length);
}

/** Names a data file by what it is made from. */
export function nameFor(source: unknown): string {
  return shortHash(JSON.stringify([SITE_FORMAT, source]));
}

/** Writes the table that `build` gives, unless it is there already. Its keys are unique, and its values JSON already. */
export async function writeTable(
  folder: SiteFolder,
  name: string,
  build: () => Promise<{ rows: Row<string>[]; extra?: unknown }>,
) {
  const [data, headFile] = [`data/${name}.bin`, `data/${name}.head.bin`];
  if (folder.keepAll([data, headFile])) return;
  const { rows, extra } = await build();
  const keys: string[] = [];
  const blocks: string[][] = [];
  let size = Infinity;
  for (const [at, [key, value]] of rows.sort(byKey).entries()) {
    const json = `[${JSON.stringify(key)},${value}]`;
    if (size + json.length > BLOCK_CHARACTERS) {
      keys.push(shortened(key, rows[at - 1]?.[0] ?? ''));
      blocks.push([]);
      size = 0;
    }
    blocks.at(-1)?.push(json);
    size += json.length;
  }
  const packed: Buffer[] = [];
  // Each compression holds memory of its own, so only a few run at a time.
  while (blocks.length > 0)
    packed.push(...(await Promise.all(blocks.splice(0, 16).map((block) => compress(`[${block.join()}]`)))));
  const head: TableHead = { keys, lengths: packed.map(({ length }) => length), extra };
  folder.put(data, Buffer.concat(packed), { isDurable: true });
  folder.put(headFile, await compress(JSON.stringify(head), { level: 9 }), { isDurable: true });
}
