import type { History } from './api/search.ts';
import { fromTimestamp } from './url/timestamp.ts';

const MONTH = { month: 'long', year: 'numeric' } as const;

/** Words a hit's history as “in 2 of 3 versions, April 2026 to January 2027; since removed”. One version has none. */
export function describeHistory({ versions, matching, first, last, removed }: History): string {
  if (versions === 1 && !removed) return '';
  const months = new Set(
    [first, last].map((timestamp) => new Date(fromTimestamp(timestamp)).toLocaleDateString('en', MONTH)),
  );
  const whole = { 1: 'its one version', 2: 'both versions' }[versions] ?? `all ${versions} versions`;
  const share = matching < versions ? `${matching} of ${versions} versions` : whole;
  return `in ${share}, ${[...months].join(' to ')}${removed ? '; since removed' : ''}`;
}
