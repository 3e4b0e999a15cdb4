import QuickLRU from 'quick-lru';
import { bytesWanted, type Source } from '../documents/description.ts';
import { isHtmlType } from '../markup/html.ts';
import { type Bytes, codingsOf, collect, decoded } from '../warc/content-coding.ts';
import type { Fields } from '../warc/http-head.ts';
import type { Archive } from './archive.ts';
import type { Capture } from './capture.ts';

const MAX_KEPT_BYTES = 100_000;

/** The catalog reads a page moments after it is written, so recent pages are kept here by record ID. */
const justWritten = new QuickLRU<string, { fields: Fields; payload: Buffer }>({ maxSize: 150 });

export function keepForCatalog({ recordId, mime }: Capture, fields: Fields, payload: Buffer | undefined): void {
  if (payload && payload.length <= MAX_KEPT_BYTES && isHtmlType(mime)) justWritten.set(recordId, { fields, payload });
}

/** Returns a capture as the describer takes it. */
export function sourceOf(archive: Archive, capture: Capture): Promise<Source> {
  async function read(fields: Fields, codings: string[], payload: Bytes): Promise<Source> {
    const contentType = fields.get('content-type');
    const limit = bytesWanted(contentType, codings.length > 0 ? Infinity : capture.size);
    const bytes = await collect(decoded(payload, codings), limit);
    const size = codings.length > 0 ? bytes.length + Number(bytes.length === limit) : capture.size;
    return { name: capture.url, contentType, size, bytes };
  }
  const kept = justWritten.get(capture.recordId);
  justWritten.delete(capture.recordId);
  if (kept) return read(kept.fields, codingsOf(kept.fields), [kept.payload]);
  return archive.open(capture, ({ fields, http, payload }) =>
    read(http?.fields ?? fields, http ? codingsOf(http.fields) : [], payload),
  );
}
