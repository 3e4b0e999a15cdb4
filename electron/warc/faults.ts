import { codeOf, messageOf } from '../../shared/problem.ts';

/** The file ends inside the record, as it does after a crash. */
export class TornRecord extends Error {
  constructor() {
    super('the file ends inside the record');
  }
}

/** A record of one of our own files cannot be read, or does not match its checksum or digest. */
export class DamagedRecord extends Error {
  /** Whether the damage runs to the end of the file, with no sound record after it. */
  readonly torn: boolean;
  /** The offset of the next sound record, if a scan found one. */
  readonly resumedAt: number | undefined;

  constructor(
    warc: string,
    readonly offset: number,
    cause: unknown,
    extent: { torn: boolean; resumedAt?: number } = { torn: cause instanceof TornRecord },
  ) {
    super(`${warc} is damaged at byte ${offset}: ${messageOf(cause)}`, { cause });
    this.torn = extent.torn;
    this.resumedAt = extent.resumedAt;
  }
}

/** Tells an error of the disk, such as ENOSPC, from a fault in the file. zlib's codes begin with Z_ or ERR_. */
export function isSystemError(error: unknown): boolean {
  return /^E[A-Z]+$/.test(codeOf(error) ?? '');
}
