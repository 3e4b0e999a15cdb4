// Reads the properties of old Office files ([MS-OLEPS]).
import type { Tags } from '../tags/tags.ts';
import { inCodePage } from './code-pages.ts';

/** Maps each stream's property numbers to the names that newer files use. */
export const PROPERTY_SETS: Record<string, Record<number, string>> = {
  '\x05SummaryInformation': {
    2: 'title',
    3: 'subject',
    4: 'author',
    5: 'keywords',
    6: 'comments',
    8: 'lastModifiedBy',
    12: 'created',
    13: 'modified',
    14: 'pages',
    18: 'application',
  },
  '\x05DocumentSummaryInformation': { 2: 'category', 7: 'slides', 14: 'manager', 15: 'company' },
};

const CODE_PAGE = 1;
const TYPE = { integer: 3, text: 30, wideText: 31, time: 64 };
const MAX_PROPERTIES = 100;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;

function valueOf(property: Buffer, codePage: number): string | undefined {
  const type = property.readUInt16LE(0);
  const number = property.readUInt32LE(4);
  const text = (length: number, encoding: number) =>
    inCodePage(property.subarray(8, 8 + length), encoding).split('\0', 1)[0];
  if (type === TYPE.integer) return String(number);
  if (type === TYPE.text) return text(number, codePage);
  if (type === TYPE.wideText) return text(number * 2, 1200);
  if (type !== TYPE.time) return undefined;
  const time = Number(property.readBigUInt64LE(4) / 10_000n) - MS_FROM_1601_TO_1970;
  return time > 0 ? new Date(time).toISOString() : undefined;
}

export function addPropertySet(tags: Tags, stream: Buffer, names: Record<number, string>): void {
  const set = stream.subarray(stream.readUInt32LE(44));
  const properties = new Map<number, Buffer>();
  for (let index = 0; index < Math.min(set.readUInt32LE(4), MAX_PROPERTIES); index++) {
    const property = set.subarray(set.readUInt32LE(12 + index * 8));
    if (property.length >= 8) properties.set(set.readUInt32LE(8 + index * 8), property);
  }
  const codePage = properties.get(CODE_PAGE)?.readUInt16LE(4) ?? 1252;
  for (const [number, property] of properties) {
    if (names[number]) tags.add(`office.${names[number]}`, valueOf(property, codePage));
  }
}
