// Recognises addresses, by which a table's separator, header and sheet are found.
import { folded } from '../../shared/sheet/words.ts';
import type { Cell } from './table.ts';

const WITH_SCHEME = /^[<"'“]?https?:\/\/\S/i;
const BARE_HOST =
  /^(?:[^\s/:@]+:[^\s/]+@)?(?:localhost|\d+(?:\.\d+){3}|(?:[\p{L}\p{N}_-]+\.)+\p{L}[\p{L}\p{N}-]+)\.?(?::\d+)?(?:[/?#]|$)/u;

export function looksLikeAddress(cell: Cell | undefined): boolean {
  if (!cell) return false;
  const start = cell.text.slice(0, 300);
  return WITH_SCHEME.test(cell.link ?? start) || (!start.startsWith('mailto:') && BARE_HOST.test(start));
}

/** Tells a comment from a spreadsheet's errors, such as `#N/A` and `#REF!`. */
export function isComment(text: string): boolean {
  return text.startsWith('#') && !/^#(?:N\/A|[A-Z/0]+[!?])$/.test(text);
}

/** Returns a heading without a remark such as “[required]”. */
export function nameOf(heading: string): string {
  return folded(heading.replace(/\[[^[\]]*\]/g, ''));
}

/** Returns 2 for a heading that means the seed's address, 1 for some other address, and otherwise 0. */
export function addressRank(heading: string): number {
  if (/^(?:seeds?|(?:seed|web|start)?(?:urls?|uris?|address(?:es)?))$/.test(nameOf(heading))) return 2;
  if (/^(?:(?:hyper)?link|(?:web)?site|domain|host|homepage|webpage)s?$/.test(nameOf(heading))) return 1;
  return heading.length < 40 && /\burl\b/i.test(heading) ? 1 : 0;
}
