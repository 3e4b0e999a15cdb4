import { z } from 'zod';
import { type PlacedValue, withoutOverlaps } from '../../warc/volatile-values.ts';
import type { Readings } from '../in-page/protocol.ts';
import { clockValues } from './clock-values.ts';
import { RandomDraws } from './random-values.ts';
import { windowValues } from './window-values.ts';

const MAX_READINGS = 2500;
/** A request with more values than this is a report on the reader, and brings nothing back. */
const MAX_VALUES = 40;

const NO_READINGS: Readings = {
  random: [],
  arrays: [],
  uuids: [],
  clock: [],
  timer: [],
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
    windowSizes: numbers,
    elementSizes: numbers,
    hasReadRatio: z.boolean(),
    sizedAddresses: z.array(z.string()).max(MAX_READINGS),
  })
  .catch(NO_READINGS) satisfies z.ZodType<Readings>;

function together(all: Partial<Readings>[]): Readings {
  const list = <Item>(of: (one: Partial<Readings>) => Item[] | undefined) =>
    all.flatMap((one) => of(one) ?? []).slice(0, MAX_READINGS);
  return {
    ...NO_READINGS,
    random: list((one) => one.random),
    arrays: list((one) => one.arrays),
    uuids: list((one) => one.uuids),
    clock: list((one) => one.clock),
    timer: list((one) => one.timer),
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
    const values = withoutOverlaps([...clockValues(text, read), ...draws.valuesIn(text), ...windowValues(text, read)]);
    return values.length > MAX_VALUES ? [] : values;
  };
}
