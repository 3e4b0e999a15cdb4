import { createHash } from 'node:crypto';
import { withoutCacheBusters } from '../../shared/url/near-key.ts';
import { type Fields, mimeOf, tokensOf } from './http-head.ts';

/** Tells apart the requests to one URL by method and body. It is empty for GET. */
export function requestKey(method: string, contentType: string | undefined, body: Buffer | undefined): string {
  if (method === 'GET') return '';
  const content = stableBody(contentType, body?.toString('latin1') ?? '');
  return `${method} ${createHash('sha256').update(content, 'latin1').digest('hex')}`;
}

/** Leaves out the parts of a body that a script varies between otherwise equal requests. */
export function stableBody(contentType: string | undefined, body: string): string {
  const mime = mimeOf(contentType);
  if (mime === 'application/x-www-form-urlencoded') return withoutCacheBusters(body.split('&')).join('&');
  const boundary = contentType?.match(/boundary="?([^";]+)/)?.[1];
  if (mime === 'multipart/form-data' && boundary) return body.replaceAll(boundary, '');
  return body.replace(/"(\w{1,16})":\s*"?([\d.]{10,24})"?/g, (member, name: string, value: string) =>
    withoutCacheBusters([`${name}=${value}`]).length > 0 ? member : '',
  );
}

const IGNORED_FIELDS = /^(?:accept-encoding|user-agent|cookie|authorization|referer|origin|range|\*|)$/;

const LANGUAGE = 'accept-language';

/** A browser sends a weighted list of its user's languages, and a script the one language that it wants. */
function isChosenLanguage(header: string | undefined): boolean {
  return Boolean(header) && !header?.includes(';');
}

/** Returns, as JSON, the request fields that chose this response among those of its URL. */
export function variantOf(url: string, request: Fields, vary: string[]): string {
  const named = vary.flatMap(tokensOf).filter((name) => !IGNORED_FIELDS.test(name));
  // Servers vary their responses by these too, and seldom say so in Vary.
  const origin = request.get('origin');
  const implied = [
    origin && !url.startsWith(`${origin}/`) ? 'origin' : [],
    request.get('x-requested-with') ? 'x-requested-with' : [],
    request.get('accept')?.startsWith('application/json') ? 'accept' : [],
    isChosenLanguage(request.get(LANGUAGE)) ? LANGUAGE : [],
  ];
  const names = [...named, ...implied.flat()].sort();
  return JSON.stringify(Object.fromEntries(names.map((name) => [name, request.get(name) ?? ''])));
}

export function matchesVariant(variant: string, url: string, request: Fields): boolean {
  return variant === variantOf(url, request, Object.keys(JSON.parse(variant) as object));
}

/** Works like `matchesVariant`, but leaves out the language, in which every reader's browser differs. */
export function matchesButForLanguage(variant: string, url: string, request: Fields): boolean {
  const { [LANGUAGE]: _language, ...others } = JSON.parse(variant) as Record<string, string>;
  return matchesVariant(JSON.stringify(others), url, request.with({ [LANGUAGE]: undefined }));
}

/** Returns 0 for the language that a request names, and more for a worse stand-in. */
export function languageDistance(variant: string, request: Fields): number {
  const stored = (JSON.parse(variant) as Record<string, string | undefined>)[LANGUAGE]?.toLowerCase();
  const wanted = request.get(LANGUAGE)?.toLowerCase();
  if (stored === wanted) return 0;
  // What the capture's browser got by default is what every reader gets by default.
  if (!isChosenLanguage(stored)) return 2;
  const primary = (header = '') => header.split(/[-,]/)[0];
  return isChosenLanguage(wanted) && primary(stored) === primary(wanted) ? 1 : 3;
}
