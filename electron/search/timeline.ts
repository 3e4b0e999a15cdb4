// Counts hits over time, for the chart.
import type { Period, VersionFilter } from '../../shared/api/search.ts';
import { isoDay } from '../../shared/url/timestamp.ts';
import type { Matcher } from './matcher.ts';
import type { Match } from './matches.ts';

const DAY_MS = 86_400_000;
const MAX_DAYS = 62;
const MAX_DAYS_IN_MONTHS = 5 * 366;

interface Unit {
  /** A period's name is so much of an ISO date. */
  length: number;
  startOf(date: Date, later: number): number;
}

const DAY: Unit = { length: 10, startOf: (date, later) => (Math.floor(date.getTime() / DAY_MS) + later) * DAY_MS };
const MONTH: Unit = {
  length: 7,
  startOf: (date, later) => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + later),
};
const YEAR: Unit = { length: 4, startOf: (date, later) => Date.UTC(date.getUTCFullYear() + later, 0) };

function periodsBetween(first: number, last: number): Period[] {
  const days = (last - first) / DAY_MS;
  const unit = days <= MAX_DAYS ? DAY : days <= MAX_DAYS_IN_MONTHS ? MONTH : YEAR;
  const periods: Period[] = [];
  for (let from = unit.startOf(new Date(first), 0); from <= last; ) {
    const next = unit.startOf(new Date(from), 1);
    periods.push({ period: isoDay(from).slice(0, unit.length), from, to: next - 1, hits: 0 });
    from = next;
  }
  return periods;
}

/** The periods span all versions of the hits, so that the chart also shows when they did not match. */
export function timelineOf(hits: Match[], matcher: Matcher, filter: VersionFilter): Period[] {
  const { from = -Infinity, to = Infinity } = filter;
  let [first, last] = [Infinity, -Infinity];
  for (const { listing } of hits)
    for (const time of listing.times)
      if (time >= from && time <= to) [first, last] = [Math.min(first, time), Math.max(last, time)];
  if (first > last) return [];
  const periods = periodsBetween(first, last);
  const byDay = new Map<number, Period | undefined>();
  for (const { listing, needsMenus } of hits) {
    const test = (needsMenus && matcher.withMenus) || matcher.byOwnText;
    let counted: Period | undefined;
    listing.times.forEach((time, at) => {
      const day = Math.floor(time / DAY_MS);
      if (!byDay.has(day))
        byDay.set(
          day,
          periods.find((period) => time <= period.to),
        );
      const period = byDay.get(day);
      if (!period || period === counted || time < from || time > to || !test(listing, listing.texts[at] ?? 0)) return;
      period.hits++;
      counted = period;
    });
  }
  return periods;
}
