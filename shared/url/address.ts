import { Problem } from '../problem.ts';

export const MAX_URL_LENGTH = 8192;

const HAS_SCHEME = /^[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))/i;
const HOST_NAME = /^(?:[a-z0-9_-]+\.)*[a-z0-9_-]+\.?$|^\[.+\]$/;

export function isWebUrl(url: URL): boolean {
  return url.protocol === 'http:' || url.protocol === 'https:';
}

/** A fragment such as `#/crew` or `#!crew` names a view of an app; any other names a place on one page. */
export function isRoute(hash: string): boolean {
  return /^#[/!]./.test(hash);
}

export function withoutFragment(url: string): string {
  const at = url.indexOf('#');
  return at < 0 ? url : url.slice(0, at);
}

/** Returns the fragment with its `#`, or nothing. */
export function fragmentOf(url: string): string {
  return url.slice(withoutFragment(url).length);
}

export function withoutPassword(address: string): string {
  return Object.assign(new URL(address), { username: '', password: '' }).href;
}

/** Returns the address to request after a redirect, or undefined if it is not HTTP or HTTPS. */
export function webTarget(target: string | undefined): string | undefined {
  return target && isWebUrl(new URL(target)) ? withoutFragment(withoutPassword(target)) : undefined;
}

/** Hides what may be a password in a mistyped address, so that the text can be shown. */
export function masked(text: string): string {
  const at = text.lastIndexOf('@');
  const account = text.slice(0, Math.max(0, at)).replace(/^\W?(?:[a-z]+:\/+|mailto:)/i, '');
  return account.includes(':') ? `…${text.slice(at)}` : text;
}

/** Reads an address as people type and paste it. A bare host gets `http://`, as in Heritrix. */
export function parseAddress(typed: string): URL {
  const text = typed.replace(/[\u200b-\u200d\ufeff]/g, '').trim();
  const bare = text.replace(/^[<"'“](.*)[>"'”]$/, '$1');
  const refuse = (cause: string) => new Problem(`“${masked(text).slice(0, 200)}” ${cause}`);
  const malformed = () => refuse('is not a web address. Write it like “https://example.org/news/”.');

  if (bare.length > MAX_URL_LENGTH) throw refuse(`is longer than ${MAX_URL_LENGTH} characters. Check what was pasted.`);
  const hasScheme = HAS_SCHEME.test(bare);
  const whole = hasScheme ? bare : `http://${bare.replace(/^\/\//, '')}`;
  if (!URL.canParse(whole)) throw malformed();
  const url = new URL(whole);
  if (!isWebUrl(url)) throw refuse('does not start with http:// or https://, the only kinds that can be captured.');
  if (!HOST_NAME.test(url.hostname) || /^https?$/.test(url.hostname)) throw malformed();
  if (/\s(?:https?:\/\/|www\.)/i.test(bare)) throw refuse('holds more than one address. Give each its own line.');
  if (!hasScheme && !namesHost(bare, url)) throw malformed();
  if (!isRoute(url.hash)) url.hash = '';
  return url;
}

/** Tells `example.org` from a stray word, number, path or e-mail address. */
function namesHost(text: string, url: URL): boolean {
  if (url.username || /^[./\\](?!\/)/.test(text)) return false;
  if (/^[\d.]+$/.test(url.hostname)) return text.includes(url.hostname);
  return url.hostname.includes('.') || url.hostname === 'localhost' || url.port !== '';
}

/** Normalises a record's address as a browser would request it, also inside `urn:thumbnail:URL` and its like. */
export function asRequested(target: string): string {
  const [, prefix = '', address = ''] =
    target.match(/^(urn:(?:thumbnail|text|pageinfo|snapshot|snapshot-text):)?(https?:.*)$/is) ?? [];
  const url = URL.parse(address);
  return url ? prefix + withoutFragment(withoutPassword(url.href)) : target;
}

/** Returns the path, query and fragment of a normalized web address. */
export function afterHost(url: string): string {
  return url.slice(url.indexOf('/', 8));
}

/** Returns the host name, or the IP address without its brackets. */
export function bareHostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}
