// Orders suggested pages by the terms that their title, link and address hold.
import type { Suggestion } from '../api/survey.ts';
import { UNSPACED_LETTER } from '../text.ts';

/** Each list is as the user typed it, with line breaks or commas between the terms. */
export interface TermLists {
  wanted: string;
  unwanted: string;
}

export const DEFAULT_TERMS: TermLists = {
  wanted:
    'publication, report, research, policy, minutes, newsletter, news, history, archive, collection, project, programme, program, statistics, data, library',
  unwanted:
    'phone, telephone, directory, human resources, hr, job, vacancy, career, payroll, benefits, parking, cafeteria, contact, log in, login, intranet, calendar, privacy, cookie, search',
};

export interface Ranked extends Suggestion {
  wanted: string[];
  unwanted: string[];
  score: number;
}

/** Returns the words with a space around each, without case, accents or English plurals. */
function wordsOf(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
  const words = plain.replace(UNSPACED_LETTER, ' $& ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const singular = (word: string) => (word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<!s|^new)s$/, '') : word);
  return ` ${words.map(singular).join(' ')} `;
}

function termsIn(list: string): Map<string, string> {
  const terms = list.split(/[\n,;]/).map((term) => [wordsOf(term), term.trim()] as const);
  return new Map(terms.filter(([words]) => words.trim() !== ''));
}

/** The host is left out, or a term in the site's own name would match every page. */
function textOf({ url, title, label }: Suggestion): string {
  const { pathname, search } = new URL(url);
  const path = new URLSearchParams(`path=${(pathname + search).replaceAll('&', ' ')}`).get('path') ?? '';
  return [title, label, path.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')].map(wordsOf).join('|');
}

/** An unwanted term outweighs a wanted one: a “Research staff directory” is still a directory. */
export function rank(pages: Suggestion[], lists: TermLists): Ranked[] {
  const wantedTerms = [...termsIn(lists.wanted)];
  const unwantedTerms = [...termsIn(lists.unwanted)];
  const ranked = pages.map((page) => {
    const text = textOf(page);
    const found = (terms: [string, string][]) =>
      terms.filter(([words]) => text.includes(words)).map(([, term]) => term);
    const wanted = found(wantedTerms);
    const unwanted = found(unwantedTerms);
    return { ...page, wanted, unwanted, score: wanted.length - 2 * unwanted.length };
  });
  return ranked.sort((one, other) => other.score - one.score || one.level - other.level);
}
