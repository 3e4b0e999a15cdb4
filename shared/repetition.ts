import type { Repetition } from './api/settings.ts';

const PERIODS: Record<Exclude<Repetition, 'never'>, { days?: number; months?: number }> = {
  daily: { days: 1 },
  weekly: { days: 7 },
  monthly: { months: 1 },
  quarterly: { months: 3 },
  termly: { months: 4 },
  yearly: { months: 12 },
};

/** Returns when the next crawl is due, at the same time of day. A month after 31 January is the end of February. */
export function nextDue(repetition: Repetition, last: number): number {
  if (repetition === 'never') return Infinity;
  const { days = 0, months = 0 } = PERIODS[repetition];
  const due = new Date(last);
  const daysOfMonth = new Date(due.getFullYear(), due.getMonth() + months + 1, 0).getDate();
  due.setMonth(due.getMonth() + months, Math.min(due.getDate(), daysOfMonth) + days);
  return due.getTime();
}
