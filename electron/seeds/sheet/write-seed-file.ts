import type { ListedSeed } from '../../../shared/api/seeds.ts';
import type { ExportFormat } from '../../../shared/api/sheet.ts';
import { ADDRESS_HEADING, extraField, extraHeadings, FIELDS, type Field } from '../../../shared/sheet/fields.ts';
import { type Value, writeTable } from '../../spreadsheet/write-table.ts';
import { RESULTS } from './results.ts';

/** A kept column's numbers and dates go back as such, wherever that leaves their spelling as it is. */
function typed(field: Field): { heading: string; read(seed: ListedSeed): Value } {
  return {
    heading: field.heading,
    read(seed) {
      const text = field.read(seed);
      if (/^-?\d[\d.]{0,9}$/.test(text) && String(Number(text)) === text) return Number(text);
      const date = /^(?:19[1-9]|2\d\d)\d-\d\d-\d\d$/.test(text) ? new Date(text) : undefined;
      return date?.toJSON()?.startsWith(text) ? date : text;
    },
  };
}

/** Kept columns come last, so that one called “Title” does not take the title's place in the next import. */
function tabulate(seeds: ListedSeed[]): Value[][] {
  const columns = [
    { heading: ADDRESS_HEADING, read: (seed: ListedSeed) => seed.url },
    ...Object.values(FIELDS),
    ...RESULTS,
    ...extraHeadings(seeds).map(extraField).map(typed),
  ];
  return [columns.map(({ heading }) => heading), ...seeds.map((seed) => columns.map((column) => column.read(seed)))];
}

export function writeSeedFile(seeds: ListedSeed[], format: ExportFormat): Promise<Buffer> {
  return writeTable(tabulate(seeds), format, 'Seeds');
}
