// Turns a selection into changes to single WARC records, and sees to it that later captures keep their originals.
import { join } from 'node:path';
import { grouped } from '../../shared/grouped.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import type { Holder } from '../archive/tables/holding-index.ts';
import type { MetadataRecord } from '../archive/tables/metadata-index.ts';
import { asFullResponse, asPlainRevisit } from '../exchange/export/rewriting.ts';
import { type Task, withProgress } from '../task.ts';
import { Block, MEMORY_LIMIT } from '../warc/block.ts';
import { collect } from '../warc/content-coding.ts';
import { withRecord } from '../warc/reader.ts';
import { type LocatedRecord, type NewRecord, warcFields, withBlock } from '../warc/record.ts';
import type { Selection } from './selection.ts';

/** An edit returns the record's successor, or undefined to drop the record. */
export type RecordEdit = (record: LocatedRecord) => Promise<NewRecord | undefined>;

export const DROP: RecordEdit = async () => undefined;

export interface WarcEdits {
  /** The WARCs that get a successor have their edits by offset. */
  byWarc: Map<string, Map<number, RecordEdit>>;
  /** These revisits become responses, since their originals go. */
  promoted: { revisit: Capture; original: Capture }[];
  /** These revisits then refer to one of the promoted. */
  redirected: Capture[];
}

export async function editsFor(archive: Archive, selection: Selection, task: Task): Promise<WarcEdits> {
  const edits: WarcEdits = { byWarc: new Map(), promoted: [], redirected: [] };
  const put = ({ warc, offset }: { warc: string; offset: number }, edit: RecordEdit) =>
    edits.byWarc.set(warc, (edits.byWarc.get(warc) ?? new Map()).set(offset, edit));

  for await (const { capture, heir, seeds } of withProgress(selection.shared, task)) {
    for (const record of archive.captures.metadata.about(capture)) {
      const name = await fieldNamingOtherSeed(archive, record, seeds);
      if (name) put(record, heir.role === 'page' ? namingHeir(name, heir) : DROP);
    }
  }
  for (const record of selection.metadata) if (!selection.takesCrawl(record.crawl)) put(record, DROP);
  for (const capture of selection.captures) {
    if (selection.takesCrawl(capture.crawl)) continue;
    put(capture, DROP);
    if (capture.requestOffset !== null) put({ warc: capture.warc, offset: capture.requestOffset }, DROP);
  }

  const orphans = await orphanedRevisits(archive, selection, task);
  for (const group of grouped(orphans, ({ revisit }) => `${revisit.url} ${revisit.digest}`).values()) {
    // An open revisit may not refer to a restricted response, and other programs expect the original to come first.
    group.sort(({ revisit: one }, { revisit: other }) => one.restricted - other.restricted || one.time - other.time);
    let heir: Capture | undefined;
    for (const { revisit, original } of group) {
      // An imported revisit names its original in its producer's way, and so cannot be pointed at another.
      const target = revisit.stated === null ? heir : undefined;
      if (target) {
        edits.redirected.push(revisit);
        put(revisit, () => asPlainRevisit(archive, revisit, target));
        continue;
      }
      if (!revisit.truncated) heir ??= revisit;
      edits.promoted.push({ revisit, original });
      put(revisit, () => asFullResponse(archive, revisit));
    }
  }
  return edits;
}

/** Returns the revisits that stay while their originals go. */
async function orphanedRevisits(archive: Archive, selection: Selection, task: Task) {
  const { captures } = archive;
  const orphans = new Map<number, { revisit: Capture; original: Capture }>();
  const refersTo = ({ warc, offset }: Capture) =>
    withRecord(join(archive.paths.warcs, warc), offset, async ({ fields }) => fields.get('warc-refers-to'));
  for await (const original of withProgress(selection.captures, task)) {
    if (original.type === 'revisit') continue;
    const hasTwin = () => captures.originals(original.url, original.digest).some((one) => !selection.takes(one));
    for (const revisit of captures.revisitsOf(original).filter((one) => !selection.takes(one))) {
      const isNeeded = revisit.stated !== null || !hasTwin() || (await refersTo(revisit)) === original.recordId;
      if (isNeeded) orphans.set(revisit.id, { revisit, original });
    }
  }
  return [...orphans.values()];
}

/** Returns the field in which a metadata record names a seed that is not one of `seeds`. */
async function fieldNamingOtherSeed(archive: Archive, record: MetadataRecord, seeds: string[]) {
  const about = warcFields.read((await readMetadata(archive, record)).payload);
  return ['seed', 'sourceTag'].find((name) => {
    const seed = about.get(name.toLowerCase());
    return seed && !seeds.includes(seed);
  });
}

export function readMetadata({ paths }: Archive, { warc, offset }: MetadataRecord) {
  return withRecord(join(paths.warcs, warc), offset, async ({ fields, payload }) => {
    return { fields, payload: await collect(payload, MEMORY_LIMIT) };
  });
}

/** A page's record names the seed that reached it first, and the way there. Both become the heir's. */
function namingHeir(name: string, { seed, depth, via }: Holder): RecordEdit {
  return async ({ fields, payload }) => {
    const way = { [name]: seed, depth: String(depth), via: via ?? undefined, hopsFromSeed: undefined };
    const about = Buffer.from(warcFields.read(payload).with(way).toString());
    return withBlock(fields.with({ 'WARC-Payload-Digest': undefined }), Block.of(about));
  };
}
