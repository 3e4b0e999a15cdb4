// Recognises what a heading says about its column.
import { FIELD_NAMES, FIELDS, type FieldName } from '../../../shared/sheet/fields.ts';
import { folded } from '../../../shared/sheet/words.ts';
import { addressRank, nameOf } from '../../spreadsheet/addresses.ts';
import { filledCells, type Row } from '../../spreadsheet/table.ts';
import { RESULTS } from './results.ts';

const PASSWORD_HEADING =
  /pass[ _-]?(?:word|wd|phrase|code|wort)|kennwort|mot de passe|contraseña|wachtwoord|credential|api[ _-]?key|(?<![a-z])(?:pwd?|pass|secrets?|token|pin)(?![a-z])/i;

/** Returns the field that has this heading, or this alias, as `by` says. */
export function fieldNamed(heading: string, by: 'heading' | 'alias'): FieldName | undefined {
  const wanted = nameOf(heading);
  return FIELD_NAMES.find((name) => {
    const names = by === 'heading' ? [FIELDS[name].heading] : FIELDS[name].aliases;
    return names.some((known) => folded(known) === wanted);
  });
}

export function isResultHeading(heading: string): boolean {
  return RESULTS.some((result) => result.heading === heading);
}

export function isPasswordHeading(heading: string): boolean {
  return PASSWORD_HEADING.test(heading);
}

/** Counts how many of a row's cells are headings that Stillweb knows. */
export function knownHeadings(row: Row): number {
  const isKnown = (text: string) =>
    addressRank(text) > 0 || fieldNamed(text, 'heading') || fieldNamed(text, 'alias') || isPasswordHeading(text);
  return filledCells(row).filter(({ text }) => text.length < 40 && isKnown(text)).length;
}
