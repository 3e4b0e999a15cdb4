import { join } from 'node:path';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { DATES_AND_NUMBERS } from '../../capture/volatile/clock-values.ts';
import { instantsOf } from '../../capture/volatile/instants.ts';
import { collect } from '../../warc/content-coding.ts';
import { Fields } from '../../warc/http-head.ts';
import { withRecord } from '../../warc/reader.ts';
import {
  locate,
  MAX_BODY_BYTES,
  type PlacedValue,
  placed,
  requestText,
  type VolatileNote,
  withoutOverlaps,
} from '../../warc/volatile-values.ts';
import { CLOCK_BEHIND_MS } from './substitutions.ts';

/** A value of one of these names chooses among a site's things. */
export const CHOOSING_NAME = /^(?:id|item|page|p|post|article|product|offset|start|index|no|number|year)(?:_?id)?$/i;
const RAW_DRAW = /^0\.\d{14,}$/;

/** Returns undefined if the request had a body, and that cannot be read. */
export async function capturedText({ paths }: Archive, capture: Capture): Promise<string | undefined> {
  const { url, requestKey, warc, requestOffset } = capture;
  if (!requestKey) return requestText({ url, fields: new Fields() });
  if (requestOffset === null) return undefined;
  const reading = withRecord(join(paths.warcs, warc), requestOffset, async ({ http, payload }) => {
    const body = await collect(payload, MAX_BODY_BYTES + 1);
    return http && body.length <= MAX_BODY_BYTES ? requestText({ url, fields: http.fields, body }) : undefined;
  });
  return reading.catch(() => undefined);
}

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
