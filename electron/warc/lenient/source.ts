import { Problem } from '../../../shared/problem.ts';
import { formatBytes } from '../../../shared/quantities.ts';

/** Web content shrinks to a twentieth at best; gzip and zip can shrink a run of one byte to a thousandth. */
const MAX_RATIO = 500;
const FREE_BYTES = 100_000_000;

/** A file that is being read, or an entry of one. */
export interface Source {
  name: string;
  /** The folder in which unpacked bytes are spooled. */
  scratch: string;
  signal: AbortSignal;
  /** Reports how much of the file has been read, from 0 to 1. */
  advance(share: number): void;
  /** Reports a fault in a record that is imported all the same. */
  warn(offset: number | null, message: string): void;
  /** Reports a record that is left out. */
  lose(offset: number | null, message: string): void;
  /** Counts bytes that are unpacked, or read again after a fault, against what the whole file may come to. */
  unpacked(bytes: number): void;
}

export class Bomb extends Problem {
  constructor() {
    super(
      `It unpacks to over ${formatBytes(FREE_BYTES)} and to over ${MAX_RATIO} times its size, as a decompression bomb does. If you trust it, unpack it first.`,
    );
  }
}

export function isBomb(packed: number, unpacked: number): boolean {
  return unpacked > Math.max(FREE_BYTES, packed * MAX_RATIO);
}

/** Returns a counter that throws on many small bombs, or on nested ones. A few are only left out. */
export function allowanceFor(size: number): Source['unpacked'] {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (isBomb(size, total - 2 * FREE_BYTES)) throw new Bomb();
  };
}
