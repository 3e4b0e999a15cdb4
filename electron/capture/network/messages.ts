// Gives requests the header fields with which they are sent and stored.
import { getDomain } from 'tldts';
import type { Operator } from '../../../shared/api/operator.ts';
import { ACCEPTED_CODINGS } from '../../warc/content-coding.ts';
import { type Field, Fields } from '../../warc/http-head.ts';
import type { WebRequest } from './connection.ts';
import { ownIdentity } from './identity.ts';

/** Without these the server sends the whole body, whatever the browser had cached or wanted first. */
const NOT_FORWARDED = /^(?:host|connection|keep-alive|proxy-.*|te|upgrade|transfer-encoding|expect|range|if-.*)$/;
/** This is the oldest Chromium that was seen to ask for JPEG XL. */
const JPEG_XL_VERSION = 156;

export function userAgent(operator: Operator | undefined): string {
  const own = ownIdentity().userAgent;
  return operator?.url ? `${own} (+${operator.url})` : own;
}

/** Chromium sends client hints and Sec-Fetch fields only to these addresses. */
function isTrustworthy({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || /^127\.[\d.]+$|^\[::1\]$|(?:^|\.)localhost\.?$/.test(hostname);
}

function siteOf({ protocol, hostname }: URL): string {
  return protocol + (getDomain(hostname, { allowPrivateDomains: true }) ?? hostname);
}

function fetchSite(url: URL, from: URL | undefined): string {
  if (!from) return 'none';
  if (from.origin === url.origin) return 'same-origin';
  return siteOf(from) === siteOf(url) ? 'same-site' : 'cross-site';
}

/** As browsers do, another site is told only which site the request comes from. */
function refererFor(url: URL, from: URL | undefined): string | undefined {
  return from && (from.origin === url.origin ? from.href : `${from.origin}/`);
}

function acceptLanguage(): string {
  return ownIdentity()
    .languages.map((language, at) => (at === 0 ? language : `${language};q=0.${10 - at}`))
    .join(',');
}

/** Returns the fields, in their order, with which Chromium requests a page or frame that `from` leads to. */
export function navigationFields(
  url: URL,
  from: URL | undefined,
  destination: 'document' | 'iframe',
): Record<string, string | undefined> {
  const { brands, platform, version, userAgent } = ownIdentity();
  const images = `${version >= JPEG_XL_VERSION ? 'image/jxl,' : ''}image/avif,image/webp,image/apng`;
  const hints = {
    'sec-ch-ua': brands.map((one) => `"${one.brand}";v="${one.version}"`).join(', '),
    'sec-ch-ua-mobile': '?0',
    'sec-ch-ua-platform': `"${platform}"`,
  };
  const metadata = {
    'Sec-Fetch-Site': fetchSite(url, from),
    'Sec-Fetch-Mode': 'navigate',
    'Sec-Fetch-User': destination === 'document' ? '?1' : undefined,
    'Sec-Fetch-Dest': destination,
  };
  return {
    ...(isTrustworthy(url) && hints),
    'Upgrade-Insecure-Requests': '1',
    'User-Agent': userAgent,
    Accept: `text/html,application/xhtml+xml,application/xml;q=0.9,${images},*/*;q=0.8,application/signed-exchange;v=b3;q=0.7`,
    ...(isTrustworthy(url) && metadata),
    Referer: refererFor(url, from),
    'Accept-Encoding': ACCEPTED_CODINGS,
    'Accept-Language': acceptLanguage(),
  };
}

/** Returns the fields for a file of unknown use, which `from` refers to. */
export function fileFields(url: URL, from: URL | undefined): Record<string, string | undefined> {
  return { Accept: '*/*', 'Accept-Language': acceptLanguage(), Referer: refererFor(url, from) };
}

/** Each character of a field stands for one byte, so text beyond Latin-1 is sent as UTF-8. */
function asBytes([name, value]: Field): Field {
  return [name, /[^\0-\xff]/.test(value) ? Buffer.from(value).toString('latin1') : value];
}

/** Returns the request as it is sent. Browser requests and plain fetches get the same headers. */
export function withOwnHeaders(request: WebRequest, operator: Operator | undefined): WebRequest {
  const first = Fields.of({ Host: new URL(request.url).host, Connection: 'keep-alive' });
  const own = Fields.of({ 'User-Agent': userAgent(operator), 'Accept-Encoding': ACCEPTED_CODINGS });
  const given = request.fields.without(NOT_FORWARDED).with({
    ...request.conditions,
    From: operator?.email || undefined,
    'Content-Length': request.method === 'POST' || request.body?.length ? String(request.body?.length ?? 0) : undefined,
  });
  // Each of our own fields takes the place that the browser gives it.
  const replaced = given.list.map(([name, value]): Field => [name, own.get(name.toLowerCase()) ?? value]);
  const added = own.list.filter(([name]) => given.get(name.toLowerCase()) === undefined);
  return { ...request, fields: new Fields([...first.list, ...replaced, ...added].map(asBytes)) };
}
