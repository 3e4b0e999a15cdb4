import { createHash, type Hash } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { AsyncIterReader, WARCParser } from 'warcio';
import { codeOf, messageOf } from '../../shared/problem.ts';
import { GzipMember, TornMember } from './gzip-member.ts';
import { Fields, type HttpHead, parseHead } from './http-head.ts';
import { PlainMember } from './plain-member.ts';
import { holdsHttp, indexReadsPayload, type LocatedRecord } from './record.ts';
import { OPEN_SUFFIX } from './writer.ts';

export interface OpenedRecord {
  fields: Fields;
  http: HttpHead | undefined;
  payload: AsyncIterable<Uint8Array>;
}

export class DamagedRecord extends Error {
  readonly torn: boolean;

  constructor(
    warc: string,
    readonly offset: number,
    cause: unknown,
  ) {
    super(`${warc} is damaged at byte ${offset}: ${messageOf(cause)}`);
    this.torn = cause instanceof TornMember;
  }
}

/** The file may be closed, and so renamed, at any moment during a crawl. */
function openWarc(path: string): Promise<FileHandle> {
  return open(path + OPEN_SUFFIX).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    return open(path);
  });
}

function memberAt(path: string, file: FileHandle, offset: number): GzipMember | PlainMember {
  return path.endsWith('.gz') ? new GzipMember(file, offset) : new PlainMember(file, offset);
}

/** Lends one record to `use`, and closes the file however much of the payload was read. */
export async function withRecord<Result>(
  path: string,
  offset: number,
  use: (record: OpenedRecord) => Promise<Result>,
): Promise<Result> {
  const file = await openWarc(path);
  const bytes = memberAt(path, file, offset).inflate();
  try {
    return await use(await parseRecord(bytes));
  } finally {
    // `use` may have left a read pending, which this waits for.
    await bytes.return();
    await file.close();
  }
}

/** warcio joins repeated HTTP fields and decodes them as UTF-8, so it reads the WARC header alone. */
async function parseRecord(bytes: AsyncIterable<Uint8Array>, blockHash?: Hash): Promise<OpenedRecord> {
  const record = await WARCParser.parse(new AsyncIterReader(bytes, null), { parseHttp: false });
  if (!record) throw new Error('it holds no WARC record');
  const fields = new Fields([...record.warcHeaders.headers]);
  const chunks = (async function* (): AsyncGenerator<Uint8Array, void> {
    for await (const chunk of record.reader) {
      blockHash?.update(chunk);
      yield chunk;
    }
  })();
  if (!holdsHttp(fields)) return { fields, http: undefined, payload: chunks };

  let opening = Buffer.alloc(0);
  let parsed: ReturnType<typeof parseHead>;
  while (!parsed) {
    const next = await chunks.next();
    if (next.done) break;
    opening = Buffer.concat([opening, next.value]);
    parsed = parseHead(opening);
  }
  async function* payload() {
    yield opening.subarray(parsed?.length ?? 0);
    yield* chunks;
  }
  return { fields, http: parsed?.head, payload: payload() };
}

/** Yields the records from `start` on, each checked against its digest. Throws at the first damaged one. */
export async function* scanWarc(path: string, warc: string, start = 0): AsyncGenerator<LocatedRecord> {
  const file = await openWarc(path);
  try {
    const { size } = await file.stat();
    for (let offset = start; offset < size; ) {
      const record = await scanRecord(memberAt(path, file, offset)).catch((error: unknown) => {
        throw new DamagedRecord(warc, offset, error);
      });
      yield { ...record, warc, offset };
      offset += record.length;
    }
  } finally {
    await file.close();
  }
}

async function scanRecord(member: GzipMember | PlainMember): Promise<Omit<LocatedRecord, 'warc' | 'offset'>> {
  const bytes = member.inflate();
  const blockHash = createHash('sha256');
  const { fields, http, payload } = await parseRecord(bytes, blockHash);
  const kept: Uint8Array[] | undefined = indexReadsPayload(fields.get('warc-type')) ? [] : undefined;
  let payloadSize = 0;
  for await (const chunk of payload) {
    payloadSize += chunk.length;
    kept?.push(chunk);
  }
  while (!(await bytes.next()).done);
  if (fields.get('warc-block-digest') !== `sha256:${blockHash.digest('hex')}`) {
    throw new Error(`the record of ${fields.get('warc-target-uri') ?? 'the file'} does not match its digest`);
  }
  return { length: member.length, fields, http, payloadSize, payload: kept && Buffer.concat(kept) };
}
