import type { ListQuery, RecordList, SiteGroup } from '../../shared/api/catalog.ts';
import { grouped } from '../../shared/grouped.ts';
import type { Catalog } from './catalog.ts';

interface Source {
  catalog: Catalog;
  /** Gives all addresses that a site has had, the present one first. */
  seeds: { addressesOf(url: string): string[] };
}

function matchingNumbers({ catalog: { finder, records }, seeds }: Source, { query, hasSuggestions, scope }: ListQuery) {
  const limits = [
    hasSuggestions && records.suggested(),
    scope?.collection && finder.numbers({ facets: [{ name: 'collection', value: scope.collection }] }),
    scope?.site && seeds.addressesOf(scope.site).flatMap((seed) => records.numbersOfSeed(seed)),
  ].flatMap((numbers) => (numbers ? [new Set(numbers)] : []));
  return new Set(finder.numbers(query).filter((number) => limits.every((limit) => limit.has(number))));
}

/** Lists records under their sites, in the order of their numbers, so that no edit moves a record that is being gone through. */
export function listRecords(source: Source, wanted: ListQuery): RecordList {
  const { records, mirror } = source.catalog;
  const matching = matchingNumbers(source, wanted);
  const kept = new Set(wanted.kept);
  const presentAddress = ({ seed }: { seed: string }) => source.seeds.addressesOf(seed)[0] ?? seed;
  const sites = new Map(records.sites().map((site) => [presentAddress(site), site]));
  const bySite = Array.from(grouped(records.numbersBySeed(), presentAddress), ([seed, parts]) => {
    return { seed, all: parts.flatMap(({ numbers }) => numbers).sort((one, other) => one - other) };
  }).sort((one, other) => (one.all[0] ?? 0) - (other.all[0] ?? 0));

  const groups = bySite.flatMap(({ seed, all }): SiteGroup[] => {
    const listed = all.filter((number) => matching.has(number) || kept.has(number));
    if (listed.length === 0) return [];
    const site = sites.get(seed);
    const title = site?.title ?? (mirror.seedRow(seed)?.columns.title || seed);
    const numbers = listed.filter((number) => number !== site?.number);
    return [{ seed, title, site: site && listed.includes(site.number) ? site.number : null, numbers }];
  });
  return { groups, unmatched: [...kept].filter((number) => !matching.has(number)), suggested: records.suggested() };
}
