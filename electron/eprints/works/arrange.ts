// Groups files into works by their clusters, unless a person has split or joined them.
import { EPRINTS } from '../../../shared/api/eprints.ts';
import { grouped } from '../../../shared/grouped.ts';
import type { Classification } from '../../catalog/tables/records.ts';
import type { FrontMatter } from '../judge/front-matter.ts';
import type { Feed, Journal } from '../../archive/journal/journal.ts';
import { idOf, keyOf } from '../../catalog/identity.ts';
import { fieldOf } from '../../catalog/journal-mirror.ts';
import type { Works } from '../tables/works.ts';
import { type Corrections, corrected, elementsOf } from './corrections.ts';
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

function classificationOf(front: FrontMatter): Classification {
  return { collection: EPRINTS, elements: { ...elementsOf(front), 'type.information': ['E-print'] } };
}

/** Lists a work by its values as they are corrected, so that the filter, the order and the authors' links follow them. */
function listWork(works: Works, sources: SourceFile[], corrections: Corrections): void {
  const ranked = bestFirst(sources);
  const [{ id }] = sources as [SourceFile];
  const [{ url: lead }] = ranked as [SourceFile];
  const { title, authors, year, abstract, doi, arxiv } = corrected(frontMatterFrom(ranked), corrections(lead));
  const words = [title, ...authors, year, doi, arxiv, abstract, ...sources.map(({ url }) => url)].join(' ');
  const record = idOf(keyOf(lead));
  works.add({ id, lead, record, ...verdictOn(ranked), title, authors, year, sourceCount: sources.length }, words);
}

function putWork({ files, works }: EprintTables, sources: SourceFile[], classify: Classify, corrections: Corrections) {
  const ranked = bestFirst(sources);
  const [{ id }] = sources as [SourceFile];
  const [lead] = ranked as [SourceFile];
  listWork(works, sources, corrections);
  for (const source of sources) files.attach(source.id, id);
  for (const { url } of ranked.slice(1)) classify(url, { collection: null, elements: {}, copyOf: lead.url });
  // Another copy may be restricted at any time while the lead stays open, so the record takes nothing from it.
  if (verdictOn(ranked).verdict === 'kept') classify(lead.url, classificationOf(frontMatterFrom([lead])));
}

/** Lists a work anew whenever the record that stands for it is changed. */
export function followCorrections(journal: Journal, { files, works }: EprintTables, corrections: Corrections): Feed {
  const changed = new Set<number>();
  return journal.feed({
    name: 'eprintCorrections',
    kinds: ['element'],
    reset() {
      for (const id of works.ids()) changed.add(id);
    },
    apply({ key }) {
      for (const id of works.idsOfRecord(fieldOf(key).record)) changed.add(id);
    },
    finish() {
      for (const id of changed) {
        const sources = files.sourcesBy('work', id).sort((one, other) => one.id - other.id);
        // A work whose first file is being judged again will be arranged anew.
        if (sources[0]?.id !== id) continue;
        works.remove(id);
        listWork(works, sources, corrections);
      }
      changed.clear();
    },
  });
}

function arrange(tables: EprintTables, id: number, classify: Classify, corrections: Corrections): void {
  const files = relatedFiles(tables.files, id);
  for (const file of files) {
    tables.files.detach(file.id);
    if (file.work === null) continue;
    tables.works.remove(file.work);
    classify(file.url, null);
  }
  for (const sources of byWork(files)) putWork(tables, sources, classify, corrections);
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
export function arrangeSome(cache: Cache, classify: Classify, corrections: Corrections): boolean {
  const tables = eprintTables(cache);
  const next = () => tables.files.nextAt('arrange')?.id;
  const deadline = performance.now() + SLICE_MS;
  return cache.transaction(() => {
    for (let id = next(); id !== undefined; id = next()) {
      arrange(tables, id, classify, corrections);
      if (performance.now() > deadline) return true;
    }
    return false;
  });
}
