// Parses the header with which a record begins, in WARC and in ARC.
import { isUtf8 } from 'node:buffer';
import { type Field, Fields, parseHead } from './http-head.ts';

/** This covers the longest line with which a record may begin. */
export const OPENING_BYTES = 12_000;
const MAX_FOREIGN_HEADER_BYTES = 60_000;

interface Header {
  fields: Fields;
  length: number;
}

/** A global pattern over Latin-1 text, and the most bytes that it needs to see. */
export interface Marker {
  pattern: RegExp;
  maxBytes: number;
}

/** The syntax of a file's records. */
export interface Format {
  /** Matches where a record may begin. */
  start: Marker;
  /** The bytes that follow each block. */
  trailer: string;
  maxHeaderBytes: number;
  /** Returns undefined unless `bytes` begin with a whole header. */
  parse: (bytes: Buffer) => Header | undefined;
}

/** Decodes a value as UTF-8. If it is not, its bytes are percent-encoded, as in an address. */
function decode(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  const bytes = Buffer.from(text.replace(/[\0-\x1f\x7f]+/g, ' '), 'latin1');
  const escape = (byte: string) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`;
  return isUtf8(bytes) ? bytes.toString() : bytes.toString('latin1').replace(/[\x80-\xff]/g, escape);
}

function parseWarcHeader(bytes: Buffer, isLenient: boolean): Header | undefined {
  if (!/^WARC\/[01]\.\d{1,2}\r{0,2}\n/.test(bytes.toString('latin1', 0, 12))) return undefined;
  const parsed = parseHead(bytes, { encoding: isLenient ? 'latin1' : 'utf8', isLenient });
  if (!parsed) return undefined;
  const { fields } = parsed.head;
  return { fields: isLenient ? normalized(fields) : fields, length: parsed.length };
}

/** Trims and decodes the fields, and drops those whose names are not valid. */
function normalized({ list }: Fields): Fields {
  const trimmed = list.map(([name, value]): Field => [name.trim(), decode(value).trim()]);
  return new Fields(trimmed.filter(([name]) => /^[\w.-]+$/.test(name)));
}

/** WARC as Stillweb writes it. */
export const STRICT_WARC: Format = {
  // The bound on the lines keeps a search linear among headers that never end.
  start: { pattern: /WARC\/1\.1\r\n(?=(?:[\w.-]+:[^\r\n]*\r\n){1,128}\r\n)/g, maxBytes: 1 << 16 },
  trailer: '\r\n\r\n',
  maxHeaderBytes: 1 << 20,
  parse: (bytes) => parseWarcHeader(bytes, false),
};

/** WARC of any version, as other programs write it. */
export const LENIENT_WARC: Format = {
  start: { pattern: /WARC\/[01]\.\d{1,2}\r{0,2}\n[A-Za-z][\w-]{1,60}:/g, maxBytes: 100 },
  trailer: STRICT_WARC.trailer,
  maxHeaderBytes: MAX_FOREIGN_HEADER_BYTES,
  parse: (bytes) => parseWarcHeader(bytes, true),
};

/** The line is `URL IP DATE TYPE LENGTH`. Version 2 has five more columns, and the URL may hold spaces. */
const ARC_LINE = /[a-z]{3,9}:[^\n]{1,8192}? ([\da-f.:]{1,45}|-) (\d{12,14}) ([^\n]{0,2000} )?(\d{1,15})\r{0,2}\n/i;

export const ARC: Format = {
  start: { pattern: new RegExp(`(?<=\\n)${ARC_LINE.source}`, 'gi'), maxBytes: OPENING_BYTES },
  trailer: '\n',
  maxHeaderBytes: MAX_FOREIGN_HEADER_BYTES,
  parse(bytes) {
    const line = bytes.toString('latin1', 0, bytes.indexOf('\n') + 1);
    const [, url = '', ip, date, columns = '', size] =
      line.match(new RegExp(`^(?=([^\\n]*))${ARC_LINE.source}`, 'i')) ?? [];
    if (!size) return undefined;
    const isFileHeader = url.startsWith('filedesc:');
    const fields = Fields.of({
      'WARC-Type': isFileHeader ? 'warcinfo' : 'response',
      'WARC-Target-URI': isFileHeader ? undefined : decode(url.slice(0, url.indexOf(` ${ip} ${date} `))),
      'WARC-Date': date,
      'WARC-IP-Address': isFileHeader || ip === '-' ? undefined : ip,
      'Content-Type': decode(columns).match(/^[\w.+-]+\/[\w.+-]+/)?.[0],
      'Content-Length': size,
    });
    return { fields, length: line.length };
  },
};

/** Tells the format from a file's first bytes. Returns undefined if it is neither WARC nor ARC. */
export function detectFormat(opening: Buffer): Format | undefined {
  const text = opening.toString('latin1', 0, OPENING_BYTES);
  const start = /^(?:\xef\xbb\xbf)?\s*/.exec(text)?.[0].length ?? 0;
  if (/^WARC\/[01]\.\d/.test(text.slice(start))) return LENIENT_WARC;
  return ARC.parse(opening.subarray(start, OPENING_BYTES)) && ARC;
}
