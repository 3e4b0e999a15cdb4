import { setFlagsFromString } from 'node:v8';

/**
 * Call this before long work, or before much is kept in memory. V8 would let garbage grow to three times as much again
 * before it collects. It holds for the whole process.
 */
export function slowHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=50');
}
