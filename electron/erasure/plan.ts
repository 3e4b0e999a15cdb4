// A plan holds all that an erasure will change, and gives the preview of that.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ErasurePreview } from '../../shared/api/erasure.ts';
import { grouped } from '../../shared/grouped.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sizeOf } from '../archive/line-file.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { Frontiers } from '../crawl/tables/frontiers.ts';
import type { Task } from '../task.ts';
import { type TouchedObject, touchedObjects } from './journal-edit.ts';
import { type FindRow, select, type Target } from './select.ts';
import type { Selection } from './selection.ts';
import { DROP, editsFor, type WarcEdits } from './warc-edits.ts';

const SAMPLE = 20;

export interface Plan {
  selection: Selection;
  edits: WarcEdits;
  touched: Map<string, TouchedObject>;
  /** These files in `warcs/` go without a successor, with their crawls. */
  removedWarcs: string[];
}

export async function makePlan(catalog: Catalog, target: Target, findRow: FindRow, task: Task) {
  const { archive } = catalog;
  const selection = await select(archive, target, findRow, task);
  const frontiers = archive.cache.table(Frontiers);
  const isLeftOutElsewhere = (url: string) =>
    frontiers.entriesFor(url).some(({ id, crawl, seed, state }) => {
      const loss = selection.crawls.get(crawl);
      return state === 'leftOut' && !(loss && (loss.isWhole || loss.seed?.index === seed || loss.entries.has(id)));
    });
  const whole = [...selection.crawls.keys()].filter((crawl) => selection.takesCrawl(crawl));
  const plan: Plan = {
    selection,
    edits: await editsFor(archive, selection, task),
    touched: touchedObjects(archive, selection, isLeftOutElsewhere),
    removedWarcs: readdirSync(archive.paths.warcs).filter((name) => whole.some((crawl) => name.includes(crawl))),
  };
  return plan;
}

/** Sums the room that records take. The index has only their offsets, so each reaches to the next. */
function roomOf({ captures, paths }: Archive, warc: string, offsets: number[]): number {
  const all = [...captures.offsetsIn(warc), sizeOf(join(paths.warcs, warc))];
  const wanted = new Set(offsets);
  return all.reduce((sum, offset, at) => (wanted.has(offset) ? sum + (all[at + 1] ?? offset) - offset : sum), 0);
}

function roomFreed(archive: Archive, { edits, removedWarcs }: Plan): number {
  let bytes = removedWarcs.reduce((sum, name) => sum + sizeOf(join(archive.paths.warcs, name)), 0);
  for (const [warc, byOffset] of edits.byWarc) {
    const dropped = [...byOffset].filter(([, edit]) => edit === DROP).map(([offset]) => offset);
    bytes += roomOf(archive, warc, dropped);
  }
  const offsetsOf = (some: Capture[]) => some.map(({ offset }) => offset);
  const originals = edits.promoted.map(({ original }) => original);
  const revisits = edits.promoted.map(({ revisit }) => revisit);
  for (const [warc, some] of grouped(originals, (one) => one.warc)) bytes -= roomOf(archive, warc, offsetsOf(some));
  for (const [warc, some] of grouped(revisits, (one) => one.warc)) bytes += roomOf(archive, warc, offsetsOf(some));
  return Math.max(0, bytes);
}

export function previewOf({ archive, records }: Catalog, plan: Plan): ErasurePreview {
  const { selection, edits, touched, removedWarcs } = plan;
  const urlsOf = (captures: Capture[]) => new Set(captures.map(({ url }) => url));
  const versions = [...selection.versions.values()];
  const pages = urlsOf(versions.filter(({ url, crawl }) => archive.pages.find(url, crawl)));
  return {
    versions: versions.length,
    pages: pages.size,
    records: [...touched].filter(([id, { isGone }]) => isGone && records.placeById(id)).length,
    bytes: roomFreed(archive, plan),
    sample: [...new Set([...pages, ...urlsOf(versions)])].slice(0, SAMPLE),
    crawls: [...selection.crawls.keys()],
    warcs: edits.byWarc.size + removedWarcs.length,
    stays: {
      versions: selection.shared.length,
      seeds: [...new Set(selection.shared.flatMap(({ seeds }) => seeds))],
      sample: [...urlsOf(selection.shared.map(({ capture }) => capture))].slice(0, SAMPLE),
      revisits: edits.promoted.length + edits.redirected.length,
    },
  };
}
