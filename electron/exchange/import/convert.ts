// Converts another program's WARC record into the form that Stillweb writes.
import { createHash } from 'node:crypto';
import { Block } from '../../warc/block.ts';
import { matchesDigest } from '../../warc/digest.ts';
import { type Fields, type HttpHead, serializeHead } from '../../warc/http-head.ts';
import { plainHead } from '../../warc/implied-head.ts';
import { IMPORTED_FROM, SET_ASIDE, SOURCE_DIGEST } from '../../warc/imported.ts';
import { holdsHttp, type NewRecord, withBlock } from '../../warc/record.ts';
import { importedUrl } from '../../warc/route.ts';
import { derivedUuid } from '../derived-uuid.ts';
import { type Message, readMessage } from './http-message.ts';
import type { ForeignRecord } from '../../warc/lenient/records.ts';
import type { Source } from '../../warc/lenient/source.ts';
import { chunksOf } from '../../warc/span.ts';

const RESTATED = /^(?:stillweb-set-aside|warc-warcinfo-id|warc-segment-.*)$/;
const SIGN_IN = /^(?:cookie|(?:proxy-)?authorization)$/;

export interface Converted extends NewRecord {
  type: string;
  /** The address is in the form that the index uses. */
  url: string;
  time: number;
  id: string;
  isHttp: boolean;
  /** The flag is set if the Stillweb that exported the record had set it aside. */
  wasSetAside: boolean;
}

/** Derives a stable ID, so that a second import recognises the record. */
export function derivedId(...parts: (string | number)[]): string {
  return `<urn:uuid:${derivedUuid(parts.join('\n'))}>`;
}

/** Returns the date as ISO 8601 in UTC. ARC and early WARC drafts give digits alone. */
function dateOf(stated: string): string | undefined {
  const iso = /^\d{12,14}$/.test(stated)
    ? stated.padEnd(14, '0').replace(/(....)(..)(..)(..)(..)(..)/, '$1-$2-$3T$4:$5:$6Z')
    : stated.replace(/^(\S+)[T ]([\d:.]+)$/, '$1T$2Z');
  return /^\d{4}/.test(iso) && Date.parse(iso) >= 0 ? iso : undefined;
}

function bareUri(uri: string | undefined): string | undefined {
  return uri?.replace(/^<(.*)>$/, '$1').replaceAll(' ', '%20');
}

async function checkDigests({ fields, block, warn }: ForeignRecord, message: Message | undefined): Promise<void> {
  if (fields.get('warc-type') === 'revisit' || fields.get('warc-truncated') || block.size === 0) return;
  const stated = fields.get('warc-payload-digest');
  // Some programs hash the payload with its chunk framing, and some without.
  const isRight =
    (await matchesDigest(chunksOf(block), fields.get('warc-block-digest'))) ??
    (message &&
      ((await matchesDigest(message.payload(), stated)) || (await matchesDigest(chunksOf(message.body), stated))));
  if (isRight === false) warn('It does not match its digest, so it may have been changed or damaged.');
}

/** Returns the head that is stored, and the names of the fields that were taken out of it. */
function headOf(message: Message | undefined, type: string): { head?: HttpHead; removed?: string } {
  if (!message || type !== 'request') return { head: message?.head };
  const { line, fields } = message.head;
  const names = fields.list.map(([name]) => name).filter((name) => SIGN_IN.test(name.toLowerCase()));
  return { head: { line, fields: fields.without(SIGN_IN) }, removed: [...new Set(names)].join(', ') };
}

function truncationOf({ fields, isRepaired }: ForeignRecord, message: Message | undefined, size: number) {
  const isShort = isRepaired && size < Number(message?.head.fields.get('content-length'));
  const isCutShort = isShort || message?.isCutShort || fields.get('warc-segment-number');
  return fields.get('warc-truncated') ?? (isCutShort ? 'unspecified' : undefined);
}

/** A response without a head is HTTP/0.9, which had none. */
function impliedHead(fields: Fields): HttpHead {
  return plainHead(holdsHttp(fields) ? fields.get('warc-identified-payload-type') : fields.get('content-type'));
}

/** Returns undefined if the record lacks a type, date or address. The caller discards the block. */
export async function convert(record: ForeignRecord, source: Source): Promise<Converted | undefined> {
  const { fields: given } = record;
  const type = given.get('warc-type')?.toLowerCase() ?? '';
  const date = dateOf(given.get('warc-date') ?? '');
  if (!date || !type) return void record.lose(`It states no ${type ? 'date' : 'type'} that can be read.`);
  const target = bareUri(given.get('warc-target-uri'));
  const url = importedUrl(target ?? '', given);
  const isHttp = /^https?:/.test(url) && URL.canParse(url);
  const isResponse = type === 'response' || type === 'revisit';
  if (isResponse && !isHttp && /^(?:https?:|$)/i.test(url))
    return void record.lose('It has no address that can be read.');

  const kind = isResponse ? 'response' : 'request';
  const message = isHttp && (isResponse || type === 'request') ? await readMessage(record.block, kind) : undefined;
  await checkDigests(record, message);
  const implied = isHttp && type === 'response' ? impliedHead(given) : undefined;
  const { head = implied, removed } = headOf(message, type);

  const block = new Block(head ? serializeHead(head) : Buffer.alloc(0), source.scratch);
  const sourceDigest = given.get(SOURCE_DIGEST.toLowerCase()) ?? given.get('warc-payload-digest');
  // An ARC record states no digest, and later revisits know it by its SHA-1.
  const sha1 = sourceDigest ? undefined : createHash('sha1');
  try {
    for await (const chunk of message?.payload() ?? chunksOf(record.block)) {
      source.signal.throwIfAborted();
      sha1?.update(chunk);
      await block.append(chunk);
    }
  } catch (error) {
    await block.discard();
    throw error;
  }

  const time = Date.parse(date);
  const id = given.get('warc-record-id') || derivedId(type, url, time, block.blockDigest);
  const isHeadless = !head && isHttp && holdsHttp(given);
  const hasPayload = type === 'response' || type === 'resource';
  const fields = given.without(RESTATED).with({
    'WARC-Type': type,
    'WARC-Record-ID': id,
    'WARC-Date': date,
    'WARC-Target-URI': target,
    'WARC-Profile': bareUri(given.get('warc-profile')),
    'WARC-Refers-To-Target-URI': bareUri(given.get('warc-refers-to-target-uri')),
    ...(head && { 'Content-Type': `application/http; msgtype=${kind}` }),
    ...(isHeadless && { 'Content-Type': 'application/octet-stream' }),
    ...(removed && { 'Stillweb-Removed-Fields': removed }),
    ...(hasPayload && {
      'WARC-Truncated': truncationOf(record, message, block.payloadSize),
      'WARC-Payload-Digest': block.payloadDigest,
      [SOURCE_DIGEST]: sourceDigest ?? `sha1:${sha1?.digest('hex')}`,
    }),
    [IMPORTED_FROM]: source.name,
  });
  return {
    ...withBlock(fields, block),
    type,
    url,
    time,
    id,
    wasSetAside: given.get(SET_ASIDE.toLowerCase()) !== undefined,
    isHttp: isHttp && (type !== 'request' || head !== undefined),
  };
}
