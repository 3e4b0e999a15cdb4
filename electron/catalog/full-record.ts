import type { FullRecord } from '../../shared/api/catalog.ts';
import { analystColumn, type SeedRow } from '../../shared/api/seeds.ts';
import { accessUntil, RESTRICTED } from '../../shared/metadata/access.ts';
import { ACCESS, plainElements } from '../../shared/metadata/elements.ts';
import { FIELDS } from '../../shared/sheet/fields.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import type { Catalog } from './catalog.ts';
import { capturesOf } from './drafting/objects.ts';
import { viewableOf } from './finder.ts';
import { pastChanges } from './past-changes.ts';
import { Projection } from './projection.ts';
import type { CatalogRecord } from './tables/records.ts';

function cellsOf(row: SeedRow | undefined): FullRecord['seedRow'] {
  if (!row) return [];
  const own = analystColumn.options.map((name) => ({ heading: FIELDS[name].heading, text: FIELDS[name].read(row) }));
  return [...own, ...Object.entries(row.extra).map(([heading, text]) => ({ heading, text }))].filter(
    ({ text }) => text,
  );
}

/** Gathers everything that the record form and its side panel show. */
export function fullRecordOf(
  catalog: Catalog,
  record: CatalogRecord,
  projection = new Projection(catalog),
): FullRecord {
  const { archive, mirror, access } = catalog;
  const { id, number, seed, url, draft } = record;
  const { elements, drafted, edits, isReviewed, suggestions } = projection.valuesOf(record);
  const captures = capturesOf(archive, record.kind === 'harvested' ? record.key : url);
  return {
    ...viewableOf(record),
    number,
    elements,
    edited: Object.keys(edits),
    drafted: plainElements(drafted),
    isReviewed,
    suggestions,
    access: {
      own: edits[ACCESS]?.[0]?.text ?? '',
      effective: record.isSignedIn ? RESTRICTED : accessUntil(access.closedUntil(record)),
      isSignedIn: record.isSignedIn === 1,
      isTakenDown: access.isTakenDown(record),
    },
    seed,
    seedRow: cellsOf(mirror.seedRow(seed)),
    technical: draft.technical,
    thin: draft.thin,
    captures: captures.map((capture, at) => ({
      url: capture.url,
      timestamp: toTimestamp(capture.time),
      size: capture.size,
      isChanged: capture.digest !== captures[at + 1]?.digest,
    })),
    history: pastChanges(mirror.historyOf(id)),
  };
}
