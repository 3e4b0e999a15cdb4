// A route is a page that a script shows inside a document, at the document's address with a fragment. It is stored as
// a revisit of that document, and the revisit, its renderings and its page record all carry this field.
import { asRequested } from '../../shared/url/address.ts';
import type { Fields } from './http-head.ts';

export const ROUTE = 'Stillweb-Route';

/** Returns the address under which the index keeps an imported record. Only a route keeps its fragment. */
export function importedUrl(target: string, fields: Fields): string {
  const url = asRequested(target);
  return fields.get(ROUTE.toLowerCase()) ? url + (/#\S+/.exec(target)?.[0] ?? '') : url;
}
