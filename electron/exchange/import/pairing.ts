import type { Converted } from './convert.ts';

const MAX_RECORDS = 500;
const MAX_BYTES = 30_000_000;

export interface Pair {
  record: Converted;
  request?: Converted;
}

interface Waiting extends Pair {
  /** These IDs come from the record's WARC-Concurrent-To fields. */
  concurrentTo: string[];
}

function isResponse({ type, isHttp }: Converted): boolean {
  return isHttp && (type === 'response' || type === 'revisit');
}

function isRequest({ type, isHttp }: Converted): boolean {
  return isHttp && type === 'request';
}

function isUnpaired({ record, request }: Pair): boolean {
  return !request && (isResponse(record) || isRequest(record));
}

function belongTogether(one: Waiting, other: Waiting): boolean {
  if (one.record.url !== other.record.url || !isUnpaired(one) || isRequest(one.record) === isRequest(other.record))
    return false;
  const isLinked = one.concurrentTo.includes(other.record.id) || other.concurrentTo.includes(one.record.id);
  return isLinked || one.concurrentTo.length + other.concurrentTo.length === 0;
}

/** Holds records back until each response has its request, which may come before it, after it, or not at all. */
export class Pairing {
  private readonly waiting: Waiting[] = [];
  private bytes = 0;

  add(record: Converted): void {
    this.bytes += record.block.size;
    const next = { record, concurrentTo: record.fields.all('warc-concurrent-to') };
    const partner = isUnpaired(next) ? this.waiting.findLast((earlier) => belongTogether(earlier, next)) : undefined;
    if (!partner) this.waiting.push(next);
    else if (isRequest(record)) partner.request = record;
    else Object.assign(partner, { record, request: partner.record });
  }

  /** Yields, in the file's order, the records that need not wait any longer. At the end it yields all. */
  *ready(isAtEnd: boolean): Generator<Pair> {
    for (let first = this.waiting[0]; first; first = this.waiting[0]) {
      const isFull = this.waiting.length > MAX_RECORDS || this.bytes > MAX_BYTES;
      if (isUnpaired(first) && !isFull && !isAtEnd) return;
      this.waiting.shift();
      this.bytes -= first.record.block.size + (first.request?.block.size ?? 0);
      yield first;
    }
  }
}
