// Finds the earlier records that revisits may refer to, and builds those revisits.
import QuickLRU from 'quick-lru';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { Block } from '../warc/block.ts';
import { type NewRecord, newRecord } from '../warc/record.ts';
import { matchesVariant } from '../warc/request-key.ts';
import type { WebRequest } from './network/upstream.ts';

/** Validators lie, so only a file of this size is asked for conditionally. The others are compared by digest. */
export const LARGE_FILE_BYTES = 10_000_000;
const RUNS_IN_PAGE = /html|script|json|xml|css|wasm/;
const PROFILES = 'http://netpreserve.org/warc/1.1/revisit/';

/** Holds a large file that the archive has, and the header fields that ask whether it has changed. */
export interface Validated {
  original: Capture;
  conditions: Record<string, string | undefined>;
}

export class Originals {
  /** These originals were read through moments ago. */
  private readonly justRead = new QuickLRU<number, true>({ maxSize: 1000 });
  private largeFiles: Map<string, Capture> | undefined;

  /** `mayReferTo` tells whether a crawl can hold the original of a revisit. */
  constructor(
    private readonly archive: Archive,
    private readonly crawl: string,
    readonly mayReferTo: (crawl: string | null) => boolean,
  ) {}

  /** Reads a payload that is about to be written again, which then need not be checked a second time. */
  async read(capture: Capture): Promise<Buffer> {
    const content = await this.archive.content(capture, Infinity);
    const original = capture.type === 'revisit' ? this.archive.captures.originalOf(capture) : capture;
    if (original) this.justRead.set(original.id, true);
    return content;
  }

  /** Returns an earlier record of the address with this payload. */
  async find(url: string, block: Block, isRestricted: boolean): Promise<Capture | undefined> {
    for (const original of block.payloadSize > 0 ? this.archive.captures.originals(url, block.payloadDigest) : [])
      if (await this.isFit(original, isRestricted)) return original;
    return undefined;
  }

  /** Returns undefined unless the request is for a large file that has a strong ETag or a date. */
  async validated({ url, method, fields }: WebRequest, isRestricted: boolean): Promise<Validated | undefined> {
    this.largeFiles ??= new Map(this.archive.captures.largeResponses(LARGE_FILE_BYTES).map((one) => [one.url, one]));
    const original = method === 'GET' ? this.largeFiles.get(url) : undefined;
    if (!original || RUNS_IN_PAGE.test(original.mime?.replace(/.*officedocument.*/, '') ?? '')) return undefined;
    if (!matchesVariant(original.variant, url, fields) || !(await this.isFit(original, isRestricted))) return undefined;
    const sent = await this.archive.open(original, async ({ http }) => http?.fields);
    const tag = sent?.get('etag')?.match(/^".*/)?.[0];
    const date = sent?.get('last-modified');
    return tag || date ? { original, conditions: { 'If-None-Match': tag, 'If-Modified-Since': date } } : undefined;
  }

  /** An original must still verify, and an open capture needs an open original. */
  private async isFit(original: Capture, isRestricted: boolean): Promise<boolean> {
    const { crawl, restricted } = original;
    const { damage, records } = this.archive;
    const isAllowed = crawl !== this.crawl && (isRestricted || !restricted) && this.mayReferTo(crawl);
    return (
      isAllowed && !damage.isLost(original) && (this.justRead.has(original.id) || (await records.isSound(original)))
    );
  }
}

export function revisitOf(
  original: Capture,
  time: number,
  head: Buffer,
  fields: Record<string, string | undefined>,
  profile: 'identical-payload-digest' | 'server-not-modified' = 'identical-payload-digest',
): NewRecord {
  return newRecord('revisit', time, new Block(head), {
    ...fields,
    'WARC-Profile': PROFILES + profile,
    'WARC-Payload-Digest': original.digest ?? undefined,
    'WARC-Truncated': profile === 'identical-payload-digest' && head.length > 0 ? 'length' : undefined,
    'WARC-Refers-To': original.recordId,
    'WARC-Refers-To-Target-URI': original.url,
    'WARC-Refers-To-Date': new Date(original.time).toISOString(),
  });
}
