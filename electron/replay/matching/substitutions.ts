// Compares a request with a captured one, and lets it differ in the captured one's volatile values alone.
import { ZONE } from '../../capture/volatile/clock-values.ts';
import { DATE, instantsOf, MINUTE, roundingOf, wallTime } from '../../capture/volatile/instants.ts';
import { UUID } from '../../capture/volatile/random-values.ts';
import type { PlacedValue } from '../../warc/volatile-values.ts';

/** A visit takes up to this long, so a page's clock starts that much before its last request. */
export const CLOCK_BEHIND_MS = 3 * MINUTE;
/** A reader's clock may be wrong by this much, or have run on since the page was opened. */
export const CLOCK_AHEAD_MS = 30 * MINUTE;
const NUMBER = '\\d{1,22}(?:\\.\\d{1,22})?(?:e-\\d+)?';

/** The request has `wanted` in the place of a volatile value. */
export type Substitution = PlacedValue & { wanted: string };

/** Returns the form that every value of this one's kind has. */
function formOf({ source, value }: PlacedValue, isInPath: boolean): RegExp {
  const fits = (form: string) => new RegExp(`^(?:${form})$`).test(value);
  if (source === 'clock') {
    if (fits(DATE)) return new RegExp(DATE, 'y');
    if (instantsOf(value).length === 0) return new RegExp(NUMBER, 'y');
    // A count of time keeps its length for centuries, which tells where it ends if a draw follows it.
    return new RegExp(`[\\da-z]{${value.split('.')[0]?.length}}(?:\\.\\d{1,22})?`, 'y');
  }
  if (source === 'zone') return new RegExp(ZONE, 'y');
  if (source === 'window') return new RegExp(NUMBER, 'y');
  if (fits(UUID)) return new RegExp(UUID, 'y');
  // A token of letters and digits may happen to have no letter.
  const token = `[\\w.+=%${isInPath ? '' : '/'}-]{1,${Math.ceil(value.length * 1.5) + 8}}`;
  return new RegExp(token, 'y');
}

/** Returns where a value that begins at `start` may end, the latest place first. */
function endsOf(wanted: string, start: number, form: RegExp): number[] {
  form.lastIndex = start;
  const longest = form.exec(wanted)?.[0] ?? '';
  const whole = new RegExp(`^(?:${form.source})$`);
  const lengths = Array.from(longest, (_, cut) => longest.length - cut);
  return lengths.filter((length) => whole.test(longest.slice(0, length))).map((length) => start + length);
}

/** A token is about as long as the captured one. Only a number may be much shorter. */
function isOfLikeLength({ source, value }: PlacedValue, wanted: string): boolean {
  if (source !== 'random') return true;
  if (/^[\d.]+$/.test(value) && new RegExp(`^${NUMBER}$`).test(wanted)) return true;
  return wanted.length >= value.length / 2;
}

/**
 * Returns what `wanted` has in the places of the `values` of `captured`, or undefined if it differs anywhere else.
 * The values are in order, and do not overlap.
 */
export function substitutionsIn(wanted: string, captured: string, values: PlacedValue[]): Substitution[] | undefined {
  const pathLength = captured.search(/[?\n]|$/);
  const deadEnds = new Set<string>();

  function matchFrom(index: number, inCaptured: number, inWanted: number): Substitution[] | undefined {
    const value = values[index];
    const fixed = captured.slice(inCaptured, value?.at);
    if (!wanted.startsWith(fixed, inWanted) || deadEnds.has(`${index} ${inWanted}`)) return undefined;
    const start = inWanted + fixed.length;
    if (!value) return start === wanted.length ? [] : undefined;
    for (const end of endsOf(wanted, start, formOf(value, value.at < pathLength))) {
      const given = wanted.slice(start, end);
      const rest = isOfLikeLength(value, given) && matchFrom(index + 1, value.at + value.value.length, end);
      if (rest) return [{ ...value, wanted: given }, ...rest];
    }
    deadEnds.add(`${index} ${inWanted}`);
    return undefined;
  }
  return matchFrom(0, 0, 0);
}

/**
 * Tells whether a time has moved as far as the reader's clock has from the capture's. If it has moved otherwise,
 * the reader has chosen another day or an earlier post. `clocks` lists the times that the reader's clock may show.
 */
export function followsClock({ value, wanted }: Substitution, capturedAt: number, clocks: number[]): boolean {
  const [before, after] = [instantsOf(value), instantsOf(wanted)];
  // The time since the page was opened stands for no date.
  if (before.length === 0 && value.includes('.')) return after.length === 0;
  const pairs = before.flatMap((old) => after.map((now) => ({ old, now })));
  return pairs.some(({ old, now }) => {
    if (/^[\d.]+$/.test(value) && old.unit !== now.unit) return false;
    const unit = roundingOf(old, now);
    const moved = now.time - old.time;
    return [(time: number) => time, wallTime].some((inZone) => {
      const shift = (time: number) => (Math.floor(inZone(time) / unit) - Math.floor(inZone(capturedAt) / unit)) * unit;
      // The capture's clock skips the waits of the page's timers, and so runs ahead.
      const lead = unit > MINUTE ? 0 : Math.min(CLOCK_AHEAD_MS, Math.max(0, old.time - capturedAt));
      return clocks.some(
        (clock) => moved >= shift(clock - CLOCK_BEHIND_MS - lead) && moved <= shift(clock + CLOCK_AHEAD_MS),
      );
    });
  });
}
