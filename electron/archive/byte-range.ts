// Holds the parts of sending a payload that need no socket, since a published site's service worker uses them too.
import parseRange from 'range-parser';
import { type Field, type Fields, withPlainContentType } from '../warc/http-head.ts';

const OF_THE_CONNECTION = /^(?:connection|keep-alive|transfer-encoding|trailer|upgrade|content-length|proxy-.*)$/;
const FIELD_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export interface Part {
  status: number;
  start: number;
  size: number;
  fields: Record<string, string | undefined>;
}

/** Returns the part of a payload that a Range header asks for, or else the whole. */
export function partFor(range: string | undefined, whole: number): Part {
  const ranges = range ? parseRange(whole, range, { combine: true }) : undefined;
  const [wanted] = typeof ranges === 'object' && ranges.length === 1 ? ranges : [];
  const part = (status: number, start: number, size: number, span?: string): Part => {
    return {
      status,
      start,
      size,
      fields: { 'Accept-Ranges': 'bytes', 'Content-Range': span && `bytes ${span}/${whole}` },
    };
  };
  if (wanted) return part(206, wanted.start, wanted.end - wanted.start + 1, `${wanted.start}-${wanted.end}`);
  return ranges === -1 ? part(416, 0, 0, '*') : part(200, 0, whole);
}

/** Returns stored fields as a browser takes them, with the length of what is really sent. */
export function sendableFields(stored: Fields, size: number | undefined): Field[] {
  const fields = withPlainContentType(stored.without(OF_THE_CONNECTION)).with({ 'Content-Length': size?.toString() });
  const lawful = fields.list.filter(([name]) => FIELD_NAME.test(name));
  return lawful.map(([name, value]) => [name, value.replace(/[^\t -~\x80-\xff]/g, '')]);
}
