// A volatile value is a part of a request that the page took from chance, the clock or the window.
import { nearKey } from '../../shared/url/near-key.ts';
import { Fields } from './http-head.ts';
import { warcFields } from './record.ts';
import { stableBody } from './request-key.ts';

export const SOURCES = ['random', 'clock', 'zone', 'window'] as const;
/** A larger body is an upload, and is not searched. */
export const MAX_BODY_BYTES = 100_000;
const MAX_NAME_DISTANCE = 60;

export interface VolatileValue {
  source: (typeof SOURCES)[number];
  /** This is the last word before the value, which in a query, a form or JSON is the value's name. */
  name: string;
  value: string;
}

/** A value begins at `at` in the text of its request. */
export type PlacedValue = VolatileValue & { at: number };

/** Lists the volatile values of one request that the page `via` made. */
export interface VolatileNote {
  via: string;
  values: VolatileValue[];
}

export interface SentRequest {
  url: string;
  fields: Fields;
  body?: Buffer;
}

/** Returns the path, the query and, from the second line on, the body. Plain cache busters are left out. */
export function requestText({ url, fields, body }: SentRequest): string {
  const key = nearKey(url, 0);
  const content = body?.length ? `\n${stableBody(fields.get('content-type'), body.toString('latin1'))}` : '';
  return key.slice(key.indexOf('/')) + content;
}

export function nameBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - MAX_NAME_DISTANCE), at).replace(/%[\dA-F]{2}/gi, ' ');
  return before.match(/[a-z]+(?:_[a-z]+)*/gi)?.at(-1) ?? '';
}

export function placed(source: VolatileValue['source'], text: string, at: number, length: number): PlacedValue {
  return { source, name: nameBefore(text, at), value: text.slice(at, at + length), at };
}

/** Puts values in the order of their places. Of two that overlap the earlier stays, or else the longer. */
export function withoutOverlaps(values: PlacedValue[]): PlacedValue[] {
  let end = 0;
  const ordered = values.toSorted((one, other) => one.at - other.at || other.value.length - one.value.length);
  return ordered.filter(({ at, value }) => {
    if (at < end) return false;
    end = at + value.length;
    return true;
  });
}

/** Tells whether a number goes on before or after the stretch of `text`. */
export function cutsNumber(text: string, at: number, length: number): boolean {
  const isAfterEscape = text[at - 3] === '%';
  const isWithin = (place: number) => /^\d\d$/.test(text.slice(Math.max(0, place - 1), place + 1));
  return (isWithin(at) && !isAfterEscape) || isWithin(at + length);
}

export function placesOf(text: string, value: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(value); value && at >= 0; at = text.indexOf(value, at + value.length)) places.push(at);
  return places;
}

/** Finds noted values in the text of their request. */
export function locate(text: string, values: VolatileValue[]): PlacedValue[] {
  return values.flatMap((noted) => {
    const { name, value } = noted;
    // A short number may also be a part of some other number.
    const isWhole = (at: number) => value.length > 5 || !cutsNumber(text, at, value.length);
    const places = placesOf(text, value).filter((at) => isWhole(at) && nameBefore(text, at) === name);
    return places.map((at) => ({ ...noted, at }));
  });
}

/** Returns the payload of a note's metadata record. */
export function writeNote({ via, values }: VolatileNote): Buffer {
  const lines = values.map(({ source, name, value }): [string, string] => ['volatile', `${source} ${name}=${value}`]);
  return Buffer.from(new Fields([['via', via], ...lines]).toString());
}

/** Returns undefined for a metadata record of another kind. */
export function readNote(payload: Buffer | undefined): VolatileNote | undefined {
  if (!payload?.includes('volatile:')) return undefined;
  const about = warcFields.read(payload);
  const values = about.all('volatile').flatMap((line) => {
    const [, stated, name = '', value = ''] = line.match(/^(\w+) (\w*)=(.+)$/) ?? [];
    const source = SOURCES.find((known) => known === stated);
    return source ? [{ source, name, value }] : [];
  });
  return values.length > 0 ? { via: about.get('via') ?? '', values } : undefined;
}
