// Records and citations link by the access address, so it belongs to the archive and moves with it.
import { accessAddress } from '../../shared/api/access-address.ts';
import { Problem } from '../../shared/problem.ts';
import { accessUrl, type LinkedVersion } from '../../shared/url/access-address.ts';
import type { Archive } from '../archive/archive.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { CatalogRecord } from '../catalog/tables/records.ts';
import { strictUri } from './formats/uri.ts';
import { replayUrl } from './serving/site.ts';

const [KIND, KEY] = ['accessAddress', 'archive'];

/** Returns an empty text if there is none. */
export function accessAddressOf({ journal }: Archive): string {
  const entry = journal.entries.latest(KIND, KEY);
  return (entry && journal.read(entry, accessAddress)) ?? '';
}

/** Returns the address as it is stored. An empty text removes it. */
export function saveAccessAddress(archive: Archive, typed: string): string {
  const { data: value, error } = accessAddress.safeParse(typed);
  if (error) throw new Problem(`${error.issues[0]?.message}.`);
  const replaced = accessAddressOf(archive);
  if (value !== replaced) archive.journal.append([{ kind: KIND, key: KEY, value, replaced }]);
  return value;
}

/** A record may be in several collections. It is linked and cited under the first that its nearest seed names. */
export function collectionOf(
  { mirror, access }: Catalog,
  { seed, seeds }: Pick<CatalogRecord, 'seed' | 'seeds'>,
): string | undefined {
  const named = [...new Set([seed, ...seeds])].map((one) => ({ one, name: mirror.collectionsOf(one)[0] }));
  return named.find(({ one, name }) => name !== undefined && access.allowsSeed(one))?.name;
}

/** Returns where readers find a version: by the access address, or else at `base`, where the archive is served. */
export function archivedUrlOf(archive: Archive, version: LinkedVersion, base?: string): string | undefined {
  const address = accessAddressOf(archive);
  if (!address) return base ? replayUrl(base, version) : undefined;
  return strictUri(accessUrl(address, { ...version, collection: version.collection ?? archive.name }));
}
