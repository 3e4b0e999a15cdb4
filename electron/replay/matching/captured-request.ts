import { DATES_AND_NUMBERS } from '../../capture/volatile/clock-values.ts';
import { instantsOf } from '../../capture/volatile/instants.ts';
import { locate, type PlacedValue, placed, type VolatileNote, withoutOverlaps } from '../../warc/volatile-values.ts';
import { CLOCK_BEHIND_MS } from './substitutions.ts';

/** A value of one of these names chooses among a site's things. */
export const CHOOSING_NAME = /^(?:id|item|page|p|post|article|product|offset|start|index|no|number|year)(?:_?id)?$/i;
const RAW_DRAW = /^0\.\d{14,}$/;

/** Finds the values that give their source away. Workers, recordings by hand and imports have no notes. */
function evidentValues(text: string, capturedAt: number): PlacedValue[] {
  return [...text.matchAll(DATES_AND_NUMBERS)].flatMap(({ 0: written, index }) => {
    if (RAW_DRAW.test(written)) return [placed('random', text, index, written.length)];
    const isNow = instantsOf(written).some(({ time, unit }) => {
      return unit <= 1000 && Math.abs(time - capturedAt) < CLOCK_BEHIND_MS;
    });
    const value = isNow && placed('clock', text, index, written.length);
    return value && !CHOOSING_NAME.test(value.name) ? [value] : [];
  });
}

export function volatileValuesIn(text: string, capturedAt: number, notes: VolatileNote[]): PlacedValue[] {
  const noted = notes.flatMap(({ values }) => locate(text, values));
  return withoutOverlaps([...noted, ...evidentValues(text, capturedAt)]);
}
