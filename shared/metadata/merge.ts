// Merges two people's independent changes to one element of one record.
import { areSame } from './elements.ts';

function changeOf(base: string[], now: string[]) {
  return { added: now.filter((text) => !base.includes(text)), removed: base.filter((text) => !now.includes(text)) };
}

export function isSameSet(one: string[], other: string[]): boolean {
  return areSame(one.toSorted(), other.toSorted());
}

/** Returns the result of a series of changes, even if they were made side by side in several archives. */
export function outcomeOf(start: string[], changes: { before: string[]; after: string[] }[]): string[] {
  return changes.reduce((texts, { before, after }) => {
    if (isSameSet(texts, before)) return after;
    const { added, removed } = changeOf(before, after);
    return [...new Set([...texts.filter((text) => !removed.includes(text)), ...added])];
  }, start);
}

/**
 * Returns the values that keep both people's work, or undefined if someone has to choose. In a list both people's
 * additions are kept. In another element, such as the title, they conflict.
 */
export function mergeValues(isList: boolean, base: string[], mine: string[], theirs: string[]): string[] | undefined {
  if (areSame(mine, theirs) || areSame(theirs, base)) return mine;
  if (areSame(mine, base)) return theirs;
  const [my, their] = [changeOf(base, mine), changeOf(base, theirs)];
  const covers = (one: string[], other: string[]) => other.every((text) => one.includes(text));
  const nested = [covers(my.added, their.added), covers(their.added, my.added)];
  const isOneValueChanged = my.removed.some((text) => their.removed.includes(text));
  const areRivals = !nested.includes(true);
  const isConflict = isList
    ? isOneValueChanged && areRivals
    : areRivals || (isOneValueChanged && nested.includes(false));
  if (isConflict) return undefined;
  return [...new Set([...mine.filter((text) => !their.removed.includes(text)), ...their.added])];
}
