import { plainElements } from '../../../shared/metadata/elements.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { replayUrl } from '../serving/site.ts';
import type { Description } from './description.ts';

/** The caller must check `catalog.access` first. `base` is the address at which the archive is served. */
export function describeRecord({ register }: Catalog, record: CatalogRecord, base?: string): Description {
  const { id, url, mime, time, capture, kind, elements } = record;
  const isStored = capture !== null && kind !== 'harvested';
  return {
    id,
    mime: kind === 'harvested' ? '' : mime,
    datestamp: register.entries.of(id)?.datestamp ?? time,
    elements: plainElements(elements),
    url: /^https?:/.test(url) ? url : undefined,
    capturedAt: isStored ? time : undefined,
    replayUrl: isStored && base ? replayUrl(base, record) : undefined,
  };
}
