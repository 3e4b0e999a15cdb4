// Finds the next sound record after damage in one of our own files.
import { isSystemError } from './faults.ts';
import { findAll } from './framing.ts';
import { peekMember } from './gzip-member.ts';
import { type Marker, STRICT_WARC } from './header.ts';
import type { Fields } from './http-head.ts';
import type { Span } from './span.ts';
import { isGzipped, StrictRecord } from './strict-record.ts';

/** Our gzip members have no flags and no time. */
const OWN_MEMBER: Marker = { pattern: /\x1f\x8b\x08\0{5}/g, maxBytes: 8 };
/** Failed candidates may cost this many readings of the file. After that, none is read twice. */
const MAX_WASTED_READINGS = 8;

/** Returns the ID of the warcinfo record that opens the file in which this record was written. */
function warcinfoIdOf(fields: Fields): string | undefined {
  const isWarcinfo = fields.get('warc-type') === 'warcinfo';
  return fields.get('warc-warcinfo-id') ?? (isWarcinfo ? fields.get('warc-record-id') : undefined);
}

/**
 * A payload may be a WARC itself, whose records lie in the file byte for byte and match their
 * digests. The file's own records are told from them by their WARC-Warcinfo-ID.
 */
export class Resync {
  private readonly ownIds = new Set<string | undefined>();
  private wastedBytes = 0;

  constructor(
    private readonly file: Span,
    private readonly warc: string,
  ) {}

  /** Notes a record that is known to be one of the file's own. */
  trust(fields: Fields): void {
    const id = warcinfoIdOf(fields);
    if (id) this.ownIds.add(id);
  }

  /** Returns the offset of the next sound record of the file's own, or undefined if there is none. */
  async after(damaged: number): Promise<number | undefined> {
    if (this.ownIds.size === 0) await this.learnOwnId();
    const isOwn = (fields: Fields) => this.ownIds.has(warcinfoIdOf(fields));
    for await (const { offset } of this.soundRecords(damaged + 1, isOwn)) return offset;
    return undefined;
  }

  /**
   * Takes the ID from the first record. If that is damaged, the last sound record gives it,
   * leaving out those of any WARC that was seen to begin inside the file.
   */
  private async learnOwnId(): Promise<void> {
    const embedded = new Set<string | undefined>();
    let last: Fields | undefined;
    for await (const { offset, fields } of this.soundRecords(0, () => true)) {
      if (offset === 0) return this.trust(fields);
      if (!fields.get('warc-warcinfo-id')) embedded.add(warcinfoIdOf(fields));
      else if (!embedded.has(warcinfoIdOf(fields))) last = fields;
    }
    if (last) this.trust(last);
  }

  private async *soundRecords(from: number, isWanted: (fields: Fields) => boolean) {
    const { file, warc } = this;
    let next = from;
    for await (const offset of findAll(file, from, isGzipped(warc) ? OWN_MEMBER : STRICT_WARC.start)) {
      if (offset < next) continue;
      if (isGzipped(warc) && (await peekMember(file, offset)).toString('latin1', 0, 5) !== 'WARC/') continue;
      const record = new StrictRecord(file, warc, offset);
      try {
        const headers = await record.readHeaders();
        if (!isWanted(headers.fields)) continue;
        await record.checkLength(headers);
        const payload = record.payload(headers, true);
        while (!(await payload.next()).done);
        next = offset + record.length;
        yield { offset, fields: headers.fields };
      } catch (error) {
        if (isSystemError(error)) throw error;
        this.wastedBytes += record.length;
        if (this.wastedBytes > MAX_WASTED_READINGS * file.size) next = offset + record.length;
      } finally {
        await record.close();
      }
    }
  }
}
