// Prepares what a frame shows: a page in its own encoding, XML, a TIFF, or a notice.
import type { ArchiveRequest } from 'wabac/request';
import type { ArchiveResponse } from 'wabac/response';
import type { Rewriter } from 'wabac/rewrite/index';
import { isWebUrl } from '../../../../shared/url/address.ts';
import { otherSchemeNotice } from '../../notices.ts';
import { declaredEncoding, encodeMarkup, UTF_8 } from './encoding.ts';
import { guessEncoding } from './guess-encoding.ts';
import { pageEncodings } from './page-encodings.ts';
import { tiffPage } from './tiff-page.ts';
import { rewriteXml } from './xml.ts';

const HTML = 'text/html';
const XML = /^(?:text|application)\/xml$|\+xml$/;
/** Browsers take a response without a type for HTML if it begins with one of these. */
const HTML_OPENING =
  /^\s*<(?:!--|(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[\s>])/i;

function setContent(response: ArchiveResponse, bytes: Uint8Array, mime: string, encoding: string): ArchiveResponse {
  response.setBuffer(bytes);
  response.headers.set('Content-Type', `${mime}; charset=${encoding}`);
  response.headers.delete('Content-Length');
  return response;
}

function showInstead(response: ArchiveResponse, html: string): ArchiveResponse {
  Object.assign(response, { status: 200, headers: new Headers() });
  return setContent(response, new TextEncoder().encode(html), HTML, UTF_8);
}

async function mimeOf(response: ArchiveResponse): Promise<string | undefined> {
  const declared = response.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase();
  if (declared) return declared;
  const opening = new TextDecoder().decode((await response.getBuffer())?.subarray(0, 1024));
  return HTML_OPENING.test(opening) ? HTML : undefined;
}

/** Left to itself, the browser would take the encoding of the viewer's own page for one that names none. */
function encodingOf(bytes: Uint8Array, mime: string, response: ArchiveResponse, request: ArchiveRequest): string {
  const url = URL.parse(request.url);
  // A script made this page, and wombat stored it as UTF-8.
  if (!url || !isWebUrl(url)) return UTF_8;
  const parent = /^(?:if|fr)_$/.test(request.mod) ? pageEncodings.get(request.referrer) : undefined;
  const inherited = parent?.origin === url.origin && !parent.isGuessed ? parent.encoding : undefined;
  const declared = declaredEncoding(bytes, response.headers.get('content-type'), mime === HTML);
  const known = declared ?? (XML.test(mime) ? UTF_8 : inherited);
  const encoding = known ?? guessEncoding(bytes);
  pageEncodings.set(request.request.url.replace(/#.*/, ''), { encoding, isGuessed: !known, origin: url.origin });
  return encoding;
}

export async function rewriteDocument(
  rewriter: Rewriter,
  response: ArchiveResponse,
  request: ArchiveRequest,
): Promise<ArchiveResponse> {
  const location = URL.parse(response.headers.get('location') ?? '');
  if (location && !isWebUrl(location)) return showInstead(response, otherSchemeNotice(location.href));
  const mime = (await mimeOf(response)) ?? '';
  const isMarkup = mime === HTML || XML.test(mime);
  const bytes = isMarkup || /^(?:text\/plain|image\/tiff)$/.test(mime) ? await response.getBuffer() : null;
  if (!bytes) return rewriter.rewrite(response, request);
  if (mime === 'image/tiff') return showInstead(response, await tiffPage(request.url, bytes));

  const encoding = encodingOf(bytes, mime, response, request);
  if (!isMarkup) return rewriter.rewrite(setContent(response, bytes, mime, encoding), request);
  const text = new TextDecoder(encoding).decode(bytes);
  const markup = mime === HTML ? text : rewriteXml(text, rewriter);
  const rewritten = await rewriter.rewrite(
    setContent(response, new TextEncoder().encode(markup), mime, UTF_8),
    request,
  );
  if (encoding.startsWith('utf-')) return rewritten;
  // The page keeps its encoding, since its queries, forms, scripts and styles take theirs from it.
  const result = new TextDecoder().decode((await rewritten.getBuffer()) ?? undefined);
  return setContent(rewritten, encodeMarkup(result, encoding), mime, encoding);
}
