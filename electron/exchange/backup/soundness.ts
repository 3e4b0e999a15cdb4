import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { scanWarc } from '../../warc/reader.ts';
import { checkGzip } from '../fixity/gzip-check.ts';

async function readThrough(path: string, name: string, signal: AbortSignal): Promise<void> {
  if (name.startsWith('warcs/')) {
    for await (const _record of scanWarc(path, basename(name))) signal.throwIfAborted();
  } else if (name.endsWith('.gz')) {
    await checkGzip(path, signal);
  } else if (name.endsWith('.json')) {
    JSON.parse(new TextDecoder().decode(await readFile(path)));
  }
}

/** Tells whether a file passes the checks that its own format has. `name` is its path within the archive. */
export async function isWellFormed(path: string, name: string, signal: AbortSignal): Promise<boolean> {
  try {
    await readThrough(path, name, signal);
    return true;
  } catch {
    signal.throwIfAborted();
    return false;
  }
}
