import { fragmentOf } from './address.ts';
import { splitParameter, withoutSessionIds } from './session-ids.ts';

const BUSTER_NAME = /^(?:_|_dc|_rnd|_?no_?cache|cache_?bust(?:er)?|bust|preventcache)$/i;
/** These bust caches only when they hold the clock or a random number: `t=30` may be a place in a video. */
const LIKELY_BUSTER_NAME = /^_*(?:t|ts|time|timestamp|now|v|r|rnd|rand|random|ord|z|nonce)$/i;
const CLOCK = /^[12]\d{9}(?:\d{3})?$/;
const RANDOM = /^0\.\d{8,}$/;
const GENERATED_CALLBACK = /^(?:callback|jsonp|jsoncallback)=(?:jQuery|jsonp|__)[\w.]*\d{5}[\w.]*$/i;
const HOUR_MS = 3_600_000;
/** Servers read these alike with and without an escape. Those that part segments or parameters are not among them. */
const PLAIN_IN_PATH = /[\w.~!$&'()*,:=@[\]^|-]/;
const PLAIN_IN_QUERY = /[\w.~!$'()*,/:?@[\\\]^`{|}-]/;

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
 * Addresses with one key name the same content: they differ at most in needless escapes, scheme, `www.`, the
 * order of differently named parameters, session IDs and cache busters. Case and trailing slashes still count.
 */
export function nearKey(address: string, now?: number): string {
  const url = new URL(withoutSessionIds(address));
  const parameters = withoutCacheBusters(url.search.slice(1).split('&').map(respellParameter), now).sort(byName);
  return siteOf(url) + respell(url.pathname, PLAIN_IN_PATH) + (parameters.length > 0 ? `?${parameters.join('&')}` : '');
}

/** A route is no twin of its document, so no request is ever answered with one. */
export function twinKey(url: string): string {
  return nearKey(url) + fragmentOf(url);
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

/** A plus sign stands for a space, and only the first equals sign has a meaning. */
function respellParameter(parameter: string): string {
  if (!/[%+]/.test(parameter)) return parameter;
  const [name, value] = splitParameter(respell(parameter.replaceAll('+', '%20'), PLAIN_IN_QUERY));
  return parameter.includes('=') ? `${name}=${value.replaceAll('%3D', '=')}` : name;
}

/** Undoes the escapes of the `plain` characters, and writes the others in capitals. */
function respell(text: string, plain: RegExp): string {
  return text.replace(/%([0-9a-f]{2})?/gi, (escaped, hex: string | undefined) => {
    // A percent sign that begins no escape must not begin one once its neighbours are undone.
    if (!hex) return '%25';
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return plain.test(character) ? character : escaped.toUpperCase();
  });
}
