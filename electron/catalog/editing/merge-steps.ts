// Notes which steps made, undid or redid a merge. A merge that is undone counts as never made, so it can be made again.
import { z } from 'zod';
import type { Change, Journal } from '../../archive/journal/journal.ts';
import type { HistoryEntry } from '../journal-mirror.ts';

const KIND = 'merge';
/** An entry's key is a step. `merge` is the step that first made the merge, and `stands` tells how this one leaves it. */
const mergeStep = z.object({ merge: z.string(), stands: z.boolean() });

/** This prefix marks the ID of an entry that resolved a conflict. */
export const CHOICE_PREFIX = 'choice-';

function mergeStepOf(journal: Journal, step: string | null): z.infer<typeof mergeStep> | undefined {
  const entry = step === null ? undefined : journal.entries.latest(KIND, step);
  return entry && journal.read(entry, mergeStep);
}

export function entryOfMerge(step: string): Change {
  return { kind: KIND, key: step, value: { merge: step, stands: true }, replaced: null };
}

/** Returns the entry for `step`, which reverts `reverted`, or none if that step had nothing to do with a merge. */
export function reversalOfMerge(journal: Journal, reverted: string, step: string): Change[] {
  const before = mergeStepOf(journal, reverted);
  return before ? [{ kind: KIND, key: step, value: { ...before, stands: !before.stands }, replaced: null }] : [];
}

/** Returns the changes to one field without the merges that are undone, and without their undoing. */
export function withoutUndoneMerges(journal: Journal, entries: HistoryEntry[]): HistoryEntry[] {
  const standing: HistoryEntry[] = [];
  const undone = new Map<string, HistoryEntry[]>();
  for (const entry of entries) {
    const { merge, stands } = mergeStepOf(journal, entry.step) ?? {};
    const start = standing.findIndex(({ step }) => step === merge);
    const redone = merge && stands ? undone.get(merge) : undefined;
    // A field is undone only while it has the merged values, so all changes since the merge have cancelled out.
    if (merge && !stands && start >= 0) undone.set(merge, standing.splice(start));
    else standing.push(...(redone ?? [entry]));
  }
  return standing.filter(({ id }, at) => standing.findIndex((other) => other.id === id) === at);
}
