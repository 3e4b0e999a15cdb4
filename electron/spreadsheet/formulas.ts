// Handles cells that start with =, which spreadsheets take for formulas, in reading and in writing.
import type { Cell } from './table.ts';

const HYPERLINK = /^=?\s*HYPERLINK\(\s*"((?:[^"]|"")*)"\s*(?:\)$|[,;]\s*(?:"((?:[^"]|"")*)"\s*\)$)?)/i;

/** Returns the link of a HYPERLINK formula whose address is written out. */
export function hyperlinkOf(formula: string): Cell | undefined {
  const [, link, label = ''] = formula.match(HYPERLINK) ?? [];
  return link === undefined ? undefined : { link: link.replaceAll('""', '"'), text: label.replaceAll('""', '"') };
}

/** Prefixes an apostrophe, so that a spreadsheet does not run a CSV cell. An existing one is doubled. */
export function guarded(text: string): string {
  return /^'*[=+\-@\t\r]/.test(text) ? `'${text}` : text;
}

/** These are options for csv-stringify. Excel recognises UTF-8 by the byte-order mark. */
export const CSV_FOR_SPREADSHEETS = {
  bom: true,
  record_delimiter: 'windows',
  quoted_match: /[\r\n;\t|]/,
  cast: { string: guarded },
} as const;

/** Returns a cell of a text file, as a spreadsheet would show it. */
export function cellFromText(text: string): Cell {
  if (/^'+[=+\-@\t\r]/.test(text)) return { text: text.slice(1) };
  if (!text.startsWith('=')) return { text };
  // ="007" is how other programs keep leading zeros.
  return hyperlinkOf(text) ?? { text: text.replace(/^="([^"]*)"$/, '$1') };
}
