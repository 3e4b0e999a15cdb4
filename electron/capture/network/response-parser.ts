// Reads HTTP/1 responses as leniently as Chromium does. Node's own parser refuses many that browsers show.
import type { ResponseFault } from '../../../shared/reasons.ts';
import { type Field, Fields, type HttpHead, statusOf } from '../../warc/http-head.ts';

export const MAX_HEAD_BYTES = 262_144;
const MAX_CHUNK_LINE_BYTES = 16_384;
/** A status line may follow this many stray bytes, not counting blank lines. */
const MAX_LEADING_BYTES = 4;
const FIELD_LINE = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)$/s;
const STATUS_LINE = /^(?:HTTP(?:\/(\d)(?:\.(\d))?)?|ICY)[^ \t]*[ \t]*(\d*)(.*)$/is;
const LINE_FEED = 0x0a;

/** Reports a response that no browser can read, however often it is requested. */
export class MalformedResponse extends Error {
  constructor(readonly fault: ResponseFault) {
    super(`The response is malformed: ${fault}`);
  }
}

export interface ResponseListener {
  onHead(head: HttpHead): void;
  onData(bytes: Buffer): void;
}

export interface ParserOptions {
  /** The method of the request. */
  method: string;
  /** If true, a response without a head is taken as HTTP/0.9. */
  allowsHeadless?: boolean;
}

/** `unconfirmed` means that the server closed the connection in good order, but before the end it announced. */
export type Ending = 'whole' | 'unconfirmed' | 'broken';

type State = 'start' | 'head' | 'sized' | 'untilClose' | 'chunkSize' | 'chunk' | 'chunkEnd' | 'trailers' | 'done';

/** Removes spaces and tabs only, as `trim` would also take the byte 0xA0 out of a UTF-8 character. */
function trimBlanks(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && ' \t'.includes(text.charAt(start))) start++;
  while (end > start && ' \t'.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function valuesOf(fields: Fields, name: string): string[] {
  return fields.all(name).flatMap((value) => value.toLowerCase().split(',').map(trimBlanks));
}

/** Returns a head that any WARC reader can parse. A line that had to be mended is kept in a field. */
function parseHeadText(text: string): HttpHead {
  const [first = '', ...lines] = text.replaceAll('\0', ' ').split(/[\r\n]+/);
  const [, major = '1', minor = '0', digits = '', rest = ''] = first.match(STATUS_LINE) ?? [];
  const version = Number(`${major}.${minor}`) >= 1.1 ? '1.1' : '1.0';
  const line = `HTTP/${version} ${/^[1-9]\d\d$/.test(digits) ? digits : 200} ${trimBlanks(rest)}`;
  const list: Field[] = [];
  for (const fieldLine of lines) {
    const previous = list.at(-1);
    const [, name, value = ''] = fieldLine.match(FIELD_LINE) ?? [];
    const trimmed = trimBlanks(fieldLine);
    if (name) list.push([name, trimBlanks(value)]);
    else if (trimmed === '') continue;
    else if (previous && /^[ \t]/.test(fieldLine)) previous[1] += previous[1] ? ` ${trimmed}` : trimmed;
    else list.push(['X-Archive-Orig-Line', trimmed]);
  }
  if (trimBlanks(line) !== trimBlanks(first)) list.push(['X-Archive-Orig-Status-Line', first]);
  return { line, fields: new Fields(list) };
}

/** Returns undefined if no usable length is stated. */
function contentLengthOf(fields: Fields): number | undefined {
  const [length = '', ...others] = valuesOf(fields, 'content-length');
  if (others.some((other) => other !== length)) throw new MalformedResponse('lengths');
  return /^\d{1,15}$/.test(length) ? Number(length) : undefined;
}

/** Renames the fields that do not describe the body as it is stored, which is without chunk framing. */
function withStoredFraming({ line, fields }: HttpHead, length: number | undefined): HttpHead {
  const list = fields.list.map(([name, value]): Field => {
    const isObsolete =
      /^transfer-encoding$/i.test(name) || (/^content-length$/i.test(name) && Number(value) !== length);
    return [isObsolete ? `X-Archive-Orig-${name}` : name, value];
  });
  const stored = new Fields(list);
  const needsLength = length !== undefined && stored.get('content-length') === undefined;
  return { line, fields: needsLength ? stored.with({ 'Content-Length': String(length) }) : stored };
}

/** Parses one response from the pieces in which it arrives. */
export class ResponseParser {
  private state: State = 'start';
  /** Holds the part of a head or line that has arrived. */
  private text = '';
  /** Holds the last bytes of `text` while a head is read, since the blank line may straddle two pieces. */
  private tail = '';
  private headBytes = 0;
  private remaining = 0;
  private isKeptAlive = false;
  private announcedClose = false;

  constructor(
    private readonly listener: ResponseListener,
    private readonly options: ParserOptions,
  ) {}

  /** The body is whole once its last chunk is there, whether or not trailers follow. */
  get isComplete(): boolean {
    return this.state === 'done' || this.state === 'trailers';
  }

  /** Tells whether the connection can carry another request. */
  get isReusable(): boolean {
    return this.state === 'done' && this.isKeptAlive;
  }

  /** Throws a MalformedResponse if the bytes cannot be read. */
  push(bytes: Buffer): void {
    let rest = bytes;
    while (rest.length > 0 && this.state !== 'done') rest = this.consume(rest);
    // Surplus bytes would be taken for the start of the next response.
    if (rest.length > 0) this.isKeptAlive = false;
  }

  /** Call it when the server has closed the connection in good order. */
  end(): Ending {
    if (this.state === 'start' && this.text !== '' && this.options.allowsHeadless) this.push(this.beginHeadless());
    if (this.isComplete || this.state === 'untilClose') return 'whole';
    if (this.state === 'sized') return 'unconfirmed';
    if (this.state !== 'chunkSize' && this.state !== 'chunkEnd') return 'broken';
    if (this.state === 'chunkSize' && /^0+\s*$/.test(this.text)) return 'whole';
    if (this.text.trim() !== '') return 'broken';
    // A server that announces the close ends its body with it, as it would without chunks.
    return this.announcedClose ? 'whole' : 'unconfirmed';
  }

  /** Returns the bytes that belong to a later state. */
  private consume(bytes: Buffer): Buffer {
    if (this.state === 'start') return this.findStatusLine(bytes);
    if (this.state === 'head') return this.readHead(bytes);
    if (this.state === 'sized' || this.state === 'chunk' || this.state === 'untilClose') return this.readData(bytes);
    const end = bytes.indexOf(LINE_FEED) + 1 || bytes.length;
    this.text += bytes.toString('latin1', 0, end);
    if (this.text.length > MAX_CHUNK_LINE_BYTES) throw new MalformedResponse('chunks');
    if (bytes[end - 1] === LINE_FEED) this.takeChunkLine();
    return bytes.subarray(end);
  }

  private findStatusLine(bytes: Buffer): Buffer {
    if (this.text === '' && (bytes[0] === LINE_FEED || bytes[0] === 0x0d)) {
      this.countHeadBytes(1);
      return bytes.subarray(1);
    }
    const all = this.text === '' ? bytes : Buffer.concat([Buffer.from(this.text, 'latin1'), bytes]);
    const opening = all.toString('latin1', 0, MAX_LEADING_BYTES + 'HTTP'.length);
    const at = opening.search(/HTTP|^ICY /i);
    if (at >= 0) {
      [this.state, this.text] = ['head', ''];
      return all.subarray(at);
    }
    this.text = all.toString('latin1');
    if (all.length < MAX_LEADING_BYTES + 'HTTP'.length) return Buffer.alloc(0);
    if (!this.options.allowsHeadless) throw new MalformedResponse('notHttp');
    return this.beginHeadless();
  }

  private beginHeadless(): Buffer {
    const body = Buffer.from(this.text, 'latin1');
    [this.state, this.text, this.remaining] = ['untilClose', '', Infinity];
    this.listener.onHead({ line: 'HTTP/1.0 200 OK', fields: Fields.of({ 'X-Archive-Orig-Status-Line': '' }) });
    return body;
  }

  private readHead(bytes: Buffer): Buffer {
    // Most heads are short, so the body that arrives with one is not turned into text.
    const piece = bytes.toString('latin1', 0, 2048);
    const searched = this.tail + piece;
    const blank = /\n\r{0,2}\n/.exec(searched);
    const used = blank ? blank.index + blank[0].length - this.tail.length : piece.length;
    this.countHeadBytes(used);
    this.text += piece.slice(0, used);
    this.tail = searched.slice(-3);
    if (blank) {
      const head = parseHeadText(this.text);
      [this.text, this.tail] = ['', ''];
      if (statusOf(head) < 200) this.state = 'start';
      else this.beginBody(head);
    }
    return bytes.subarray(used);
  }

  /** Interim responses count towards the limit, so that a server cannot send them for ever. */
  private countHeadBytes(count: number): void {
    this.headBytes += count;
    if (this.headBytes > MAX_HEAD_BYTES) throw new MalformedResponse('headTooLarge');
  }

  private beginBody(head: HttpHead): void {
    const { line, fields } = head;
    const { method } = this.options;
    const isModern = line.startsWith('HTTP/1.1');
    const connection = valuesOf(fields, 'connection');
    const isChunked = isModern && valuesOf(fields, 'transfer-encoding').includes('chunked');
    const length = isChunked ? undefined : contentLengthOf(fields);
    const hasNoBody = method === 'HEAD' || method === 'CONNECT' || [204, 205, 304].includes(statusOf(head));

    this.announcedClose = connection.includes('close');
    this.isKeptAlive = !this.announcedClose && (isModern || connection.includes('keep-alive'));
    this.remaining = length ?? Infinity;
    if (hasNoBody || length === 0) this.state = 'done';
    else if (isChunked) this.state = 'chunkSize';
    else this.state = length === undefined ? 'untilClose' : 'sized';
    // A server that announces a body where none is allowed may yet send it.
    if (hasNoBody && method !== 'HEAD' && (isChunked || length)) this.isKeptAlive = false;

    const stored = withStoredFraming(head, length);
    const size = stored.fields.list.reduce((sum, [name, value]) => sum + name.length + value.length + 4, 0);
    if (size > MAX_HEAD_BYTES) throw new MalformedResponse('headTooLarge');
    this.listener.onHead(stored);
  }

  private readData(bytes: Buffer): Buffer {
    const count = Math.min(bytes.length, this.remaining);
    this.remaining -= count;
    if (this.remaining === 0) this.state = this.state === 'chunk' ? 'chunkEnd' : 'done';
    this.listener.onData(bytes.subarray(0, count));
    return bytes.subarray(count);
  }

  private takeChunkLine(): void {
    const line = this.text.trim();
    this.text = '';
    if (this.state === 'trailers') {
      if (line === '') this.state = 'done';
    } else if (this.state === 'chunkEnd') {
      if (line !== '') throw new MalformedResponse('chunks');
      this.state = 'chunkSize';
    } else {
      const size = line.match(/^0*([\da-f]{1,13})[ \t]*(?:;|$)/i)?.[1];
      if (size === undefined) throw new MalformedResponse('chunks');
      this.remaining = Number.parseInt(size, 16);
      this.state = this.remaining === 0 ? 'trailers' : 'chunk';
    }
  }
}
