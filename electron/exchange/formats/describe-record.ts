import { plainElements } from '../../../shared/metadata/elements.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { archivedUrlOf, collectionOf } from '../access-address.ts';
import type { Description } from './description.ts';

/** The caller must check `catalog.access` first. Without an access address, the link leads to the server at `base`. */
export function describeRecord(catalog: Catalog, record: CatalogRecord, base?: string): Description {
  const { register, archive } = catalog;
  const { id, url, mime, time, capture, kind, elements } = record;
  const isStored = capture !== null && kind !== 'harvested';
  return {
    id,
    mime: kind === 'harvested' ? '' : mime,
    datestamp: register.entries.of(id)?.datestamp ?? time,
    elements: plainElements(elements),
    url: /^https?:/.test(url) ? url : undefined,
    capturedAt: isStored ? time : undefined,
    replayUrl: isStored
      ? archivedUrlOf(archive, { url, time, collection: collectionOf(catalog, record) }, base)
      : undefined,
  };
}
