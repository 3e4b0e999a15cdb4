// A record gains these WARC fields when it is imported.
import type { Fields } from './http-head.ts';

/** This field names the file that the record came from. */
export const IMPORTED_FROM = 'Stillweb-Imported-From';
/** This field keeps the producer's payload digest, by which that producer's revisits refer to the record. */
export const SOURCE_DIGEST = 'Stillweb-Source-Payload-Digest';
/** This field marks a record that is kept as evidence, and that the index does not take for a capture. */
export const SET_ASIDE = 'Stillweb-Set-Aside';

export function isImported(fields: Fields): boolean {
  return fields.get(IMPORTED_FROM.toLowerCase()) !== undefined;
}
