import { fromTimestamp } from '../../shared/url/timestamp.ts';

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatMoment(moment: number | string): string {
  return MOMENT.format(typeof moment === 'string' ? fromTimestamp(moment) : moment);
}

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export function formatDay(moment: number): string {
  return DAY.format(moment);
}

/** Words a stretch within one day as its first moment, and a longer one by its days. */
export function formatSpan({ from, to }: { from: number; to: number }): string {
  return DAY.format(from) === DAY.format(to) ? MOMENT.format(from) : DAY.formatRange(from, to);
}

/** Returns the day in the user's time zone, as a date field has it. */
export function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
