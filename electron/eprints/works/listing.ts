import type { ListedWork, Work, WorkQuery } from '../../../shared/api/eprints.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { viewableOf } from '../../catalog/finder.ts';
import { corrected, correctionsIn } from './corrections.ts';
import { bestFirst, frontMatterFrom } from './sources.ts';
import { eprintTables } from '../tables/tables.ts';
import type { WorkRow } from '../tables/works.ts';

function listed({ lead: _lead, ...row }: WorkRow): ListedWork {
  return row;
}

export function listWorks(catalog: Catalog, query: WorkQuery, offset: number, limit: number) {
  const { works } = eprintTables(catalog.archive.cache);
  return { total: works.count(query), works: works.find(query, offset, limit).map(listed) };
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
  const front = corrected(frontMatterFrom(ranked), correctionsIn(catalog)(row.lead));
  return { ...listed(row), ...front, reasons: ranked[0]?.finding.reasons ?? [], sources };
}

export function* eachWork(catalog: Catalog, query: WorkQuery): Generator<Work> {
  for (const { id } of eprintTables(catalog.archive.cache).works.find(query)) {
    const work = findWork(catalog, id);
    if (work) yield work;
  }
}
