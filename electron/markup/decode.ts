import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';

/** The standard looks at the first 1024 bytes, but browsers heed a declaration further down the head too. */
function declarationIn(html: Buffer): Buffer {
  const at = html.toString('latin1', 0, 65_536).search(/<meta[^>]{1,100}charset/i);
  return at > 900 && !getBOMEncoding(html) ? html.subarray(at) : html;
}

/** Decodes HTML, XML, CSS or other text as a browser would. `fallback` applies if no encoding is named. */
export function decodeText(
  content: Buffer,
  source: { isHtml: boolean; contentType?: string; fallback?: string },
): { text: string; charset: string } {
  const { isHtml } = source;
  const declared = content.toString('latin1', 0, 200).match(/^(?:<\?xml[^>]*encoding=|@charset )["']([\w-]+)/)?.[1];
  const charset = sniffEncoding(isHtml ? declarationIn(content) : content.subarray(0, 4), {
    transportLayerEncodingLabel:
      source.contentType?.match(/charset\s*=\s*["']?([\w:.-]+)/i)?.[1] ?? (isHtml ? undefined : declared),
    defaultEncoding: source.fallback ?? (isHtml ? 'windows-1252' : 'UTF-8'),
  });
  // Node's own decoder is several times quicker.
  const isPlainUtf8 = charset === 'UTF-8' && !getBOMEncoding(content);
  return { text: isPlainUtf8 ? content.toString() : legacyHookDecode(content, charset), charset };
}

/** Text that names no encoding is UTF-8 if it can be. A long one may have been cut inside a character. */
export function likelyEncoding(content: Buffer): string {
  const cuts = content.length > 1_000_000 ? [0, 1, 2, 3] : [0];
  return cuts.some((cut) => isUtf8(content.subarray(0, content.length - cut))) ? 'UTF-8' : 'windows-1252';
}
