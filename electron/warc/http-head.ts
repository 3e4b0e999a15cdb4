export type Field = [name: string, value: string];

const LINE_BREAK = /[\r\n]+/;

/** A capture handles millions of fields, and taking them by index is much faster than destructuring. */
function isNamed(field: Field, name: string): boolean {
  return field[0].length === name.length && field[0].toLowerCase() === name;
}

function withoutLineBreaks(value: string): string {
  return LINE_BREAK.test(value) ? value.split(LINE_BREAK).join(' ') : value;
}

/** The type ends at a space, a comment or a parameter. */
const MEDIA_TYPE = /^\s*([^\s;(,/]+\/[^\s;(,]+)/;
const LIST_ITEM = /(?:"[^"]*"|[^,])+/g;

/** The last valid type counts. It keeps the parameters of an earlier mention if it has none of its own. */
function effectiveType(values: string[]): string | undefined {
  if (values.length < 2 && !values[0]?.includes(',')) return values[0];
  const types = values.flatMap((value) => value.match(LIST_ITEM) ?? []).filter((type) => mimeOf(type) !== null);
  const mentions = types.filter((type) => mimeOf(type) === mimeOf(types.at(-1)));
  return (mentions.findLast((type) => type.includes(';')) ?? mentions.at(-1) ?? values[0])?.trim();
}

/** Header fields in their order and spelling, repeats kept apart. Each character stands for one byte. */
export class Fields {
  constructor(readonly list: Field[] = []) {}

  /** Takes Node's `rawHeaders`, where names and values alternate. */
  static fromRaw(raw: string[]): Fields {
    return new Fields(raw.flatMap((name, at): Field[] => (at % 2 === 0 ? [[name, raw[at + 1] ?? '']] : [])));
  }

  static of(fields: Record<string, string | undefined>): Fields {
    const list: Field[] = [];
    for (const name in fields) if (fields[name] !== undefined) list.push([name, fields[name]]);
    return new Fields(list);
  }

  /** Returns every value of a field. `name` must be in lower case, as for `get`. */
  all(name: string): string[] {
    return this.list.filter((field) => isNamed(field, name)).map((field) => field[1]);
  }

  /** Returns a field's first value. Of several Content-Types it returns the one that browsers heed. */
  get(name: string): string | undefined {
    if (name === 'content-type') return effectiveType(this.all(name));
    return this.list.find((field) => isNamed(field, name))?.[1];
  }

  without(names: RegExp): Fields {
    return new Fields(this.list.filter((field) => !names.test(field[0].toLowerCase())));
  }

  /** Replaces the fields of these names; `undefined` only removes. */
  with(fields: Record<string, string | undefined>): Fields {
    let kept = this.list;
    for (const name in fields) {
      const replaced = name.toLowerCase();
      kept = kept.filter((field) => !isNamed(field, replaced));
    }
    return new Fields(kept.concat(Fields.of(fields).list));
  }

  toString(): string {
    let text = '';
    for (const field of this.list) text += `${field[0]}: ${withoutLineBreaks(field[1])}\r\n`;
    return text;
  }

  static parse(lines: string[]): Fields {
    const list: Field[] = [];
    for (const line of lines) {
      const colon = line.indexOf(':');
      let start = colon + 1;
      while (line[start] === ' ' || line[start] === '\t') start++;
      if (colon > 0) list.push([line.slice(0, colon), line.slice(start)]);
    }
    return new Fields(list);
  }
}

/** The request line or status line of an HTTP message, and its header fields. */
export interface HttpHead {
  line: string;
  fields: Fields;
}

export function serializeHead({ line, fields }: HttpHead): Buffer {
  return Buffer.from(`${line}\r\n${fields.toString()}\r\n`, 'latin1');
}

function findLenientBlankLine(bytes: Buffer): { at: number; length: number } {
  const match = /\r{0,2}\n\r{0,2}\n/.exec(bytes.toString('latin1'));
  return { at: match?.index ?? -1, length: match?.[0].length ?? 0 };
}

interface ParsedHead {
  head: HttpHead;
  /** The length in bytes, with the blank line. */
  length: number;
}

/**
 * Parses a first line and its fields, of HTTP or WARC. Returns undefined if `bytes` do not reach the
 * blank line. A lenient parse accepts folded lines, bare line feeds, and the doubled returns that a
 * copy in text mode leaves.
 */
export function parseHead(
  bytes: Buffer,
  { encoding = 'latin1', isLenient = false }: { encoding?: BufferEncoding; isLenient?: boolean } = {},
): ParsedHead | undefined {
  const blank = isLenient ? findLenientBlankLine(bytes) : { at: bytes.indexOf('\r\n\r\n'), length: 4 };
  if (blank.at < 0) return undefined;
  const text = bytes.toString(encoding, 0, blank.at);
  const [line = '', ...lines] = isLenient
    ? text.replace(/\r{0,2}\n[ \t]+/g, ' ').split(/\r{0,2}\n/)
    : text.split('\r\n');
  return { head: { line, fields: Fields.parse(lines) }, length: blank.at + blank.length };
}

export function statusOf(head: HttpHead): number {
  return Number(head.line.split(' ')[1]);
}

/** Returns null if no type is named, in which case browsers look at the content. */
export function mimeOf(contentType: string | undefined): string | null {
  const mime = contentType?.match(MEDIA_TYPE)?.[1]?.toLowerCase();
  return mime === undefined || /^(?:\*\/\*|(?:unknown|application)\/unknown)$/.test(mime) ? null : mime;
}

/** Returns the fields with one well-formed Content-Type at most, which says what browsers make of those given. */
export function withPlainContentType(fields: Fields): Fields {
  const given = fields.get('content-type');
  const mime = mimeOf(given);
  return fields.with({ 'Content-Type': mime === null ? undefined : mime + (given?.match(/;.*/)?.[0] ?? '') });
}

export function isRedirect(status: number): boolean {
  return [301, 302, 303, 307, 308].includes(status);
}

export function isServerFault(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501);
}

/** Returns where a redirect leads. Bytes beyond ASCII are escaped as they are, as browsers do. */
export function redirectTarget(head: HttpHead, url: string): string | undefined {
  const location = head.fields
    .get('location')
    ?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  if (!isRedirect(statusOf(head)) || location === undefined || !URL.canParse(location, url)) return undefined;
  return new URL(location, url).href;
}

/** Returns the members of a field's list, in lower case. */
export function tokensOf(value: string): string[] {
  return value.split(',').map((one) => one.trim().toLowerCase());
}
