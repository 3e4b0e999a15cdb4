import { createReadStream } from 'node:fs';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';

/** Rejects if the file is damaged or cut short. */
export function checkGzip(path: string, signal?: AbortSignal): Promise<void> {
  // A pipeline that ends in gunzip can be done before gunzip misses the end, so this one ends in a sink.
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  return pipeline(createReadStream(path), createGunzip(), sink, { signal });
}
