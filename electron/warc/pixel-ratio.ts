// A page's record keeps the pixel ratio of its capture, in the field that Webrecorder's players read.
import { type Fields, mimeOf } from './http-head.ts';

export const JSON_METADATA = 'WARC-JSON-Metadata';
export const CAPTURE_PIXEL_RATIO = 1;

/** Returns the field's value for a response that may be a page. Without it those players report a ratio of 2. */
export function pixelRatioMetadata(responseFields: Fields): string | undefined {
  const mayBePage = (mimeOf(responseFields.get('content-type')) ?? 'text/html').includes('html');
  return mayBePage ? JSON.stringify({ pixelRatio: CAPTURE_PIXEL_RATIO }) : undefined;
}

export function recordedPixelRatio(recordFields: Fields): number | undefined {
  try {
    const { pixelRatio } = JSON.parse(recordFields.get(JSON_METADATA.toLowerCase()) ?? '{}') as {
      pixelRatio?: unknown;
    };
    return Number(pixelRatio) > 0 ? Number(pixelRatio) : undefined;
  } catch {
    // Another program may have written anything.
    return undefined;
  }
}
