// Makes works of files: by their clusters, unless a person has split or joined them.
import { EPRINTS } from '../../../shared/api/eprints.ts';
import { grouped } from '../../../shared/grouped.ts';
import { plainLetters } from '../../../shared/text.ts';
import type { Database } from '../../archive/database.ts';
import type { Classification } from '../../catalog/record-indexer.ts';
import type { FrontMatter } from '../judge/front-matter.ts';
import { authorKey } from './authors.ts';
import { bestFirst, frontMatterFrom, type SourceFile, sourcesWhere, verdictOn } from './sources.ts';

/** The window waits while the engine works. */
const SLICE_MS = 40;
const TIES = {
  cluster: 'cluster = ?',
  work: 'work = ?',
  pin: `file.url IN (SELECT url FROM eprintDecisions WHERE kind = 'eprintWork' AND value = ?)`,
};

type Classify = (url: string, classification: Classification | null) => void;

/** All files whose work may change with this one's. */
function tiedTo(cache: Database, id: number): SourceFile[] {
  const files = new Map(sourcesWhere(cache, 'file.id = ?', id).map((file) => [file.id, file]));
  const followed = new Set<string>();
  for (const file of files.values()) {
    for (const tie of ['cluster', 'work', 'pin'] as const) {
      const value = file[tie];
      if (value === null || followed.has(`${tie} ${value}`)) continue;
      followed.add(`${tie} ${value}`);
      for (const other of sourcesWhere(cache, TIES[tie], value)) files.set(other.id, other);
    }
  }
  return [...files.values()].sort((one, other) => one.id - other.id);
}

/** A copy that turns up after a split or a join goes where its twin was put. */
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

function putWork(cache: Database, sources: SourceFile[], classify: Classify): void {
  const ranked = bestFirst(sources);
  const [{ id }] = sources as [SourceFile];
  const [lead] = ranked as [SourceFile];
  const { verdict, judge } = verdictOn(ranked);
  const front = frontMatterFrom(ranked);
  const { title, authors, year, abstract, doi, arxiv } = front;
  const words = plainLetters(
    [title, ...authors, year, doi, arxiv, abstract, ...sources.map(({ url }) => url)].join(' '),
  );
  const values = [id, lead.url, verdict, judge, title, JSON.stringify(authors), year, sources.length, words];
  cache.run('INSERT INTO eprintWorks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
  for (const name of authors)
    cache.run('INSERT OR IGNORE INTO eprintAuthors VALUES (?, ?, ?)', id, authorKey(name), name);
  for (const source of sources) cache.run('UPDATE eprintFiles SET work = ? WHERE id = ?', id, source.id);
  if (verdict === 'kept') classify(lead.url, classificationOf(front));
}

function arrange(cache: Database, id: number, classify: Classify): void {
  const files = tiedTo(cache, id);
  for (const file of files) {
    const done = `UPDATE eprintFiles SET work = NULL, step = iif(step = 'arrange', 'done', step) WHERE id = ?`;
    cache.run(done, file.id);
    if (file.work === null) continue;
    cache.run('DELETE FROM eprintWorks WHERE id = ?', file.work);
    cache.run('DELETE FROM eprintAuthors WHERE work = ?', file.work);
    classify(file.url, null);
  }
  for (const sources of byWork(files)) putWork(cache, sources, classify);
}

/** Returns whether there may be more to do. */
export function arrangeSome(cache: Database, classify: Classify): boolean {
  const next = () => cache.get<{ id: number }>(`SELECT id FROM eprintFiles WHERE step = 'arrange'`)?.id;
  const deadline = performance.now() + SLICE_MS;
  return cache.transaction(() => {
    for (let id = next(); id !== undefined; id = next()) {
      arrange(cache, id, classify);
      if (performance.now() > deadline) return true;
    }
    return false;
  });
}
