import { type Reading, TextBuffer } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { inCodePage } from './code-pages.ts';
import { officeReading } from './office-reading.ts';

const TOKENS = /\\([a-z]{1,32})(-?\d{1,10})? ?|\\'([\da-f]{2})|\\([^])|([{}])|([^\\{}\r\n]{1,4096})/gi;
const PROPERTIES = new Map(
  Object.entries({
    title: 'title',
    subject: 'subject',
    author: 'author',
    keywords: 'keywords',
    doccomm: 'comments',
    company: 'company',
    creatim: 'created',
    revtim: 'modified',
  }),
);
const HIDDEN =
  /^(?:\*|fonttbl|colortbl|stylesheet|info|pict|object|fldinst|header[lrf]?|footer[lrf]?|listtext|pntext)$/;
const SIGNS = new Map(
  Object.entries({
    par: '\n',
    row: '\n',
    page: '\n',
    sect: '\n',
    '\n': '\n',
    '\r': '\n',
    line: ' ',
    tab: ' ',
    cell: ' ',
    '~': ' ',
    _: '-',
    emdash: '—',
    endash: '–',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    '\\': '\\',
    '{': '{',
    '}': '}',
  }),
);
/** Maps a font's character set to the code page that it implies. */
const CHARSETS: Record<number, number> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};
const MAX_NESTING = 1000;

/** The state that applies within a pair of braces. */
interface Group {
  /** The buffer that receives text. A hidden group has none. */
  target?: TextBuffer;
  font: number;
  /** The number of fallback characters that follow each Unicode character. */
  fallbackLength: number;
}

class Rtf {
  readonly body = new TextBuffer();
  readonly properties = new Map<string, TextBuffer>();
  private readonly outer: Group[] = [];
  private readonly codePages = new Map<number, number | undefined>();
  private group: Group = { target: this.body, font: 0, fallbackLength: 1 };
  private codePage = 1252;
  private undecoded = '';
  private toSkip = 0;

  /** Bytes gather until a command comes, as a character may take two. */
  addBytes(bytes: string): void {
    if (this.group.target) this.undecoded += bytes.slice(this.toSkip);
    this.toSkip = Math.max(this.toSkip - bytes.length, 0);
  }

  command(word: string, number: number): void {
    const group = this.group;
    if (this.undecoded) {
      group.target?.add(
        inCodePage(Buffer.from(this.undecoded, 'latin1'), this.codePages.get(group.font) ?? this.codePage),
      );
    }
    this.undecoded = '';
    this.toSkip = word === 'u' ? group.fallbackLength : 0;
    const property = PROPERTIES.get(word);
    if (word === '{{') this.open();
    else if (word === '}}') this.group = this.outer.pop() ?? group;
    else if (word === 'u') group.target?.add(String.fromCharCode(number));
    else if (word === 'uc') group.fallbackLength = Math.max(number, 0);
    else if (word === 'f') group.font = number;
    else if (word === 'fcharset') this.codePages.set(group.font, CHARSETS[number]);
    else if (word === 'ansicpg') this.codePage = number;
    else if (word === 'yr') group.target?.add(String(number));
    else if (word === 'mo' || word === 'dy') group.target?.add(`-${number}`);
    else if (property) this.properties.set(property, (group.target = new TextBuffer()));
    else if (HIDDEN.test(word)) group.target = undefined;
    else group.target?.add(SIGNS.get(word) ?? '');
  }

  private open(): void {
    if (this.outer.length >= MAX_NESTING) throw new Error(`its groups are nested over ${MAX_NESTING} deep`);
    this.outer.push(this.group);
    this.group = { ...this.group };
  }
}

export function readRtf(bytes: Buffer): Reading {
  const rtf = new Rtf();
  const source = bytes.toString('latin1');
  const tokens = new RegExp(TOKENS);
  for (let token = tokens.exec(source); token && !rtf.body.isFull; token = tokens.exec(source)) {
    const [, word, number, hex, sign, brace, text] = token;
    if (hex ?? text) rtf.addBytes(text ?? String.fromCharCode(Number.parseInt(hex ?? '', 16)));
    else rtf.command(word ?? sign ?? `${brace}${brace}`, Number(number ?? 0));
    if (word === 'bin') tokens.lastIndex += Math.max(Number(number ?? 0), 0);
  }
  const tags = new Tags();
  for (const [name, value] of rtf.properties) tags.add(`office.${name}`, value.text);
  return officeReading(tags, rtf.body);
}
