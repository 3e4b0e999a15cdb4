// Finds the differences between two texts, word by word.
import { diffArrays } from 'diff';
import type { Passage } from '../../../shared/api/comparisons.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { UNSPACED_SCRIPTS } from '../../../shared/text.ts';

const CONTEXT_WORDS = 15;
/** Texts further apart than this are shown whole, as the search for what they share grows with its square. */
const MAX_EDITS = 3000;

const WORD = new RegExp(`[${UNSPACED_SCRIPTS}] ?|[^ ${UNSPACED_SCRIPTS}]+ ?`, 'gu');

/** Returns each word with the space after it. In a script that has no spaces, each letter is a word. */
export function wordsOf(text: string): string[] {
  return `${text} `.replace(/\s+/g, ' ').match(WORD) ?? [];
}

/** Counts the words that were added and removed, wherever they stand. */
export function countChanges(before: string[], after: string[]): { added: number; removed: number } {
  const surplus = new Map<string, number>();
  for (const word of after) surplus.set(word, (surplus.get(word) ?? 0) + 1);
  for (const word of before) surplus.set(word, (surplus.get(word) ?? 0) - 1);
  const added = [...surplus.values()].reduce((sum, count) => sum + Math.max(0, count), 0);
  return { added, removed: added + before.length - after.length };
}

function folded(words: string[], isFirst: boolean, isLast: boolean): Passage[] {
  const from = isFirst ? 0 : CONTEXT_WORDS;
  const to = words.length - (isLast ? 0 : CONTEXT_WORDS);
  if (to - from <= CONTEXT_WORDS) return [{ kind: 'same', text: words.join('') }];
  return [
    { kind: 'same', text: words.slice(0, from).join('') },
    { kind: 'folded', text: `${formatCount(to - from, 'word')} the same` },
    { kind: 'same', text: words.slice(to).join('') },
  ];
}

export function passagesOf(before: string[], after: string[]): Passage[] {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: after },
  ];
  const passages = changes.flatMap(({ added, removed, value }, at): Passage[] => {
    if (!added && !removed) return folded(value, at === 0, at === changes.length - 1);
    return [{ kind: added ? 'added' : 'removed', text: value.join('') }];
  });
  return passages.filter(({ text }) => text !== '');
}
