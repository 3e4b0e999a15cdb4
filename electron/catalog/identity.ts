// Derives a record's key and ID. They depend on the object alone, so they are the same in every archive.
import { hash } from 'node:crypto';
import { withoutFragment } from '../../shared/url/address.ts';
import { siteOf } from '../../shared/url/near-key.ts';
import { withoutSessionIds } from '../../shared/url/session-ids.ts';

/** A local file is stored as `urn:file:SHA256/NAME`. */
export const FILE_URN = 'urn:file:';
export const HARVESTED_URN = 'urn:record:';

/** Returns a web address without scheme, `www.` and session IDs, a local file's digest, or any other URI as it is. */
export function keyOf(address: string): string {
  if (address.startsWith(FILE_URN)) return address.split('/')[0] ?? address;
  if (!/^https?:/.test(address) || !URL.canParse(address)) return address;
  const url = new URL(withoutSessionIds(address));
  return siteOf(url) + url.pathname + url.search + url.hash;
}

/** Returns the key of the document at an address. The parts that a route shows belong to its document. */
export function documentKeyOf(address: string): string {
  return keyOf(address.startsWith('http') ? withoutFragment(address) : address);
}

export function idOf(key: string): string {
  return hash('sha256', key).slice(0, 16);
}

/** Returns the last segment of an address, decoded. */
export function fileNameOf(address: string): string {
  const name = address.replace(/\?.*/s, '').split('/').findLast(Boolean) ?? address;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
