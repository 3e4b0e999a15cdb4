import type { AboutVersion } from '../../../shared/api/replay-frame.ts';
import { yearIn } from '../../../shared/metadata/cited-values.ts';
import { creatorsIn, plainElements, textsUnder } from '../../../shared/metadata/elements.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { collectionOf } from '../access-address.ts';
import { isPersonIn } from './citation-of.ts';

export type VersionFacts = Omit<AboutVersion, 'versions'>;

/** An earlier version keeps its own title, unless a cataloger has given the record one. */
export function titleOfVersion({ pages }: Archive, record: CatalogRecord, version: Capture): string {
  const [title] = record.elements.title ?? [];
  const hasOwn = version.id !== record.capture && title?.origin === 'extracted';
  return (hasOwn && pages.find(version.url, version.crawl)?.title) || (title?.text ?? '');
}

/** Returns what a citation says of a version. Give the record only if it may be shown. */
export function factsOfVersion(catalog: Catalog, record: CatalogRecord | undefined, version: Capture): VersionFacts {
  const mime = version.mime ?? undefined;
  if (!record) return { title: '', creators: [], organizations: [], mime };
  const elements = plainElements(record.elements);
  const creators = creatorsIn(elements);
  const year = yearIn(textsUnder(elements, 'date'));
  return {
    title: titleOfVersion(catalog.archive, record, version),
    creators,
    organizations: creators.filter((name) => isPersonIn(elements, name) === false),
    // The record has the date of its latest version, which an earlier one cannot have had.
    year: Number(year) <= new Date(version.time).getUTCFullYear() ? year : undefined,
    collection: collectionOf(catalog, record),
    mime,
    record: record.id,
  };
}
