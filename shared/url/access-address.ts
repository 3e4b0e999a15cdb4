// An access address tells where readers find an archive's versions. It is a pattern, or the address of a published site.
import { plainLetters } from '../text.ts';
import { toTimestamp } from './timestamp.ts';

export interface LinkedVersion {
  time: number;
  url: string;
  /** For a version in no collection, give the archive's name. */
  collection?: string;
}

export const SAMPLE_PATTERN = 'https://wayback.example.edu/{collection}/{timestamp}/{url}';

const PLACEHOLDER = /\{(collection|timestamp|url)\}/g;
const MAX_LENGTH = 2000;
const MAX_SLUG_LETTERS = 60;

export function isPattern(address: string): boolean {
  return address.includes('{');
}

/** Returns what stands for a collection in an address, and names its folder for pywb. */
export function collectionSlug(name: string): string {
  const words = plainLetters(name).match(/[\p{L}\p{N}]+/gu) ?? ['archive'];
  return Array.from(words.join('-').normalize()).slice(0, MAX_SLUG_LETTERS).join('');
}

/** Returns the usual spelling of what was typed or pasted. A browser's address bar escapes braces. */
export function tidyAccessAddress(typed: string): string {
  const text = typed.trim().replace(/(?:\{|%7B)(collection|timestamp|url)(?:\}|%7D)/gi, (_, name) => {
    return `{${name.toLowerCase()}}`;
  });
  return isPattern(text) ? text : text.replace(/\/(?:(?:index|replay)\.html)?$/, '');
}

/** Says what is wrong with a tidy address. An empty one is sound, and means that there is none. */
export function accessAddressFault(address: string): string | undefined {
  if (address === '') return undefined;
  if (address.length > MAX_LENGTH) return `Give an access address of at most ${MAX_LENGTH} characters`;
  const filled = address.replace(PLACEHOLDER, 'x');
  if (/[{}]/.test(filled)) return 'Only {collection}, {timestamp} and {url} may stand in braces';
  const [origin] = address.match(/^https?:\/\/[^/?#]+/i) ?? [];
  if (!origin || /[\s\p{Cc}\\<>"]/u.test(address) || !URL.canParse(filled))
    return `Write the access address like https://webarchive.example.edu or ${SAMPLE_PATTERN}`;
  if (origin.includes('@')) return 'Leave the name and password out, since every record shows this address';
  if (!isPattern(address))
    return /[?#]/.test(address) ? 'Give the address of the site’s home page, with no ? or #' : undefined;
  const rest = address.slice(origin.length);
  const isWhole = rest.includes('{timestamp}') && rest.includes('{url}') && !/\{(?:timestamp|url)\}/.test(origin);
  return isWhole ? undefined : 'A pattern needs both {timestamp} and {url}, after the host’s name';
}

/** Spells an address for the place that it takes in a pattern, after `before`. */
function embedded(url: string, before: string): string {
  if (before.endsWith('=')) return encodeURIComponent(url);
  return before.includes('#') ? url.replace(/%(?=(?:25)*23)/g, '%25').replaceAll('#', '%23') : url;
}

/** Reads `TIMESTAMP/URL` from the fragment of a published site's address. */
export function readFragment(fragment: string): { timestamp: string; url: string } | undefined {
  const [, timestamp = '', spelled] = fragment.match(/^#(?:(\d*)\/)?(.+)$/s) ?? [];
  const url = spelled?.replaceAll('%23', '#').replace(/%25(?=(?:25)*23)/g, '%');
  return url === undefined ? undefined : { timestamp, url };
}

/** Returns where a version lies in a published site. A local file goes by its checksum. */
export function publishedPath({ time, url }: LinkedVersion): string {
  const checksum = url.match(/^urn:file:(\w+)/)?.[1];
  return checksum ? `files/${checksum}.html` : `replay.html#${toTimestamp(time)}/${embedded(url, '#')}`;
}

/** Returns the address at which readers find a version. */
export function accessUrl(address: string, { time, url, collection = '' }: LinkedVersion): string {
  if (!isPattern(address)) return `${address.replace(/\/$/, '')}/${publishedPath({ time, url })}`;
  return address.replace(PLACEHOLDER, (_, name: string, at: number) => {
    if (name === 'url') return embedded(url, address.slice(0, at));
    return name === 'timestamp' ? toTimestamp(time) : encodeURIComponent(collectionSlug(collection));
  });
}
