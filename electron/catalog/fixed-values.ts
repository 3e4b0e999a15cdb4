// A review fixes a record's values. What is drafted afterwards is only a suggestion.
import {
  areSame,
  type EditedValue,
  type Elements,
  EXTENT,
  type FixedValues,
  textsOf,
  type Value,
} from '../../shared/metadata/elements.ts';
import { isSameSet } from '../../shared/metadata/merge.ts';
import type { Access } from './access/access.ts';
import type { CatalogRecord } from './tables/records.ts';

/** Returns the mark of a review that fixes these drafted values. A site's extent goes on counting its captures. */
export function reviewMark({ kind, time, isSignedIn }: CatalogRecord, drafted: Elements): EditedValue {
  const elements = kind === 'site' ? { ...drafted, [EXTENT]: null } : drafted;
  return { text: 'yes', origin: 'entered', fixed: { elements, time, isSignedIn: isSignedIn === 1 } };
}

/** Drops some of the fixed values. An element that has none left follows the draft again. */
export function withoutValues(fixed: FixedValues, isDropped: (value: Value) => boolean): FixedValues {
  const lists = Object.entries(fixed.elements).map(([element, values]) => {
    const kept = values?.filter((value) => !isDropped(value));
    return [element, kept?.length ? kept : null];
  });
  return { ...fixed, elements: Object.fromEntries(lists) };
}

/**
 * Returns the fixed values that a record may still show, since a review must not carry closed content into the open.
 * There are none if the reviewed version is closed in a way that the present one is not.
 */
export function permittedValues(access: Access, record: CatalogRecord, fixed: FixedValues): FixedValues | undefined {
  const isTakenDown = (url: string) => access.isTakenDown({ url, time: fixed.time });
  if (fixed.isSignedIn && !record.isSignedIn) return undefined;
  if (isTakenDown(record.url) && !access.isTakenDown(record)) return undefined;
  if (fixed.time !== record.time && access.isContentWithdrawn({ url: record.url, time: fixed.time })) return undefined;
  return withoutValues(fixed, ({ from }) => from !== undefined && isTakenDown(from));
}

/** An edit keeps the inherited values beside it. Those from a page that is taken down go, and so does an edit with no others. */
export function permittedEdit<Edited extends Value>(
  access: Access,
  { time }: CatalogRecord,
  values: Edited[],
): Edited[] | null {
  const kept = values.filter(({ from }) => from === undefined || !access.isTakenDown({ url: from, time }));
  return kept.length > 0 || values.length === 0 ? kept : null;
}

export function permittedEdits(access: Access, record: CatalogRecord, edits: Elements): Elements {
  if (!access.hasTakedowns) return edits;
  const lists = Object.entries(edits).flatMap(([element, values]): [string, Value[]][] => {
    const kept = permittedEdit(access, record, values);
    return kept ? [[element, kept]] : [];
  });
  return Object.fromEntries(lists);
}

/** Returns the values that a reviewed record has where nobody has edited it. */
export function asFixed({ elements }: FixedValues, latest: Elements): Elements {
  return Object.fromEntries(Object.entries(elements).map(([name, values]) => [name, values ?? latest[name] ?? []]));
}

/** Returns the latest drafted values of each element whose draft has changed since the review, unless it has them. */
export function suggestionsFrom(latest: Elements, fixed: Elements, shown: Elements): Elements {
  const isNews = (name: string) =>
    !isSameSet(textsOf(latest[name]), textsOf(fixed[name])) && !areSame(textsOf(latest[name]), textsOf(shown[name]));
  const names = Object.keys({ ...fixed, ...latest }).filter(isNews);
  return Object.fromEntries(names.map((name) => [name, latest[name] ?? []]));
}
