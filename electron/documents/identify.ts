// Identifies a file by its content. The declared type and the name count only if that is inconclusive.
import { declaredMime, MAX_DOCUMENT_BYTES, type Source, UNKNOWN_MIME } from './description.ts';
import type { Content } from './reading.ts';

const TEXT_BY_ENDING = new Map(
  Object.entries({
    htm: 'text/html',
    html: 'text/html',
    xhtml: 'application/xhtml+xml',
    csv: 'text/csv',
    tsv: 'text/tab-separated-values',
    md: 'text/markdown',
    tex: 'text/x-tex',
    json: 'application/json',
  }),
);
/** Some programs write these types so that only their parts tell them from other ZIP files. */
export const ZIPPED_OFFICE = /openxmlformats|macroenabled|opendocument|application\/zip/i;
const TEXTUAL = /^text\/|[/+](?:xml|json)$|javascript$/;

export function endingOf(name: string): string {
  const path = URL.parse(name)?.pathname ?? name;
  return /\.(\w+)(?:\.gz|\.z)?$/.exec(path.toLowerCase())?.[1] ?? '';
}

function markupMime(opening: string, declared: string | undefined): string | undefined {
  const withoutProlog = opening.replace(/<!--[^]*?(?:-->|$)|<\?[^>]*>/g, '').trimStart();
  const root = /^<(?:!doctype\s+)?(?:\w+:)?([a-z]\w*)/i.exec(withoutProlog)?.[1]?.toLowerCase() ?? '';
  if (root === 'html') return declared === 'application/xhtml+xml' ? declared : 'text/html';
  if (root === 'svg' && declared !== 'text/html') return 'image/svg+xml';
  const isHtml = /^(?:head|body|title|meta|link|script|style|frameset|h[1-6]|p|a|b|br|div|table|center|font)$/;
  return isHtml.test(root) && !TEXTUAL.test(declared ?? '') ? 'text/html' : undefined;
}

async function mimeOf(source: Source, bytes: Buffer): Promise<string> {
  const declared = declaredMime(source);
  const raw = bytes.toString('latin1', 0, 2048);
  const isUtf16 = /^(?:\xff\xfe|\xfe\xff)/.test(raw);
  const opening = isUtf16 ? raw.slice(2).replaceAll('\0', '') : raw.replace(/^\xef\xbb\xbf/, '');
  const markup = markupMime(opening, declared);
  if (markup) return markup;

  // Printer drivers and mail programs leave bytes in front.
  if (/^(?:\x1b%-12345X[^]*?[\r\n]\x04?|[\s\x04]*)%!|^\xc5\xd0\xd3\xc6/.test(opening)) return 'application/postscript';
  if (/^\s*%PDF-/.test(opening) || /%PDF-\d\.\d\s+(?:%|\d+ 0 obj)/.test(opening)) return 'application/pdf';
  if (opening.startsWith('\xf7\x02\x01\x83\x92\xc0')) return 'application/x-dvi';
  if (opening.startsWith('{\\rtf')) return 'application/rtf';

  const isText = !/[\0-\x06\x10-\x19]/.test(opening);
  if (!isText) {
    const known = await (await import('file-type')).fileTypeFromBuffer(bytes).catch(() => undefined);
    return known?.mime.split(';')[0] ?? declared ?? UNKNOWN_MIME;
  }
  if (declared && (TEXTUAL.test(declared) || /mpegurl/.test(declared))) return declared;
  if (bytes.length === 0) return declared ?? UNKNOWN_MIME;
  return TEXT_BY_ENDING.get(endingOf(source.name)) ?? (/^\s*<\?xml/.test(opening) ? 'application/xml' : 'text/plain');
}

async function unpacked(bytes: Buffer): Promise<Buffer | undefined> {
  if (bytes[0] !== 0x1f) return undefined;
  if (bytes[1] === 0x9d) return (await import('./uncompress.ts')).uncompress(bytes, MAX_DOCUMENT_BYTES + 1);
  if (bytes[1] !== 0x8b) return undefined;
  const { collect, decoded } = await import('../warc/content-coding.ts');
  return collect(decoded([bytes], ['gzip']), MAX_DOCUMENT_BYTES + 1).catch(() => undefined);
}

export async function identify(source: Source): Promise<Content> {
  const given = Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
  const inner = await unpacked(given);
  const bytes = (inner ?? given).subarray(0, MAX_DOCUMENT_BYTES);
  const isCut = source.size > given.length || (inner ?? given).length > bytes.length;
  const contentType = inner && /zip|compress/.test(source.contentType ?? '') ? undefined : source.contentType;
  return { ...source, contentType, bytes, isCut, mime: await mimeOf({ ...source, contentType }, bytes) };
}
