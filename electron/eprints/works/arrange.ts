// Groups files into works by their clusters, unless a person has split or joined them.
import { EPRINTS } from '../../../shared/api/eprints.ts';
import { grouped } from '../../../shared/grouped.ts';
import type { Classification } from '../../catalog/tables/records.ts';
import type { FrontMatter } from '../judge/front-matter.ts';
import { bestFirst, frontMatterFrom, verdictOn } from './sources.ts';
import type { Cache } from '../../archive/cache/cache.ts';
import type { EprintFiles, SourceFile } from '../tables/files.ts';
import { type EprintTables, eprintTables } from '../tables/tables.ts';

/** Arranging blocks the window's requests, so it runs in slices of this length. */
const SLICE_MS = 40;

export type Classify = (url: string, classification: Classification | null) => void;

/** Returns all files whose work may change with this one's. */
function relatedFiles(table: EprintFiles, id: number): SourceFile[] {
  const files = new Map(table.sourcesBy('id', id).map((file) => [file.id, file]));
  const followed = new Set<string>();
  for (const file of files.values()) {
    for (const tie of ['cluster', 'work', 'pin'] as const) {
      const value = file[tie];
      if (value === null || followed.has(`${tie} ${value}`)) continue;
      followed.add(`${tie} ${value}`);
      for (const other of table.sourcesBy(tie, value)) files.set(other.id, other);
    }
  }
  return [...files.values()].sort((one, other) => one.id - other.id);
}

/** Groups files by work. A copy that is found after a split or a join follows its duplicate. */
function byWork(files: SourceFile[]): SourceFile[][] {
  const pinned = files.filter(({ pin }) => pin !== null).reverse();
  const byDigest = new Map(pinned.map(({ digest, pin }) => [digest, pin]));
  const byCluster = new Map(pinned.map(({ cluster, pin }) => [cluster, pin]));
  const readable = files.filter(({ cluster, finding }) => cluster !== null && finding.verdict !== 'failed');
  const groups = grouped(
    readable,
    ({ pin, digest, cluster }) => pin ?? byDigest.get(digest) ?? byCluster.get(cluster) ?? cluster,
  );
  return [...groups.values()];
}

function classificationOf({ title, authors, abstract, year, doi, arxiv }: FrontMatter): Classification {
  const elements = {
    title: [title],
    creator: authors,
    description: abstract ? [abstract] : [],
    'date.created': year ? [String(year)] : [],
    identifier: [doi ? `doi:${doi}` : [], arxiv ? `arXiv:${arxiv}` : []].flat(),
    'type.information': ['E-print'],
  };
  return { collection: EPRINTS, elements };
}

function putWork({ files, works }: EprintTables, sources: SourceFile[], classify: Classify): void {
  const ranked = bestFirst(sources);
  const [{ id }] = sources as [SourceFile];
  const [lead] = ranked as [SourceFile];
  const { verdict, judge } = verdictOn(ranked);
  const front = frontMatterFrom(ranked);
  const { title, authors, year, abstract, doi, arxiv } = front;
  const words = [title, ...authors, year, doi, arxiv, abstract, ...sources.map(({ url }) => url)].join(' ');
  works.add({ id, lead: lead.url, verdict, judge, title, authors, year, sourceCount: sources.length }, words);
  for (const source of sources) files.attach(source.id, id);
  // Another copy may be restricted at any time while the lead stays open, so the record takes nothing from it.
  if (verdict === 'kept') classify(lead.url, classificationOf(frontMatterFrom([lead])));
}

function arrange(tables: EprintTables, id: number, classify: Classify): void {
  const files = relatedFiles(tables.files, id);
  for (const file of files) {
    tables.files.detach(file.id);
    if (file.work === null) continue;
    tables.works.remove(file.work);
    classify(file.url, null);
  }
  for (const sources of byWork(files)) putWork(tables, sources, classify);
}

/** Drops a file and its work. The work's other sources are made into one again. */
export function removeSource({ files, works }: EprintTables, url: string, classify: Classify): void {
  const work = files.workOf(url);
  if (work !== null) {
    for (const source of files.urlsOf(work)) classify(source, null);
    works.remove(work);
  }
  files.remove(url);
}

/** Returns whether there may be more to do. */
export function arrangeSome(cache: Cache, classify: Classify): boolean {
  const tables = eprintTables(cache);
  const next = () => tables.files.nextAt('arrange')?.id;
  const deadline = performance.now() + SLICE_MS;
  return cache.transaction(() => {
    for (let id = next(); id !== undefined; id = next()) {
      arrange(tables, id, classify);
      if (performance.now() > deadline) return true;
    }
    return false;
  });
}
