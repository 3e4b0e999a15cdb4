import type { Stats } from '../api/reports.ts';

/** Returns percentages to one decimal that add up to 100, by the largest remainder method. */
export function percentages(values: number[]): number[] {
  const total = values.reduce((sum, value) => sum + value, 0);
  if (total === 0) return values.map(() => 0);
  const parts = values.map((value) => {
    const exact = (value * 1000) / total;
    return { tenths: Math.floor(exact), remainder: exact % 1 };
  });
  const left = parts.reduce((rest, { tenths }) => rest - tenths, 1000);
  for (const part of parts.toSorted((one, other) => other.remainder - one.remainder).slice(0, left)) part.tenths++;
  return parts.map(({ tenths }) => tenths / 10);
}

export interface Shares {
  countPercent: number;
  bytesPercent: number;
}

export function sharesOf(rows: Stats[]): Shares[] {
  const ofCount = percentages(rows.map(({ count }) => count));
  const ofBytes = percentages(rows.map(({ bytes }) => bytes));
  return rows.map((_row, at) => ({ countPercent: ofCount[at] ?? 0, bytesPercent: ofBytes[at] ?? 0 }));
}

export function withShares<Row extends Stats>(rows: Row[]): (Row & Shares)[] {
  return sharesOf(rows).map((shares, at) => Object.assign(shares, rows[at]));
}

export function formatPercent(percent: number): string {
  return `${percent.toFixed(1)}%`;
}

export function duplicatesOf({ count, bytes, uniqueCount, uniqueBytes }: Stats) {
  return {
    count: count - uniqueCount,
    bytes: bytes - uniqueBytes,
    countPercent: percentages([count - uniqueCount, uniqueCount])[0] ?? 0,
    bytesPercent: percentages([bytes - uniqueBytes, uniqueBytes])[0] ?? 0,
  };
}
