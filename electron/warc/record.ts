import { randomUUID } from 'node:crypto';
import type { Block } from './block.ts';
import { Fields, type HttpHead } from './http-head.ts';

type RecordType = 'warcinfo' | 'request' | 'response' | 'revisit' | 'resource' | 'metadata';

export interface NewRecord {
  fields: Fields;
  block: Block;
}

/** A record as the index sees it, whether it was just written or read back from its file. */
export interface LocatedRecord {
  warc: string;
  offset: number;
  /** The length in the file, which is the compressed length in a gzipped one. */
  length: number;
  fields: Fields;
  http: HttpHead | undefined;
  payloadSize: number;
  /** The payload, which is kept only for the types that the index reads. */
  payload: Buffer | undefined;
}

export function indexReadsPayload(type: string | undefined): boolean {
  return type === 'warcinfo' || type === 'request' || type === 'metadata';
}

export function holdsHttp(fields: Fields): boolean {
  return fields.get('content-type')?.startsWith('application/http') ?? false;
}

export function newRecord(
  type: RecordType,
  time: number,
  block: Block,
  fields: Record<string, string | undefined>,
): NewRecord {
  return {
    block,
    fields: Fields.of({
      'WARC-Type': type,
      'WARC-Record-ID': `<urn:uuid:${randomUUID()}>`,
      'WARC-Date': new Date(time).toISOString(),
      ...fields,
      'WARC-Block-Digest': block.blockDigest,
      'WARC-Payload-Digest':
        type === 'response' || type === 'resource' ? block.payloadDigest : fields['WARC-Payload-Digest'],
      'Content-Length': String(block.size),
    }),
  };
}

/** Returns the same record with another block. */
export function withBlock(fields: Fields, block: Block): NewRecord {
  return {
    block,
    fields: fields.with({ 'WARC-Block-Digest': block.blockDigest, 'Content-Length': String(block.size) }),
  };
}

/** Reads and writes the `application/warc-fields` format of warcinfo and metadata records. */
export const warcFields = {
  type: 'application/warc-fields',
  write: (fields: Record<string, string | undefined>) => Buffer.from(Fields.of(fields).toString()),
  read: (payload: Buffer | undefined) => Fields.parse(payload?.toString().split(/\r?\n/) ?? []),
};
