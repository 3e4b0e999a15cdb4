// Counts hits over time, for the chart.
import type { Period, VersionFilter } from '../../shared/api/search.ts';
import type { Matcher } from './matcher.ts';
import type { Match } from './matches.ts';

const DAY_MS = 86_400_000;
const MAX_DAYS = 62;
const MAX_DAYS_IN_MONTHS = 5 * 366;

/** Every time zone begins its days on a quarter of an hour. */
const QUARTER_HOUR_MS = 900_000;

type Unit = (date: Date, later: number) => Date;

const STARTS: Record<Period['unit'], Unit> = {
  day: (date, later) => new Date(date.getFullYear(), date.getMonth(), date.getDate() + later),
  month: (date, later) => new Date(date.getFullYear(), date.getMonth() + later),
  year: (date, later) => new Date(date.getFullYear() + later, 0),
};

function periodsBetween(first: number, last: number): Period[] {
  const days = (last - first) / DAY_MS;
  const unit = days <= MAX_DAYS ? 'day' : days <= MAX_DAYS_IN_MONTHS ? 'month' : 'year';
  const periods: Period[] = [];
  for (let from = STARTS[unit](new Date(first), 0); from.getTime() <= last; ) {
    const next = STARTS[unit](from, 1);
    periods.push({ unit, from: from.getTime(), to: next.getTime() - 1, hits: 0 });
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
  const byQuarter = new Map<number, Period | undefined>();
  for (const { listing, needsMenus } of hits) {
    const test = (needsMenus && matcher.withMenus) || matcher.byOwnText;
    let counted: Period | undefined;
    listing.times.forEach((time, at) => {
      const quarter = Math.floor(time / QUARTER_HOUR_MS);
      if (!byQuarter.has(quarter))
        byQuarter.set(
          quarter,
          periods.find((period) => time <= period.to),
        );
      const period = byQuarter.get(quarter);
      if (!period || period === counted || time < from || time > to || !test(listing, listing.texts[at] ?? 0)) return;
      period.hits++;
      counted = period;
    });
  }
  return periods;
}
