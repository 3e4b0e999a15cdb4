import type { SeedRow } from '../../../shared/api/seeds.ts';
import type { Rule } from '../../../shared/api/settings.ts';
import { Problem } from '../../../shared/problem.ts';
import { collectionsOf, withCollections } from '../../../shared/sheet/collections.ts';
import { withoutPassword } from '../../../shared/url/address.ts';
import type { SeedStore } from '../seed-store.ts';

const MAX_RULES = 1000;
/** Each seed has its own copy of its list's rules. */
const MAX_RULE_COPIES = 500_000;

/** A repeated rule moves to the end, where it takes priority. */
function joinRules(known: Rule[], given: Rule[]): Rule[] {
  const key = ({ type, value }: Rule) => `${type} ${value}`;
  const replaced = new Set(given.map(key));
  const rules = [...known.filter((rule) => !replaced.has(key(rule))), ...given];
  if (rules.length > MAX_RULES) throw new Problem(`A seed has at most ${MAX_RULES} scope lines. Split the list.`);
  return rules;
}

/** Values in `given` replace the known ones, and the rest are kept. */
export function mergeRow(known: SeedRow | undefined, given: SeedRow): SeedRow {
  if (!known) return given;
  const settings = { ...known.settings, ...given.settings };
  if (given.settings.rules) settings.rules = joinRules(known.settings.rules ?? [], given.settings.rules);
  return {
    ...known,
    url: given.url === withoutPassword(given.url) ? known.url : given.url,
    columns: { ...known.columns, ...given.columns },
    extra: { ...known.extra, ...given.extra },
    settings,
  };
}

export function withRules(seeds: SeedRow[], rules: Rule[]): SeedRow[] {
  if (rules.length === 0) return seeds;
  if (seeds.length * rules.length > MAX_RULE_COPIES)
    throw new Problem(`${rules.length} scope lines are too many for ${seeds.length} seeds. Split the list.`);
  return seeds.map((seed) => ({
    ...seed,
    settings: { ...seed.settings, rules: joinRules(seed.settings.rules ?? [], rules) },
  }));
}

/**
 * Returns the rows to store for the seeds of a file. An old file may name a seed by a former address, or a collection
 * by a former name. A line with the present address goes over one with a former.
 */
export function mergeInto(store: SeedStore, seeds: SeedRow[]): SeedRow[] {
  const isFormer = ({ url }: SeedRow) => Number(isFormerAddress(store, withoutPassword(url)));
  const rows = new Map<string, SeedRow>();
  for (const seed of seeds.toSorted((one, other) => isFormer(other) - isFormer(one))) {
    const known = store.resolve(withoutPassword(seed.url));
    const key = known?.url ?? withoutPassword(seed.url);
    const named = withCollections(
      seed,
      collectionsOf(seed).map((name) => store.collections.presentName(name)),
    );
    // A password that was meant for a former address is not sent to the present one.
    rows.set(key, mergeRow(rows.get(key) ?? known, isFormer(seed) ? { ...named, url: key } : named));
  }
  return [...rows.values()];
}

function isFormerAddress(store: SeedStore, url: string): boolean {
  return (store.resolve(url)?.url ?? url) !== url;
}

/** An old file may still grant what has been refused since it was saved, and that must not pass unseen. */
export function describeLiftedRefusal(store: SeedStore, { url, columns }: SeedRow): string[] {
  const isRefused = store.resolve(withoutPassword(url))?.columns.permission === 'Refused';
  if (!isRefused || (columns.permission ?? 'Refused') === 'Refused') return [];
  return [`The sheet has ${withoutPassword(url)} as refused, and this row changes that to “${columns.permission}”.`];
}

/** Returns a sentence for each address that stands for a seed which has moved. */
export function describeMoved(store: SeedStore, urls: string[]): string[] {
  const former = urls.map(withoutPassword).filter((url) => isFormerAddress(store, url));
  return former.map((url) => `${url} is now ${store.get(url).url}, and stands for that seed.`);
}
