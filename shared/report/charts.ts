// Computes the charts' data for both the window and a saved report.
import type { Group, Quota, SeedGroup } from '../api/reports.ts';
import { formatCount } from '../quantities.ts';
import { roundBytes } from './words.ts';

/** Holds the seeds that took at least `from` bytes and less than `to`. */
export interface Bin {
  from: number;
  to: number;
  seeds: string[];
}

/** Returns 1, 2, 5, 10, 20 and so on, which lie about evenly on a log axis. */
function edge(step: number): number {
  return ([1, 2, 5][step % 3] ?? 1) * 10 ** Math.floor(step / 3);
}

function stepOf(bytes: number): number {
  let step = 0;
  while (edge(step + 1) <= bytes) step++;
  return step;
}

/** Bins the seeds by bytes. A log axis has no zero, so the seeds that took none come first in a bin of their own. */
export function histogram(seeds: Group[], isCumulative: boolean): Bin[] {
  const steps = seeds.map(({ bytes }) => (bytes === 0 ? -1 : stepOf(bytes)));
  const used = [...new Set(steps)].filter((step) => step >= 0);
  const shown = steps.includes(-1) ? [-1] : [];
  for (let step = Math.min(...used); step <= Math.max(...used); step++) shown.push(step);
  return shown.map((step) => ({
    from: step < 0 || isCumulative ? 0 : edge(step),
    to: edge(step + 1),
    seeds: seeds
      .filter((_seed, at) => (isCumulative ? (steps[at] ?? 0) <= step : steps[at] === step))
      .map(({ key }) => key),
  }));
}

export function describeBin({ from, to, seeds }: Bin): string {
  const range = from === 0 ? `under ${roundBytes(to)}` : `${roundBytes(from)} to ${roundBytes(to)}`;
  return `${formatCount(seeds.length, 'seed')} with ${to === 1 ? 'no bytes' : range}`;
}

export function binTick({ to }: Bin): string {
  return to === 1 ? '0' : `<${roundBytes(to)}`;
}

/** Returns the powers of ten that span an axis of the seeds and quotas. Zero is drawn as 1. */
export function logTicks({ seeds, quotas }: { seeds: SeedGroup[]; quotas: Quota[] }, unit: Quota['unit']): number[] {
  const plotted = seeds.map(({ fetched, bytes }) => (unit === 'count' ? fetched : bytes));
  const values = [...plotted, ...quotas.flatMap((one) => (one.unit === unit ? one.value : []))];
  const powers = values.map((value) => Math.floor(Math.log10(Math.max(1, value))));
  const least = powers.reduce((one, other) => Math.min(one, other), powers[0] ?? 0);
  const most = powers.reduce((one, other) => Math.max(one, other), 0) + 1;
  return Array.from({ length: most - least + 1 }, (_, at) => 10 ** (least + at));
}

export function describeQuota({ unit, value, isEstimate }: Quota): string {
  return `Quota ${isEstimate ? 'about ' : ''}${unit === 'bytes' ? roundBytes(value) : formatCount(value, 'URL')}`;
}
