// Reads what a file says of access, in whatever words its owner used. Whatever may mean closed is closed.
import { closedUntil, OPEN, parseAccess, RESTRICTED, saysClosed } from '../../../shared/metadata/access.ts';

/** Under an `opening` heading Yes means open, under a `closing` one it means closed, and `neutral` leaves it unclear. */
type Sense = 'opening' | 'closing' | 'neutral';

/** These headings contain a word for access, but mean something else. */
const UNRELATED =
  /\b(?:accessed|accessibility|accession|url|link|address|points?|count)\b|\baccess (?:date|time)|\bdate of access/;
const SENSES: [Sense, RegExp][] = [
  [
    'closing',
    /\b(?:restrict\w*|embargo\w*|confidential\w*|sensitiv\w*|(?:not|non) public|staff only|gesperrt|sperrfrist)\b|^(?:is )?(?:private|closed|hidden)$/,
  ],
  ['opening', /\b(?:open|public) access\b|^(?:is )?(?:open|public|publish|visible)$|\bpublicly\b/],
  ['neutral', /\b(?:access|visibility|privacy|zugang\w*|zugriff\w*|acces|acceso|accesso|toegang)\b/],
];
const YES = /^(?:yes|y|true|1|x|ja|oui)$/i;
const NO = /^(?:no|n|false|0|none|nein|non)$/i;
const NOTHING = /^(?:-+|–|n\/?a)$/i;

/** Returns undefined for a heading that does not speak of access. */
export function senseOf(heading: string): Sense | undefined {
  const words = heading
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
  return UNRELATED.test(words) ? undefined : SENSES.find(([, pattern]) => pattern.test(words))?.[0];
}

function known(text: string): string | undefined {
  try {
    return parseAccess(text);
  } catch {
    return undefined;
  }
}

/** Returns the access that a cell gives, with a warning where that is not what the cell says word for word. */
export function readAccess(heading: string, sense: Sense, text: string): { access: string; warning?: string } {
  if (NOTHING.test(text)) return { access: '' };
  if (sense === 'closing' ? NO.test(text) : sense === 'opening' && YES.test(text)) return { access: OPEN };
  const access = known(text);
  if (access !== undefined && (access !== RESTRICTED || /^restricted$/i.test(text))) return { access };
  const warning = `“${text.slice(0, 60)}” under “${heading}” may mean that the site is closed, so the row goes in as restricted. Otherwise write Open or “Embargoed until 2030-12-31”, year first.`;
  return { access: RESTRICTED, warning };
}

/** Reads a column that is kept as it is. It can close its row, and never opens it. */
export function readSideColumn(heading: string, text: string): { access: string; warning: string } | undefined {
  const sense = senseOf(heading) ?? (saysClosed(text) ? 'neutral' : undefined);
  const access = sense ? readAccess(heading, sense, text).access : '';
  if (closedUntil(access) === 0) return undefined;
  return { access, warning: `“${heading}” says “${text.slice(0, 60)}”, so the row goes in as “${access}”.` };
}
