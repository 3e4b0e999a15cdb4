// A catalog's creators are plain text, and nothing says which of them are people.
import { NAME_PARTICLE, NAME_SUFFIX, partsOfName } from '../metadata/names.ts';
import { oneLine, plainLetters } from '../text.ts';

/** A name that must stay as it is written, such as an organization's, is all in `family`. */
export type Author = ReturnType<typeof partsOfName>;

const MAX_NAME_WORDS = 5;
const HONORIFICS = /^(?:(?:Dr|Prof|Professor|Mr|Mrs|Ms|Mx|Rev|Sir|Dame)\.? )+/;
const NAME_WORD = /^(?:\p{Ll}{1,2}['’-])?\p{Lu}[\p{L}\p{M}'’.-]*$/u;
const ACRONYM = /^\p{Lu}{3,}$/u;

/** These are whole words, in lower case and without accents. */
const ORGANIZATION_WORDS = new Set(
  `of for and the at in on fur und et pour
   academy administration admissions affairs agency alliance alumni army assembly association authority band board
   branch bureau cabinet campaign campus center centre centro chamber choir city clinic club coalition college
   commission committee communications community company conference congress consortium council county department dept
   directorate district division editors embassy engineering faculty federation festival force forum foundation fund
   gallery gazette government group hospital initiative journal lab laboratories laboratory labs league libraries
   library magazine media ministry mission museum nations network news observatory office orchestra organisation
   organization parliament partners partnership party press program programme project publishing radio relations
   research resources review school science sciences secretariat section senate service services society solutions
   staff state states studies studio survey systems team technologies technology theater theatre times trust union unit
   university webmaster ag co corp corporation gmbh inc llc ltd plc`.split(/\s+/),
);
/** These stems find the same kinds of body in other European languages, also inside a compound. */
const ORGANIZATION_STEMS =
  /univers|uniwers|institut|istitut|bibliot|archiv|minist[eè]r|depart[ae]m|dipartim|fa[ck]ult|a[ck]adem|asso[cz]ia|asocia|fond?a[tzc]i|funda[cg]|stiftung|stichting|verein|verband|gesellschaft|societ|socied|schule|^ecole$|^escuela$|^muse[eo]$|zentrum|laborato/;

function namesOrganization(word: string): boolean {
  const plain = plainLetters(word).replace(/\.$/, '');
  return ORGANIZATION_WORDS.has(plain) || ORGANIZATION_STEMS.test(plain);
}

/** A name in doubt counts as no person's, since a name that is left as it was written is never wrong. */
function looksPersonal(name: string): boolean {
  const words = name.split(/,? /).filter((word) => !NAME_PARTICLE.test(word) && !NAME_SUFFIX.test(word));
  if (words.length < 2 || words.length > MAX_NAME_WORDS || name.split(',').length > 2) return false;
  const hasAcronym = name !== name.toUpperCase() && words.some((word) => ACRONYM.test(word));
  return !hasAcronym && words.every((word) => NAME_WORD.test(word) && !namesOrganization(word));
}

/** Parts a person's name, and leaves any other whole. Give `isPerson` where the record tells. */
export function authorOf(text: string, isPerson?: boolean): Author {
  const whole = oneLine(text);
  const name = whole
    .replace(HONORIFICS, '')
    .replace(/, (\S+)$/, (all, last) => (NAME_SUFFIX.test(last) ? ` ${last}` : all));
  return (isPerson ?? looksPersonal(name)) ? partsOfName(name) : { family: whole, given: '', suffix: '' };
}
