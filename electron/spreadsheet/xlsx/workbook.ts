// Reads xlsx here, since the libraries that are small drop hyperlinks and number formats.
import { posix } from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import type { Package } from '../../office-zip/package.ts';
import type { Table } from '../table.ts';
import { readFormats } from './numbers.ts';
import { DAMAGED, relationId, relationsOf, unpack, walk } from './parts.ts';
import { readWorksheet, unescaped } from './worksheet.ts';

const WORKBOOK = 'xl/workbook.xml';

export interface Sheet {
  name: string;
  read(): Table;
}

function readStrings(parts: Package, path: string): string[] {
  const strings: string[] = [];
  let runs = '';
  let isPronunciation = false;
  walk(parts, path, {
    open(name) {
      if (name === 'si') runs = '';
      if (name === 'rph') isPronunciation = true;
    },
    close(name, text) {
      if (name === 't' && !isPronunciation) runs += text;
      if (name === 'rph') isPronunciation = false;
      if (name === 'si') strings.push(unescaped(runs));
    },
  });
  return strings;
}

function pathOf(target = ''): string {
  return posix.resolve('/xl', target).slice(1).toLowerCase();
}

/** Returns the sheets that the user sees, in the order of their tabs. */
export function readWorkbook(bytes: Uint8Array): Sheet[] {
  const parts = unpack(bytes);
  if (!parts.has(WORKBOOK))
    throw new Problem('The file is not a whole Excel workbook. Save it as an Excel workbook (.xlsx) or as CSV.');
  const relations = relationsOf(parts, WORKBOOK);
  const partOf = (kind: string) => pathOf([...relations.values()].find(({ type }) => type.endsWith(kind))?.target);
  const book = {
    parts,
    strings: readStrings(parts, partOf('/sharedStrings')),
    formats: readFormats(parts, partOf('/styles')),
    startsIn1904: false,
  };

  const names = new Map<string, string>();
  walk(parts, WORKBOOK, {
    open(element, attributes) {
      if (element === 'workbookpr') book.startsIn1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (element === 'sheet' && (attributes.state ?? 'visible') === 'visible')
        names.set(pathOf(relations.get(relationId(attributes))?.target), attributes.name ?? '');
    },
  });
  if (names.size === 0 || [...names.keys()].some((path) => !parts.has(path))) throw new Problem(DAMAGED);
  return Array.from(names, ([path, name]) => ({ name, read: () => readWorksheet(book, path) }));
}
