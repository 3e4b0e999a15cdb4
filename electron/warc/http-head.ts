export type Field = [name: string, value: string];

function isNamed(key: string, name: string): boolean {
  return key.length === name.length && key.toLowerCase() === name;
}

/** Header fields in their order and spelling, repeats kept apart. Each character stands for one byte. */
export class Fields {
  constructor(readonly list: Field[] = []) {}

  /** Takes Node's `rawHeaders`, where names and values alternate. */
  static fromRaw(raw: string[]): Fields {
    return new Fields(raw.flatMap((name, at): Field[] => (at % 2 === 0 ? [[name, raw[at + 1] ?? '']] : [])));
  }

  static of(fields: Record<string, string | undefined>): Fields {
    return new Fields(Object.entries(fields).filter((field): field is Field => field[1] !== undefined));
  }

  /** Returns every value of a field. `name` must be in lower case, as for `get`. */
  all(name: string): string[] {
    return this.list.filter(([key]) => isNamed(key, name)).map(([, value]) => value);
  }

  get(name: string): string | undefined {
    return this.list.find(([key]) => isNamed(key, name))?.[1];
  }

  without(names: RegExp): Fields {
    return new Fields(this.list.filter(([key]) => !names.test(key.toLowerCase())));
  }

  /** Replaces the fields of these names; `undefined` only removes. */
  with(fields: Record<string, string | undefined>): Fields {
    const replaced = new Set(Object.keys(fields).map((name) => name.toLowerCase()));
    const kept = this.list.filter(([key]) => !replaced.has(key.toLowerCase()));
    return new Fields([...kept, ...Fields.of(fields).list]);
  }

  toString(): string {
    return this.list.map(([name, value]) => `${name}: ${value.replace(/[\r\n]+/g, ' ')}\r\n`).join('');
  }

  static parse(lines: string[]): Fields {
    return new Fields(
      lines.flatMap((line): Field[] => {
        const colon = line.indexOf(':');
        return colon > 0 ? [[line.slice(0, colon), line.slice(colon + 1).replace(/^[ \t]+/, '')]] : [];
      }),
    );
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

export function mimeOf(contentType: string | undefined): string | null {
  return contentType?.split(';')[0]?.trim().toLowerCase() || null;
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
