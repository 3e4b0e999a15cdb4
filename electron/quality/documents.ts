// Looks up what the catalog has read from a crawl's PDFs and other files.
import type { ReplayTarget } from '../../shared/api/replay-frame.ts';
import { isPaged } from '../../shared/metadata/viewing.ts';
import { withoutFragment } from '../../shared/url/address.ts';
import { fromTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sourceOf } from '../archive/document-source.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { type CatalogRecord, Records } from '../catalog/tables/records.ts';
import { findCapture } from '../replay/lookup.ts';
import { Fields } from '../warc/http-head.ts';

/** Returns a capture's record. It describes an earlier capture only if that has the latest one's bytes. */
export function recordOfCapture(archive: Archive, { id, url, digest }: Capture): CatalogRecord | undefined {
  const record = archive.cache.table(Records).byUrl(url);
  const latest = archive.captures.byId(record?.capture ?? 0);
  return latest && (latest.id === id || (digest !== null && latest.digest === digest)) ? record : undefined;
}

/** Returns the version that replay has at this address and time, if the catalog can draw its pages. */
export async function pagedDocumentAt(
  { archive, describer, records }: Catalog,
  { url, timestamp }: ReplayTarget,
): Promise<{ version: number; pages: number } | null> {
  const request = { url: withoutFragment(url), method: 'GET', fields: new Fields() };
  const capture = findCapture(archive.captures, request, fromTimestamp(timestamp));
  if (!capture || archive.captures.lossOf(capture)) return null;
  const record = recordOfCapture(archive, capture);
  // Servers often give a document no true type. Its record has the type that its latest version showed.
  if (!isPaged(capture.mime) && !isPaged(records.byUrl(capture.url)?.mime ?? null)) return null;
  const { mime, pages } = record?.draft.pages
    ? { mime: record.mime, pages: record.draft.pages }
    : await describer.describe(await sourceOf(archive, capture));
  return pages && isPaged(mime) ? { version: capture.id, pages } : null;
}
