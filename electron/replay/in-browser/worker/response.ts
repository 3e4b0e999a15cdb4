// Takes each response through wabac's rewriter, by what the page will use it for.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { ArchiveRequest } from 'wabac/request';
import type { ArchiveResponse } from 'wabac/response';
import type { Rewriter } from 'wabac/rewrite/index';
import { rewriteDocument } from './document.ts';
import { decodeLosslessly, encoderFor, encodingOfType, UTF_8 } from './encoding.ts';
import { pageEncodings } from './page-encodings.ts';

/**
 * wabac reads all but declared UTF-8 byte by byte, which breaks the syntax of accented names and of Shift_JIS. The
 * bytes that it does not rewrite stay the same here, so the browser still decodes them as it did at capture.
 */
async function readInOwnEncoding(response: ArchiveResponse, request: ArchiveRequest): Promise<void> {
  const bytes = await response.getBuffer();
  if (!bytes || getBOMEncoding(bytes)) return;
  const declared = encodingOfType(response.headers.get('content-type'));
  for (const encoding of [declared, UTF_8, pageEncodings.get(request.referrer)?.encoding]) {
    const text = encoding && decodeLosslessly(bytes, encoding);
    if (!encoding || text === undefined) continue;
    response.getText = async () => ({ bomFound: false, text });
    response.setText = (rewritten) => response.setBuffer(encoderFor(encoding)(rewritten));
    return;
  }
}

export async function rewriteResponse(
  rewriter: Rewriter,
  response: ArchiveResponse,
  request: ArchiveRequest,
): Promise<ArchiveResponse> {
  const { destination } = request;
  if (!rewriter.contentRewrite) return rewriter.rewrite(response, request);
  if (/^(?:document|i?frame)$/.test(destination)) return rewriteDocument(rewriter, response, request);
  if (/^(?:script|style|worker)$/.test(destination)) {
    await readInOwnEncoding(response, request);
  } else {
    // Browsers tell pictures, fonts and recordings by their bytes, whatever type the server gave them.
    const saysHtml = /^text\/html/i.test(response.headers.get('content-type') ?? '');
    const isMislabelled = saysHtml && request.headers.get('accept') !== 'application/json';
    if (isMislabelled || /^(?:image|font)$/.test(destination)) rewriter.contentRewrite = false;
  }
  return rewriter.rewrite(response, request);
}
