import type { SeedRow } from '../api/seeds.ts';

type Values = Record<string, unknown>;

/** Says what to do about a field that someone else has changed in the meantime. */
type Conflict = 'overwrite' | 'keep';

function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

function carry<Part extends Values>(current: Part, before: Part, after: Part, conflict: Conflict): Part {
  const result = new Map(Object.entries(current));
  const old = new Map(Object.entries(before));
  const wanted = new Map(Object.entries(after));
  for (const key of new Set([...old.keys(), ...wanted.keys()])) {
    if (isSame(old.get(key), wanted.get(key))) continue;
    if (conflict === 'keep' && !isSame(result.get(key), old.get(key))) continue;
    if (wanted.has(key)) result.set(key, wanted.get(key));
    else result.delete(key);
  }
  return Object.fromEntries(result) as Part;
}

function plainFields({ url, formerUrls, letter, survey, reviewedAt }: SeedRow) {
  return { url, ...(formerUrls && { formerUrls }), ...(letter && { letter }), survey, reviewedAt };
}

/** Does to `current` what turned `before` into `after`, and touches no other field. */
export function rebase(current: SeedRow, before: SeedRow, after: SeedRow, conflict: Conflict): SeedRow {
  return {
    ...carry(plainFields(current), plainFields(before), plainFields(after), conflict),
    columns: carry(current.columns, before.columns, after.columns, conflict),
    extra: carry(current.extra, before.extra, after.extra, conflict),
    settings: carry(current.settings, before.settings, after.settings, conflict),
  };
}
