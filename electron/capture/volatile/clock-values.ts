import { type PlacedValue, placed, placesOf } from '../../warc/volatile-values.ts';
import type { Readings } from '../in-page/protocol.ts';
import { DATE, DAY, HOUR, type Instant, instantsOf, roundingOf, wallTime } from './instants.ts';

/** The escape comes first, so that its digits begin no number. */
export const DATES_AND_NUMBERS = new RegExp(`%[\\dA-Fa-f]{2}|${DATE}|\\d+(?:\\.\\d+)?`, 'g');
const MAX_DAYS_AWAY = 366;
/** The readings of one visit begin alike, also in base 36, so this much of one finds the others. */
const COMMON_PREFIX = 3;

/** A script asks for the time itself, or for a time that lies whole hours or days from it. */
function isReading(instant: Instant, reading: number): boolean {
  const { time, unit } = instant;
  if (unit === DAY) return [reading, wallTime(reading)].some((now) => now >= time && now < time + DAY);
  const away = time - reading;
  if (Math.abs(away) < Math.max(unit, 1) || (away <= 0 && -away < roundingOf(instant))) return true;
  const step = Math.abs(away) < DAY ? HOUR : DAY;
  const isNear = Math.abs(away - Math.round(away / step) * step) < Math.max(unit, 1);
  return unit <= 1000 && isNear && Math.abs(away) <= MAX_DAYS_AWAY * DAY;
}

/** Finds readings within longer words, where a script has joined the time and a random number to make an ID. */
function joinedReadings(text: string, clock: number[], base: number): PlacedValue[] {
  if (!text.includes(clock[0]?.toString(base).slice(0, COMMON_PREFIX) ?? '\0')) return [];
  return clock.flatMap((reading) => {
    const written = reading.toString(base);
    return placesOf(text, written).map((at) => placed('clock', text, at, written.length));
  });
}

/** Finds the values in a request's text that the page took from the clock. */
export function clockValues(text: string, { clock, timer }: Readings): PlacedValue[] {
  const whole = [...text.matchAll(DATES_AND_NUMBERS)].filter(([written]) => {
    if (written.includes('.') && written.length > 3 && timer.includes(Number(written))) return true;
    return instantsOf(written).some((instant) => clock.some((reading) => isReading(instant, reading)));
  });
  return [
    ...whole.map((match) => placed('clock', text, match.index, match[0].length)),
    ...[10, 16, 36].flatMap((base) => joinedReadings(text, clock, base)),
  ];
}
