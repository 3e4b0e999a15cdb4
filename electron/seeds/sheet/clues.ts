// What a heading or a cell says about its column.
import { FIELD_NAMES, FIELDS, type FieldName } from '../../../shared/sheet/fields.ts';
import { folded } from '../../../shared/sheet/words.ts';
import { RESULTS } from './results.ts';
import { type Cell, filledCells, type Row } from './table.ts';

const WITH_SCHEME = /^[<"'“]?https?:\/\/\S/i;
const BARE_HOST =
  /^(?:[^\s/:@]+:[^\s/]+@)?(?:localhost|\d+(?:\.\d+){3}|(?:[\p{L}\p{N}_-]+\.)+\p{L}[\p{L}\p{N}-]+)\.?(?::\d+)?(?:[/?#]|$)/u;
const PASSWORD_HEADING =
  /pass[ _-]?(?:word|wd|phrase|code|wort)|kennwort|mot de passe|contraseña|wachtwoord|credential|api[ _-]?key|(?<![a-z])(?:pwd?|pass|secrets?|token|pin)(?![a-z])/i;

export function looksLikeAddress(cell: Cell | undefined): boolean {
  if (!cell) return false;
  const start = cell.text.slice(0, 300);
  return WITH_SCHEME.test(cell.link ?? start) || (!start.startsWith('mailto:') && BARE_HOST.test(start));
}

/** `#N/A` and `#REF!` are a spreadsheet's errors. */
export function isComment(text: string): boolean {
  return text.startsWith('#') && !/^#(?:N\/A|[A-Z/0]+[!?])$/.test(text);
}

/** Without a remark such as “[required]”. */
function nameOf(heading: string): string {
  return folded(heading.replace(/\[[^[\]]*\]/g, ''));
}

/** 2 for a heading that means the seed's address, 1 for one that means some address, and otherwise 0. */
export function addressRank(heading: string): number {
  if (/^(?:seeds?|(?:seed|web|start)?(?:urls?|uris?|address(?:es)?))$/.test(nameOf(heading))) return 2;
  if (/^(?:(?:hyper)?link|(?:web)?site|domain|host|homepage|webpage)s?$/.test(nameOf(heading))) return 1;
  return heading.length < 40 && /\burl\b/i.test(heading) ? 1 : 0;
}

/** The field that has this heading itself, or else as another name. */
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

/** How many of a row's cells are headings that Stillweb knows. */
export function knownHeadings(row: Row): number {
  const isKnown = (text: string) =>
    addressRank(text) > 0 || fieldNamed(text, 'heading') || fieldNamed(text, 'alias') || isPasswordHeading(text);
  return filledCells(row).filter(({ text }) => text.length < 40 && isKnown(text)).length;
}
