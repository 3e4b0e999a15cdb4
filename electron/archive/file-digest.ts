import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';

/** Returns a file's SHA-256 in hex. `onChunk` sees the bytes on the way, and reading waits for it. */
export async function digestOfFile(
  path: string,
  signal: AbortSignal,
  onChunk?: (chunk: Buffer) => unknown,
): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    await onChunk?.(chunk);
  }
  return hash.digest('hex');
}
