import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { shortHash } from '../publication.ts';
import { type Row, SITE_FORMAT, type TableHead } from '../site-format.ts';
import type { SiteFolder } from './site-folder.ts';

/** A reader fetches whole blocks, and the head has a key for each. This size keeps both small. */
const BLOCK_CHARACTERS = 12_000;

const compress = promisify(gzip);

export function byKey([one]: [string, ...unknown[]], [other]: [string, ...unknown[]]): number {
  return one < other ? -1 : Number(one > other);
}

/** Names a data file by what it is made from. */
export function nameFor(source: unknown): string {
  return shortHash(JSON.stringify([SITE_FORMAT, source]));
}

/** Writes the table that `build` gives, unless it is there already. The keys must be unique. */
export async function writeTable(
  folder: SiteFolder,
  name: string,
  build: () => Promise<{ rows: Row[]; extra?: unknown }>,
) {
  const [data, headFile] = [`data/${name}.bin`, `data/${name}.head.bin`];
  if (folder.keepAll([data, headFile])) return;
  const { rows, extra } = await build();
  const keys: string[] = [];
  const blocks: string[][] = [];
  let size = Infinity;
  for (const row of rows.sort(byKey)) {
    const json = JSON.stringify(row);
    if (size + json.length > BLOCK_CHARACTERS) {
      keys.push(row[0]);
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
