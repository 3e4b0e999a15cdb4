import type { ListedWork, Work, WorkQuery } from '../../../shared/api/eprints.ts';
import { creatorsIn, plainElements } from '../../../shared/metadata/elements.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { viewableOf } from '../../catalog/finder.ts';
import { bestFirst, frontMatterFrom } from './sources.ts';
import { eprintTables } from '../tables/tables.ts';
import type { WorkRow } from '../tables/works.ts';

/** Builds a work's row. Values that a cataloger entered override those that were read from the document. */
function listed({ records }: Catalog, { lead, ...row }: WorkRow): ListedWork {
  const elements = Object.entries(records.byUrl(lead)?.elements ?? {});
  const entered = plainElements(
    Object.fromEntries(elements.filter(([, values]) => values.some(({ origin }) => origin === 'entered'))),
  );
  const creators = creatorsIn(entered);
  const year = entered['date.created']?.[0]?.match(/\d{4}/)?.[0];
  return {
    ...row,
    title: entered.title?.[0] ?? row.title,
    authors: creators.length > 0 ? creators : row.authors,
    year: year ? Number(year) : row.year,
  };
}

export function listWorks(catalog: Catalog, query: WorkQuery, offset: number, limit: number) {
  const { works } = eprintTables(catalog.archive.cache);
  return { total: works.count(query), works: works.find(query, offset, limit).map((row) => listed(catalog, row)) };
}

export function findWork(catalog: Catalog, id: number): Work | undefined {
  const { works, files } = eprintTables(catalog.archive.cache);
  const row = works.byId(id);
  if (!row) return undefined;
  const ranked = bestFirst(files.sourcesBy('work', id));
  const sources = ranked.map(({ url, seed, finding: { mime, pages } }) => {
    const record = catalog.records.byUrl(url);
    return { url, site: seed, mime, pages, record: record ? { ...viewableOf(record), number: record.number } : null };
  });
  return { ...frontMatterFrom(ranked), ...listed(catalog, row), reasons: ranked[0]?.finding.reasons ?? [], sources };
}

export function* eachWork(catalog: Catalog, query: WorkQuery): Generator<Work> {
  for (const { id } of eprintTables(catalog.archive.cache).works.find(query)) {
    const work = findWork(catalog, id);
    if (work) yield work;
  }
}
