// Finds the encoding in which a browser read a page, and turns text into that encoding and back.
import { getBOMEncoding, isomorphicDecode, normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { attributeOf, rewriteMarkup, type StartTag } from '../rewriting/markup.ts';

export const UTF_8 = 'utf-8';
export const WESTERN = 'windows-1252';
const MULTI_BYTE = /^(?:gbk|gb18030|big5|euc-jp|iso-2022-jp|shift_jis|euc-kr)$/;
/** The standard looks at the first 1024 bytes, but browsers heed a declaration further down too. */
const DECLARATION_BYTES = 500_000;

function encodingNamed(label: string | undefined): string | undefined {
  const encoding = label && normalizeEncoding(label);
  return encoding && encoding !== 'replacement' ? encoding : undefined;
}

export function encodingOfType(contentType: string | null | undefined): string | undefined {
  return encodingNamed(contentType?.match(/charset\s*=\s*["']?([\w:.-]+)/i)?.[1]);
}

function encodingOfMeta(tag: StartTag): string | undefined {
  const isPragma = attributeOf(tag, 'http-equiv')?.toLowerCase() === 'content-type';
  return (
    encodingNamed(attributeOf(tag, 'charset')) ?? (isPragma ? encodingOfType(attributeOf(tag, 'content')) : undefined)
  );
}

function encodingInMarkup(bytes: Uint8Array, isHtml: boolean): string | undefined {
  const opening = isomorphicDecode(bytes.subarray(0, isHtml ? DECLARATION_BYTES : 200));
  let named: string | undefined;
  const startTag = (tag: StartTag) => void (named ??= tag.tagName === 'meta' ? encodingOfMeta(tag) : undefined);
  if (isHtml) rewriteMarkup(opening, { startTag });
  named ??= encodingNamed(opening.match(/^<\?xml[^>]*encoding\s*=\s*["']([\w:.-]+)/)?.[1]);
  // Markup that could be read as ASCII is in neither of these, whatever it says.
  if (named?.startsWith('utf-16')) return UTF_8;
  return named === 'x-user-defined' ? WESTERN : named;
}

/** Returns the encoding that a document names: by its first bytes, in its header, or in its markup. */
export function declaredEncoding(bytes: Uint8Array, contentType: string | null, isHtml: boolean): string | undefined {
  return getBOMEncoding(bytes) ?? encodingOfType(contentType) ?? encodingInMarkup(bytes, isHtml);
}

/** The encoder throws on a character that the encoding lacks. */
export function encoderFor(encoding: string): (text: string) => Uint8Array {
  if (encoding === UTF_8) return (text) => new TextEncoder().encode(text);
  return MULTI_BYTE.test(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}

/** Returns the text, unless encoding it again would not give the same bytes. */
export function decodeLosslessly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    if (encoding === UTF_8) return text;
    const again = encoderFor(encoding)(text);
    return again.length === bytes.length && again.every((byte, at) => byte === bytes[at]) ? text : undefined;
  } catch {
    return undefined;
  }
}

/** A character that the encoding lacks came from a character reference, and becomes one again. */
export function encodeMarkup(markup: string, encoding: string): Uint8Array {
  const encode = encoderFor(encoding);
  const decoder = new TextDecoder(encoding);
  const isEncodable = (character: string) => {
    try {
      return decoder.decode(encode(character)) === character;
    } catch {
      return false;
    }
  };
  const lacking = new Set([...new Set(markup.match(/[^\0-\x7f]/gu))].filter((character) => !isEncodable(character)));
  const reference = (character: string) => (lacking.has(character) ? `&#${character.codePointAt(0)};` : character);
  return encode(lacking.size > 0 ? markup.replace(/[^\0-\x7f]/gu, reference) : markup);
}
