// Heritrix logs that a quota kept an address out, and of which kind the quota is, but not how large.
import type { Quota } from '../../../shared/api/reports.ts';
import { OVER_QUOTA } from '../../../shared/report/words.ts';
import type { Groups } from './groups.ts';
import type { LogTable } from './log-table.ts';

const KINDS = [
  { unit: 'bytes', annotation: /Q:[\w-]{0,40}kb/i },
  { unit: 'count', annotation: /Q:[\w-]{0,40}(?:successes|responses)/i },
] as const;

/** Estimates each quota as the median of what the domains that reached it took. */
export function estimateQuotas(table: LogTable, groups: Groups, lines: number[]): Quota[] {
  const refused = lines.filter((line) => table.status.at(line) === OVER_QUOTA);
  return KINDS.flatMap(({ unit, annotation }) => {
    const ofKind = refused.filter((line) => annotation.test(table.note.at(line)));
    if (ofKind.length === 0) return [];
    const domains = new Set(ofKind.map((line) => table.domain.at(line)));
    const taken = lines.filter((line) => table.status.at(line) > 0 && domains.has(table.domain.at(line)));
    const spent = groups.divide(taken, 'registeredDomains').map((domain) => domain[unit]);
    const middle = spent.sort((one, other) => one - other)[(spent.length - 1) >> 1];
    return middle ? { unit, value: Number(middle.toPrecision(2)), isEstimate: true } : [];
  });
}
