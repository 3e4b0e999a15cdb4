// Builds the OAI-PMH item for a record, or for a captured resource that has none.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { Archive } from '../../../archive/archive.ts';
import type { Capture } from '../../../archive/capture.ts';
import { readLines } from '../../../archive/line-file.ts';
import { capturesOf } from '../../../catalog/drafting/objects.ts';
import { fileNameOf, idOf, keyOf } from '../../../catalog/identity.ts';
import type { CatalogRecord } from '../../../catalog/tables/records.ts';
import type { Registration } from '../../../catalog/tables/registrations.ts';
import { archivedUrlOf, collectionOf } from '../../access-address.ts';
import { describeRecord } from '../../formats/describe-record.ts';
import type { Description } from '../../formats/description.ts';
import { strictUri, uriSpellingsOf } from '../../formats/uri.ts';
import type { Site } from '../site.ts';
import { setSpecsOf } from './sets.ts';

/** A resource holds only what access allows. */
export interface Resource {
  description: Description;
  /** The record is absent for a style sheet or the like, which was requested by its address. */
  record?: CatalogRecord;
  /** The capture is absent for a file that was left out. */
  capture?: Capture;
}

export interface Item {
  identifier: string;
  datestamp: number;
  sets: string[];
  /** The resource is absent for a deleted item. */
  resource?: Resource;
}

/** A record's ID is the same in every archive, so identifiers also name the archive, by its register's first line. */
export function identifierPrefix({ paths, name }: Archive): string {
  const [first] = readLines(join(paths.catalog, 'register.jsonl'));
  return `oai:stillweb.a${hash('sha256', first?.text ?? name).slice(0, 10)}:`;
}

function resourceOf({ archive, catalog, base }: Site, record: CatalogRecord): Resource {
  const capture = archive.captures.byId(record.capture ?? 0);
  return { description: describeRecord(catalog, record, base), record, capture };
}

/** The register lags behind a change of access, so access is checked again. */
export function itemOf(site: Site, prefix: string, entry: Registration): Item {
  const { records, access } = site.catalog;
  const isOpen = entry.closedUntil <= Date.now();
  const record = isOpen ? records.byNumber(entry.number) : undefined;
  return {
    identifier: prefix + entry.id,
    datestamp: isOpen ? Math.max(entry.datestamp, entry.closedUntil) : entry.datestamp,
    sets: setSpecsOf(site.catalog, entry),
    resource: record && access.allowsRecord(record) ? resourceOf(site, record) : undefined,
  };
}

/** Tells whether a record is gone for no reason that the register knows, as while its WARC is missing. */
export function isAway({ catalog }: Site, { number, fingerprint }: Registration): boolean {
  return fingerprint !== '' && !catalog.archive.damage.isEmpty && !catalog.records.byNumber(number);
}

function itemWithId(site: Site, prefix: string, id: string): Item | undefined {
  const entry = site.catalog.register.entries.of(id);
  if (!entry || isAway(site, entry)) return undefined;
  return entry.wasOpen || entry.closedUntil <= Date.now() ? itemOf(site, prefix, entry) : undefined;
}

function uncatalogedItem({ archive, catalog, base }: Site, address: string): Item | undefined {
  const capture = capturesOf(archive, address).find((one) => catalog.access.allowsCapture(one));
  if (!capture) return undefined;
  const { url, time } = capture;
  const mime = capture.mime ?? '';
  const seeds = archive.holdings.holdersOf(capture).flatMap(({ seed, withdrawn }) => (withdrawn ? [] : seed));
  const collection = collectionOf(catalog, {
    seed: '',
    seeds: seeds.filter((seed) => catalog.access.allowsSeed(seed)),
  });
  const description = {
    id: idOf(keyOf(url)),
    datestamp: time,
    mime,
    elements: { title: [fileNameOf(url)] },
    url,
    capturedAt: time,
    replayUrl: archivedUrlOf(archive, { url, time, collection }, base),
  };
  return { identifier: strictUri(url), datestamp: time, sets: [], resource: { description, capture } };
}

/** An original address finds only open items, since "deleted" would reveal that the archive holds it. */
export function findItem(site: Site, identifier: string): Item | undefined {
  const prefix = identifierPrefix(site.archive);
  if (identifier.startsWith(prefix)) return itemWithId(site, prefix, identifier.slice(prefix.length));
  if (!/^https?:/i.test(identifier) || !URL.canParse(identifier)) return undefined;
  return uriSpellingsOf(new URL(identifier).href)
    .map((url) => {
      const record = site.catalog.records.byUrl(url);
      return record ? itemWithId(site, prefix, record.id) : uncatalogedItem(site, url);
    })
    .find((item) => item?.resource);
}
