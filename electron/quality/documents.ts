// Looks up what the catalog has read from a crawl's PDFs and other files.
import type { ReplayTarget } from '../../shared/api/replay-frame.ts';
import { viewerFor } from '../../shared/metadata/viewing.ts';
import { fromTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { type CatalogRecord, Records } from '../catalog/tables/records.ts';
import { findCapture } from '../replay/lookup.ts';
import { Fields } from '../warc/http-head.ts';

/** Returns a capture's record. It describes an earlier capture only if that has the latest one's bytes. */
export function recordOfCapture(archive: Archive, { id, url, digest }: Capture): CatalogRecord | undefined {
  const record = archive.cache.table(Records).byUrl(url);
  const latest = archive.captures.byId(record?.capture ?? 0);
  return latest && (latest.id === id || (digest !== null && latest.digest === digest)) ? record : undefined;
}

/** Returns the document that replay has at this address and time, if the catalog can draw its pages. */
export function pagedDocumentAt(
  archive: Archive,
  { url, timestamp }: ReplayTarget,
): { id: string; pages: number } | null {
  const request = { url, method: 'GET', fields: new Fields() };
  const found = findCapture(archive.captures, request, fromTimestamp(timestamp));
  const record = found && recordOfCapture(archive, found.capture);
  const pages = record?.draft.pages;
  return record && pages && viewerFor(record) === 'pages' ? { id: record.id, pages } : null;
}
