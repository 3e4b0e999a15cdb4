import type { FullRecord } from '../../shared/api/catalog.ts';
import { areSame, type EditedValue, REVIEWED, textsOf } from '../../shared/metadata/elements.ts';
import { CHOICE_PREFIX } from './editing/merge-steps.ts';
import type { HistoryEntry } from './journal-mirror.ts';

type Stored = EditedValue[] | null;

/**
 * Returns what an entry replaced. The `replaced` of a merge's own entry is a sum of both sides' changes that no record
 * ever had, so the last entry of a step is set against what stood before the step.
 */
function replacedBy(entry: HistoryEntry, ofField: HistoryEntry[]): Stored {
  const at = ofField.indexOf(entry);
  if (entry.step === null) return ofField[at - 1]?.value ?? null;
  if (ofField[at + 1]?.step !== entry.step)
    return ofField.slice(0, at).findLast(({ step }) => step !== entry.step)?.value ?? null;
  const texts = textsOf(entry.replaced);
  const hasBeen = ({ value }: HistoryEntry) => value !== null && areSame(textsOf(value), texts);
  if (entry.replaced === null || ofField.slice(0, at).some(hasBeen)) return entry.replaced;
  return ofField[at - 1]?.value ?? null;
}

/** Returns a record's changes as History shows them, the latest first. Each tells of values that the record has had. */
export function pastChanges(entries: HistoryEntry[]): FullRecord['history'] {
  const changes: FullRecord['history'] = [];
  let review: EditedValue | undefined;
  for (const entry of entries) {
    const { id, at, author, element, value } = entry;
    const textsIn = (stored: Stored) => {
      const fixed = review?.fixed?.elements[element];
      const isDrafted = !stored && (!review?.fixed || fixed === null || element.startsWith('admin.'));
      return isDrafted ? null : textsOf(stored ?? fixed);
    };
    const ofField = entries.filter((other) => other.element === element);
    const [before, after] = [textsIn(replacedBy(entry, ofField)), textsIn(value)];
    // A review that is given again only notes which values it fixes.
    const isRepeat = element === REVIEWED && review !== undefined && Boolean(value?.length);
    if (element === REVIEWED) review = value?.[0];
    if (!isRepeat) changes.push({ id, at, author, element, before, after, isChoice: id.startsWith(CHOICE_PREFIX) });
  }
  return changes.reverse();
}
