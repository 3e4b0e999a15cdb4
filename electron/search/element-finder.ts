import { baseOf } from '../../shared/metadata/elements.ts';
import { ACCESS_FILTER, type ElementFinder } from './query.ts';
import { FULL_TEXT } from './terms.ts';

/** Maps other names that people type before a colon to elements. */
const ALIASES = new Map([
  ['author', 'creator'],
  ['code', 'creator.code'],
  ['keyword', 'subject'],
  ['keywords', 'subject'],
  ['url', 'identifier'],
  ['year', 'year'],
  ['seed', 'seed'],
  ['collection', 'collection'],
  [FULL_TEXT, FULL_TEXT],
  ['access', ACCESS_FILTER],
]);

/** `names` lists the elements that there are. It is called only if the query has a colon. */
export function elementFinder(names: () => string[]): ElementFinder {
  let known: string[] | undefined;
  return (typed) => {
    const name = typed.toLowerCase().replace(/^dc\./, '');
    known ??= names().flatMap((one) => [one, baseOf(one)]);
    return known.find((element) => element.toLowerCase() === name) ?? ALIASES.get(name);
  };
}
