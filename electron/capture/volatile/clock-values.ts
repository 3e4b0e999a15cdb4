import { type PlacedValue, placed, placesOf } from '../../warc/volatile-values.ts';
import type { Readings } from '../in-page/protocol.ts';
import { DATE, DAY, HOUR, type Instant, instantsOf, roundingOf, wallTime } from './instants.ts';

/** The escape comes first, so that its digits begin no number. */
export const DATES_AND_NUMBERS = new RegExp(`%[\\dA-Fa-f]{2}|${DATE}|\\d+(?:\\.\\d+)?`, 'g');
export const ZONE = '-?\\d{1,4}(?:\\.\\d+)?|[A-Z][\\w/-]{1,40}';
const NAMED_ZONES = new RegExp(`(?<=[=:"]|%22)(?:${ZONE})(?=$|[&,}"\\s]|%22)`, 'g');
const ZONE_NAME = /^tz|tz$|zone|(?:utc|gmt)_?offset/i;
const MAX_DAYS_AWAY = 366;
/** The readings of one visit begin alike, also in base 36, so this much of one finds the others. */
const COMMON_PREFIX = { 10: 6, 16: 4, 36: 3 };

/** A script asks for the time itself, or for a time that lies whole hours or days from it. */
function isReading(instant: Instant, reading: number): boolean {
  const { time, unit } = instant;
  if (unit === DAY) return [reading, wallTime(reading)].some((now) => now >= time && now < time + DAY);
  const away = time - reading;
  if (Math.abs(away) < Math.max(unit, 1) || (away <= 0 && -away < roundingOf(instant))) return true;
  const step = Math.abs(away) < DAY ? HOUR : DAY;
  const isNear = Math.abs(away - Math.round(away / step) * step) < Math.max(unit, 1);
  return unit <= 1000 && isNear;
}

/** Finds readings within longer words, where a script has joined the time and a random number to make an ID. */
function joinedReadings(text: string, clock: number[], base: keyof typeof COMMON_PREFIX): PlacedValue[] {
  const prefixes = [clock[0], clock.at(-1)].flatMap((end) => end?.toString(base).slice(0, COMMON_PREFIX[base]) ?? []);
  if (!prefixes.some((prefix) => text.includes(prefix))) return [];
  return clock.flatMap((reading) => {
    const written = reading.toString(base);
    return placesOf(text, written).map((at) => placed('clock', text, at, written.length));
  });
}

/** Finds the values in a request's text that the page took from the clock. */
export function clockValues(text: string, { clock, timer }: Readings): PlacedValue[] {
  const whole = [...text.matchAll(DATES_AND_NUMBERS)].filter(([written]) => {
    if (written.includes('.') && written.length > 3 && timer.includes(Number(written))) return true;
    const instants = instantsOf(written).filter(({ time }) => Math.abs(time - (clock[0] ?? 0)) <= MAX_DAYS_AWAY * DAY);
    return instants.some((instant) => clock.some((reading) => isReading(instant, reading)));
  });
  return [
    ...whole.map((match) => placed('clock', text, match.index, match[0].length)),
    ...([10, 16, 36] as const).flatMap((base) => joinedReadings(text, clock, base)),
  ];
}

/** Finds the time zone that the page has read, where a request calls it that. An offset may have either sign. */
export function zoneValues(text: string, { zones }: Readings): PlacedValue[] {
  if (zones.length === 0) return [];
  const isRead = (written: string) =>
    zones.some(
      (zone) => zone === written || [1, 60].some((unit) => Math.abs(Number(written) * unit) === Math.abs(Number(zone))),
    );
  return [...text.matchAll(NAMED_ZONES)]
    .filter(([written]) => isRead(written))
    .map((match) => placed('zone', text, match.index, match[0].length))
    .filter(({ name }) => ZONE_NAME.test(name));
}
