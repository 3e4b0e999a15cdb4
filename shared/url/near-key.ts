import { splitParameter, withoutSessionIds } from './session-ids.ts';

const BUSTER_NAME = /^(?:_|_dc|_rnd|_?no_?cache|cache_?bust(?:er)?|bust|preventcache)$/i;
/** These bust caches only when they hold the clock or a random number: `t=30` may be a place in a video. */
const LIKELY_BUSTER_NAME = /^_*(?:t|ts|time|timestamp|now|v|r|rnd|rand|random|ord|z|nonce)$/i;
const CLOCK = /^[12]\d{9}(?:\d{3})?$/;
const RANDOM = /^0\.\d{8,}$/;
const GENERATED_CALLBACK = /^(?:callback|jsonp|jsoncallback)=(?:jQuery|jsonp|__)[\w.]*\d{5}[\w.]*$/i;
const HOUR_MS = 3_600_000;

function isCacheBuster(parameter: string, now: number | undefined): boolean {
  const [name, value] = parameter.includes('=') ? splitParameter(parameter) : ['t', parameter];
  if (GENERATED_CALLBACK.test(parameter)) return true;
  if (BUSTER_NAME.test(name)) return /\d/.test(value);
  if (/^_?cb$/i.test(name)) return /^(?=.*\d)[\w.]{7,}$/.test(value);
  if (!LIKELY_BUSTER_NAME.test(name)) return false;
  if (RANDOM.test(value)) return true;
  return CLOCK.test(value) && (now === undefined || Math.abs(Number(value.padEnd(13, '0')) - now) < HOUR_MS);
}

/** Given `now`, a clock value far from it is a date that selects content, and stays. */
export function withoutCacheBusters(parameters: string[], now?: number): string[] {
  return parameters.filter((parameter) => parameter !== '' && !isCacheBuster(parameter, now));
}

/**
 * Addresses with one key name the same content: they differ at most in scheme, `www.`, the order of
 * differently named parameters, session IDs and cache busters. Case and trailing slashes still count.
 */
export function nearKey(address: string, now?: number): string {
  const url = new URL(withoutSessionIds(address));
  const parameters = withoutCacheBusters(url.search.slice(1).split('&'), now).sort(byName);
  const rest = url.pathname + (parameters.length > 0 ? `?${parameters.join('&')}` : '');
  return siteOf(url) + rest.replace(/%[0-9a-f]{2}/gi, normalizeEscape);
}

/** Returns the host and port without `www.`, so that a site's variants are equal. */
export function siteOf(url: URL): string {
  return url.host.replace(/^www\d?\./, '');
}

function byName(one: string, other: string): number {
  const [a] = splitParameter(one);
  const [b] = splitParameter(other);
  return Number(a > b) - Number(a < b);
}

function normalizeEscape(escaped: string): string {
  const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
  return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
}
