import { createHash } from 'node:crypto';
import { withoutCacheBusters } from '../../shared/url/near-key.ts';
import { type Fields, mimeOf } from './http-head.ts';

/** Tells apart the requests to one URL by method and body. It is empty for GET. */
export function requestKey(method: string, contentType: string | undefined, body: Buffer | undefined): string {
  if (method === 'GET') return '';
  const content = stablePart(contentType, body?.toString('latin1') ?? '');
  return `${method} ${createHash('sha256').update(content, 'latin1').digest('hex')}`;
}

/** Leaves out the parts of a body that a script varies between otherwise equal requests. */
function stablePart(contentType: string | undefined, body: string): string {
  const mime = mimeOf(contentType);
  if (mime === 'application/x-www-form-urlencoded') return withoutCacheBusters(body.split('&')).join('&');
  const boundary = contentType?.match(/boundary="?([^";]+)/)?.[1];
  if (mime === 'multipart/form-data' && boundary) return body.replaceAll(boundary, '');
  return body.replace(/"(\w{1,16})":\s*"?([\d.]{10,24})"?/g, (member, name: string, value: string) =>
    withoutCacheBusters([`${name}=${value}`]).length > 0 ? member : '',
  );
}

const IGNORED_FIELDS = /^(?:accept-encoding|accept-language|user-agent|cookie|authorization|referer|origin|range|\*|)$/;

/** Returns, as JSON, the request fields that chose this response among those of its URL. */
export function variantOf(url: string, request: Fields, vary: string[]): string {
  const named = vary
    .flatMap((value) =>
      value
        .toLowerCase()
        .split(',')
        .map((one) => one.trim()),
    )
    .filter((name) => !IGNORED_FIELDS.test(name));
  // Servers vary their responses by these too, and seldom say so in Vary.
  const origin = request.get('origin');
  const implied = [
    origin && !url.startsWith(`${origin}/`) ? 'origin' : [],
    request.get('x-requested-with') ? 'x-requested-with' : [],
    request.get('accept')?.startsWith('application/json') ? 'accept' : [],
  ];
  const names = [...named, ...implied.flat()].sort();
  return JSON.stringify(Object.fromEntries(names.map((name) => [name, request.get(name) ?? ''])));
}

export function matchesVariant(variant: string, url: string, request: Fields): boolean {
  return variant === variantOf(url, request, Object.keys(JSON.parse(variant) as object));
}
