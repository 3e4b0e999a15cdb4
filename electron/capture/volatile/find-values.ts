import { z } from 'zod';
import { type PlacedValue, placed, withoutOverlaps } from '../../warc/volatile-values.ts';
import type { Readings } from '../in-page/protocol.ts';
import { clockValues, zoneValues } from './clock-values.ts';
import { RandomDraws } from './random-values.ts';
import { windowValues } from './window-values.ts';

const MAX_READINGS = 1500;
const MAX_DRAWN_VALUES = 5000;
/** A request with more values than this is a report on the reader, and brings nothing back. */
const MAX_VALUES = 40;

const NO_READINGS: Readings = {
  random: [],
  arrays: [],
  uuids: [],
  clock: [],
  timer: [],
  zones: [],
  windowSizes: [],
  elementSizes: [],
  hasReadRatio: false,
  sizedAddresses: [],
};

const numbers = z.array(z.number()).max(MAX_READINGS);

/** A page that has meddled with its readings is still captured. */
export const readings = z
  .object({
    random: numbers,
    arrays: z.array(z.object({ bits: z.number().min(8).max(64), values: numbers })).max(MAX_READINGS),
    uuids: z.array(z.string().max(36)).max(MAX_READINGS),
    clock: numbers,
    timer: numbers,
    zones: z.array(z.string().max(60)).max(MAX_READINGS),
    windowSizes: numbers,
    elementSizes: numbers,
    hasReadRatio: z.boolean(),
    sizedAddresses: z.array(z.string()).max(MAX_READINGS),
  })
  .catch(NO_READINGS) satisfies z.ZodType<Readings>;

function together(all: Partial<Readings>[]): Readings {
  const list = <Item>(of: (one: Partial<Readings>) => Item[] | undefined) =>
    all.flatMap((one) => of(one) ?? []).slice(0, MAX_READINGS);
  let drawnValues = 0;
  return {
    ...NO_READINGS,
    random: list((one) => one.random),
    arrays: list((one) => one.arrays).filter(({ values }) => (drawnValues += values.length) <= MAX_DRAWN_VALUES),
    uuids: list((one) => one.uuids),
    clock: list((one) => one.clock),
    timer: list((one) => one.timer),
    zones: list((one) => one.zones),
    windowSizes: list((one) => one.windowSizes),
    elementSizes: list((one) => one.elementSizes),
    hasReadRatio: all.some((one) => one.hasReadRatio),
  };
}

/** Returns a function that finds, in the text of a request, what a page made of its readings. */
export function volatileFinder(all: Partial<Readings>[]): (text: string) => PlacedValue[] {
  const read = together(all);
  let draws: RandomDraws | undefined;
  return (text) => {
    draws ??= new RandomDraws(read);
    const times = withoutOverlaps(clockValues(text, read));
    if (times.length > MAX_VALUES) return [];
    // A draw that is joined to a time may by chance seem to begin within it.
    const rest = times.reduce(
      (all, { at, value }) => all.slice(0, at) + ' '.repeat(value.length) + all.slice(at + value.length),
      text,
    );
    const drawn = draws.valuesIn(rest).map(({ at, value }) => placed('random', text, at, value.length));
    const values = withoutOverlaps([...times, ...drawn, ...windowValues(text, read), ...zoneValues(text, read)]);
    return values.length > MAX_VALUES ? [] : values;
  };
}
