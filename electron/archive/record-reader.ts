import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import QuickLRU from 'quick-lru';
import { codeOf, Problem } from '../../shared/problem.ts';
import { statusOf } from '../warc/http-head.ts';
import { headOfResource, headOfRevisit } from '../warc/implied-head.ts';
import { CHECKED_FIRST_BYTES, DamagedRecord, type OpenedRecord, withRecord } from '../warc/reader.ts';
import { type Capture, isRendering } from './capture.ts';
import { asDiskProblem } from './disk-problem.ts';
import type { CheckedCaptures } from './tables/checked-captures.ts';
import { LostContent, type RecordPlace, STAND_IN } from './warc-damage.ts';

/** A player asks for many ranges of one recording, which is read through only once in this time. */
const CHECK_HOLDS_MS = 600_000;
/** Nobody waits for a larger one to be read through, unless its file is known to be faulty. Fixity checks it. */
const MAX_CHECKED_FOR_RANGE = 32_000_000;

type Use<Result> = (record: OpenedRecord) => Promise<Result>;

async function readThrough({ payload }: OpenedRecord): Promise<void> {
  const chunks = payload[Symbol.asyncIterator]();
  while (!(await chunks.next()).done);
}

/** Reads captures from their WARCs. It notes the damage that it meets, and turns to a sound copy if there is one. */
export class RecordReader {
  private readonly checks = new QuickLRU<number, Promise<void>>({ maxSize: 100, maxAge: CHECK_HOLDS_MS });

  constructor(
    private readonly folder: string,
    private readonly captures: CheckedCaptures,
  ) {}

  async open<Result>(capture: Capture, use: Use<Result>): Promise<Result> {
    const { captures } = this;
    let isUsed = false;
    const lend: Use<Result> = (record) => {
      isUsed = true;
      return use(record);
    };
    try {
      // A large record's damage shows only at its end, so one that is known to be lost is not begun.
      if (captures.damage.isLost(capture)) throw this.lossAt(capture);
      return await this.read(capture, (record) => this.resolve(capture, record, lend));
    } catch (error) {
      const copy = error instanceof LostContent && !isUsed ? captures.soundCopyOf(capture) : undefined;
      if (!copy) throw error;
      return this.open(copy, use);
    }
  }

  /** Reads a record through, and tells whether it is whole and unchanged. */
  async isSound(place: RecordPlace): Promise<boolean> {
    try {
      await this.read(place, readThrough);
      return true;
    } catch (error) {
      if (error instanceof LostContent) return false;
      throw error;
    }
  }

  /** Call this before using only a part of a payload, since `open` checks a large one only when it reaches its end. */
  async checkForRange(capture: Capture): Promise<void> {
    const isSpared = capture.size > MAX_CHECKED_FOR_RANGE && !this.captures.damage.isFaulty(capture.warc);
    if (isSpared || capture.size < CHECKED_FIRST_BYTES / 2) return;
    const check = this.checks.get(capture.id) ?? this.open(capture, readThrough);
    this.checks.set(capture.id, check);
    await check.catch((error: unknown) => {
      this.checks.delete(capture.id);
      // The damage has been noted, so `open` now finds a sound copy or refuses.
      if (!(error instanceof LostContent)) throw error;
    });
  }

  private resolve<Result>(capture: Capture, record: OpenedRecord, use: Use<Result>): Promise<Result> {
    if (capture.type === 'resource' && capture.status) return use({ ...record, http: headOfResource(record) });
    if (capture.type !== 'revisit' || capture.original === capture.id) return use(record);
    const original = this.captures.originalOf(capture);
    if (!original) {
      const remedy = capture.original === 0 ? 'Import that file too.' : 'Restore it from a backup.';
      throw new Problem(`The content of ${capture.url} is in a WARC file that is missing. ${remedy}`);
    }
    return this.open(original, ({ fields, http, payload, payloadFrom }) => {
      const hasOwnHead = !capture.stated && record.http && statusOf(record.http) === capture.status;
      const head = hasOwnHead ? record.http : headOfRevisit(record, capture.status, http);
      // A revisit of a rendering leaves the type to its original.
      const own = isRendering(capture)
        ? record.fields.with({ 'Content-Type': fields.get('content-type') })
        : record.fields;
      return use({ ...record, fields: own, http: head, payload, payloadFrom });
    });
  }

  private async read<Result>(place: RecordPlace, use: Use<Result>): Promise<Result> {
    const { damage } = this.captures;
    if (place.offset === STAND_IN) throw this.lossAt(place);
    let isOpened = false;
    try {
      return await withRecord(join(this.folder, place.warc), place.offset, (record) => {
        isOpened = true;
        return use(record);
      });
    } catch (error) {
      if (error instanceof DamagedRecord) damage.noteDamage(place.warc, error);
      else if (isOpened || codeOf(error) !== 'ENOENT') throw error;
      // A drive that is unplugged has not lost its files.
      else if (!existsSync(dirname(this.folder))) throw asDiskProblem(error, dirname(this.folder));
      else damage.noteMissing(place.warc);
      throw this.lossAt(place);
    }
  }

  private lossAt(place: RecordPlace): LostContent {
    const { damage } = this.captures;
    // What is derived without this record must be derived again once its file is back.
    if (damage.isShort(place.warc)) damage.markFaulty(place.warc);
    return new LostContent(`${damage.describe(place)}. Restore the file from a backup.`);
  }
}
