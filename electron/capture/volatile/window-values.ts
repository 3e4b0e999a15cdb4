import { type PlacedValue, placed } from '../../warc/volatile-values.ts';
import type { Readings } from '../in-page/protocol.ts';

/** An element that is smaller than this has a size of its own. */
const MIN_SIZE = 100;
const SIZE_NAME = /^(?:[a-z]?[wh]|x|dim|res)$|width|height|size|viewport|screen|window|resolution|dimension/i;
const RATIO_NAME = /^(?:dpr|dppx|scale|density)$|ratio/i;
/** A number counts if it stands alone, or next to a letter as in `w1280`, `1280x800` and `800px`. */
const NUMBERS = /%[\dA-Fa-f]{2}|(?<=^|%[\dA-Fa-f]{2}|[^\da-z.]|[xwh])\d+(?:\.\d+)?(?=$|[^\da-z]|[xwh]|px)/gi;

/** Tells whether a value is called a size or a pixel ratio, or is written as one. */
export function isMeasure(text: string, { name, value, at }: PlacedValue): boolean {
  return SIZE_NAME.test(name) || RATIO_NAME.test(name) || /^(?:x|px|[wh]\b)/i.test(text.slice(at + value.length));
}

/** Finds the values in a request's text that the page took from the size of its window, or of what fills that. */
export function windowValues(text: string, { windowSizes, elementSizes, hasReadRatio }: Readings): PlacedValue[] {
  if (windowSizes.length + elementSizes.length === 0 && !hasReadRatio) return [];
  return [...text.matchAll(NUMBERS)].flatMap(({ 0: written, index }) => {
    const size = Number(written);
    const isRead =
      size === 1 ? hasReadRatio : size >= MIN_SIZE && (windowSizes.includes(size) || elementSizes.includes(size));
    if (!isRead) return [];
    const value = placed('window', text, index, written.length);
    if (size === 1) return RATIO_NAME.test(value.name) || text.startsWith('@1x', index - 1) ? [value] : [];
    return windowSizes.includes(size) || isMeasure(text, value) ? [value] : [];
  });
}
