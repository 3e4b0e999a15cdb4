import { partsOfName } from '../../../shared/metadata/names.ts';
import { plainLetters } from '../../../shared/text.ts';

/** The family name and the first given name. Middle names come and go. */
export function authorKey(name: string): string {
  const { family, given } = partsOfName(name);
  const [first = ''] = plainLetters(given).split(/\P{L}/u);
  return `${plainLetters(family).replace(/\P{L}/gu, '')} ${first}`;
}
