// Reads a stored resource in one pass, for its size, its checksums and its first bytes.
import { createHash } from 'node:crypto';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { MAX_DOCUMENT_BYTES } from '../../documents/description.ts';
import { codingsOf, decoded } from '../../warc/content-coding.ts';
import type { HttpHead } from '../../warc/http-head.ts';

const ALGORITHMS = { MD5: 'md5', 'SHA-1': 'sha1', 'SHA-256': 'sha256', 'SHA-512': 'sha512' };

export interface Content {
  http: HttpHead | undefined;
  contentType: string | undefined;
  /** These Content-Encodings were decoded. */
  undone: string[];
  /** These encodings remain, because decoding failed or went over the size limit. */
  left: string[];
  size: number;
  checksums: Record<string, string>;
  beginning: Buffer;
}

function scanContent(archive: Archive, capture: Capture, keep: number, isDecoded: boolean, signal?: AbortSignal) {
  return archive.open(capture, async ({ fields, http, payload }): Promise<Content> => {
    const codings = http ? codingsOf(http.fields) : [];
    const [undone, left] = isDecoded ? [codings, []] : [[], codings];
    const hashes = Object.entries(ALGORITHMS).map(([name, algorithm]) => ({ name, hash: createHash(algorithm) }));
    const kept: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of decoded(payload, undone)) {
      signal?.throwIfAborted();
      if (size < keep) kept.push(chunk);
      for (const { hash } of hashes) hash.update(chunk);
      size += chunk.length;
      if (undone.length > 0 && size > MAX_DOCUMENT_BYTES) throw new RangeError('It unpacks to too much.');
    }
    return {
      http,
      contentType: (http?.fields ?? fields).get('content-type'),
      undone,
      left,
      size,
      checksums: Object.fromEntries(hashes.map(({ name, hash }) => [name, hash.digest('hex')])),
      beginning: Buffer.concat(kept, Math.min(size, keep)),
    };
  });
}

/** Reads the content decoded, or as it was sent if that fails. The first `keep` bytes are held in memory. */
export function readContent(archive: Archive, capture: Capture, keep: number, signal?: AbortSignal): Promise<Content> {
  return scanContent(archive, capture, keep, true, signal).catch(() =>
    scanContent(archive, capture, keep, false, signal),
  );
}
