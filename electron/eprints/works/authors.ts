import { partsOfName } from '../../../shared/metadata/names.ts';
import { plainLetters } from '../../../shared/text.ts';

/** Returns the family name and the first given name. Middle names are left out, since their use varies. */
export function authorKey(name: string): string {
  const { family, given } = partsOfName(name);
  const [first = ''] = plainLetters(given).split(/\P{L}/u);
  return `${plainLetters(family).replace(/\P{L}/gu, '')} ${first}`;
}
