// Turns a harvester's dates and set into a query on the catalog's register.
import type { RegisterQuery, Registrations } from '../../../catalog/tables/registrations.ts';
import { HIERARCHIES, type OaiSet } from './sets.ts';

/** Returns each set that has an item, in the order of their specs. */
export function listSets(register: Registrations): OaiSet[] {
  const sets = HIERARCHIES.flatMap(({ column, pathsOf }) => register.shownValues(column).flatMap(pathsOf).flat());
  const distinct = new Map(sets.map((set) => [set.spec, set]));
  return [...distinct.values()].sort((one, other) => (one.spec < other.spec ? -1 : 1));
}

export function queryOf(
  register: Registrations,
  { from, until, set }: { from: number; until: number; set?: string },
): RegisterQuery {
  if (set === undefined) return { from, until };
  const hierarchy = HIERARCHIES.find(({ top }) => top === set.split(':')[0]);
  const isInSet = (value: string) => hierarchy?.pathsOf(value).some((path) => path.some(({ spec }) => spec === set));
  const column = hierarchy?.column ?? 'mime';
  return { from, until, set: { column, values: register.shownValues(column).filter(isInSet) } };
}
