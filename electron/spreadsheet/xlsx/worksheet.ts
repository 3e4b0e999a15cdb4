import type { Package } from '../../office-zip/package.ts';
import { hyperlinkOf } from '../formulas.ts';
import { type Table, TableBuilder } from '../table.ts';
import { showNumber } from './numbers.ts';
import { type Attributes, relationId, relationsOf, walk } from './parts.ts';

/** The data that the sheets of a workbook share. */
export interface Book {
  parts: Package;
  strings: string[];
  formats: string[];
  startsIn1904: boolean;
}

/** One link may cover a whole column, but a file of such links must not hold up the engine. */
const MAX_LINKED_CELLS = 5_000_000;

/** Excel writes characters that XML forbids as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_all, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

function placeOf(reference: string | undefined): { row: number; column: number } | undefined {
  const [, letters, digits] = reference?.toUpperCase().match(/^\$?([A-Z]{1,3})\$?(\d{1,7})$/) ?? [];
  if (!letters) return undefined;
  const column = Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits), column: column - 1 };
}

function textOf({ t: type = 'n', s: style }: Attributes, value: string, book: Book): string {
  if (type === 's') return value === '' ? '' : (book.strings[Number(value)] ?? '');
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type === 'n') return showNumber(value, book.formats[Number(style ?? 0)] ?? '', book.startsIn1904);
  return unescaped(value);
}

export function readWorksheet(book: Book, path: string): Table {
  const table = new TableBuilder();
  const relations = relationsOf(book.parts, path);
  let place = { row: 0, column: -1 };
  let cell = { attributes: {} as Attributes, value: '', formula: '' };
  let isPronunciation = false;
  let linkedCells = 0;

  function putCell() {
    const text = textOf(cell.attributes, cell.value, book);
    const hyperlink = hyperlinkOf(cell.formula);
    // HYPERLINK(B2, "Home") takes its address from a cell, which has been read if it lies above or to the left.
    const source = placeOf(cell.formula.match(/^HYPERLINK\(\s*([$\w]+)\s*[,)]/i)?.[1]);
    const link = hyperlink?.link ?? (source && table.get(source.row, source.column)?.text);
    table.put(place.row, place.column, { text: text || (hyperlink?.text ?? ''), link });
  }

  function putLink(attributes: Attributes) {
    const target = relations.get(relationId(attributes))?.target;
    const [first, last = first] = (attributes.ref ?? '').split(':').map(placeOf);
    if (!target || !first || !last) return;
    const link = attributes.location ? `${target}#${attributes.location}` : target;
    for (let row = first.row; row <= Math.min(last.row, place.row) && linkedCells++ < MAX_LINKED_CELLS; row++) {
      for (let column = first.column; column <= last.column; column++, linkedCells++) {
        // A link outlives the deleted text of its cell, where nobody sees it.
        const linked = table.get(row, column);
        if (linked) table.put(row, column, { text: linked.text, link });
      }
    }
  }

  walk(book.parts, path, {
    open(name, attributes) {
      if (name === 'row') place = { row: Math.trunc(Number(attributes.r)) || place.row + 1, column: -1 };
      if (name === 'rph') isPronunciation = true;
      if (name === 'hyperlink') putLink(attributes);
      if (name !== 'c') return;
      place = placeOf(attributes.r) ?? { row: place.row, column: place.column + 1 };
      cell = { attributes, value: '', formula: '' };
    },
    close(name, text) {
      if (name === 'v' || (name === 't' && !isPronunciation)) cell.value += text;
      if (name === 'rph') isPronunciation = false;
      if (name === 'f') cell.formula = text;
      if (name === 'c') putCell();
    },
  });
  return table.build();
}
