// Reads and writes cells as spreadsheets put them on the clipboard: tabs between, and quotes around a cell with a tab
// or line break.

/** A quote that is not closed at the end of its cell is part of the text, as in `"Home" page`. */
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/y;

export function parseClipboard(text: string): string[][] {
  const rows: string[][] = [];
  let row: string[] = [];
  CELL.lastIndex = 0;
  for (let match = CELL.exec(text); match; match = CELL.exec(text)) {
    const [, quoted, plain = '', end] = match;
    row.push(quoted === undefined ? plain : quoted.replaceAll('""', '"'));
    if (end === '\t') continue;
    rows.push(row);
    row = [];
    if (CELL.lastIndex === text.length) break;
  }
  return rows;
}

function quoted(cell: string): string {
  return /^"|[\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

export function toClipboard(rows: string[][]): string {
  return rows.map((row) => `${row.map(quoted).join('\t')}\n`).join('');
}
