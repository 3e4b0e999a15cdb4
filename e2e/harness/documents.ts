// Small files of each format, made from their parts.
import { execFileSync } from 'node:child_process';
import CFB from 'cfb';
import { strToU8, zipSync } from 'fflate';
import { encode } from 'jpeg-js';

export const bytes = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : Buffer.from(part))));
const number = (length, method) => (value) => {
  const buffer = Buffer.alloc(length);
  buffer[method](value, 0, length);
  return buffer;
};
export const [le16, le32] = [number(2, 'writeUIntLE'), number(4, 'writeUIntLE')];
export const [be16, be32] = [number(2, 'writeUIntBE'), number(4, 'writeIntBE')];

export function source(content, name = 'file', contentType?) {
  const body = Buffer.from(content);
  return { name, contentType, size: body.length, bytes: body };
}

export const show = (text, size, x, y) => `/Times-Roman ${size} selectfont ${x} ${y} moveto (${text}) show\n`;

export function postScript(pages, comments = '', labels = pages.map((_, at) => at + 1)) {
  const body = pages.map((page, at) => `%%Page: ${labels[at]} ${at + 1}\n${page}showpage\n`).join('');
  return `%!PS-Adobe-3.0\n${comments}%%EndComments\n<< /PageSize [612 792] >> setpagedevice\n${body}%%EOF\n`;
}

export function pdf(program, ...options) {
  return execFileSync('gs', ['-q', '-sDEVICE=pdfwrite', ...options, '-o', '-', '-'], { input: program });
}

/** Returns the pages as pictures: a PDF without text, or with the device `pnggray` a PNG of its one page. */
export function scanOf(program, device = 'pdfimage8') {
  return execFileSync('gs', ['-q', `-sDEVICE=${device}`, '-r150', '-o', '-', '-'], { input: program });
}

const scaled = (points) => be32(Math.round(points * 65_536));
export const tex = {
  right: (points) => bytes([146], scaled(points)),
  down: (points) => bytes([160], scaled(points)),
  font: (id, name, size) => bytes([243, id], be32(0), scaled(size), scaled(size), [0, name.length], name, [171 + id]),
  line: (drop, ...parts) => bytes(tex.down(drop), [141], ...parts, [142]),
  words: (text) => bytes(...text.split(' ').flatMap((word) => [word, tex.right(3.3)])),
};

export function dvi(...pages) {
  const comment = ' TeX output 1999.04.01:1200';
  const preamble = bytes([247, 2], be32(25_400_000), be32(473_628_672), be32(1000), [comment.length], comment);
  return bytes(preamble, ...pages.map((page) => bytes([139], Buffer.alloc(44), page, [140])), [248]);
}

export function zip(parts) {
  const entries = Object.entries(parts).map(([name, part]) => [name, typeof part === 'string' ? strToU8(part) : part]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-06-01' }));
}

export function compound(streams) {
  const container = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) CFB.utils.cfb_add(container, name, content);
  return CFB.write(container, { type: 'buffer' });
}

/** `texts` are bytes in the code page, by property number. */
export function propertySet(codePage, texts) {
  const values = [
    [1, bytes(le32(2), le32(codePage))],
    ...Object.entries(texts).map(([id, text]) => [Number(id), bytes(le32(30), le32(text.length + 1), text, [0])]),
  ];
  let at = 8 + values.length * 8;
  const index = values.map(([id, value]) => bytes(le32(id), le32((at += value.length) - value.length)));
  return bytes(
    Buffer.alloc(44),
    le32(48),
    le32(at),
    le32(values.length),
    ...index,
    ...values.map(([, value]) => value),
  );
}

/** A Word 97 file's streams, with one piece of narrow text and one of wide. */
export function wordStreams(narrow, wide) {
  const header = Buffer.alloc(0x200);
  const piece = (place) => bytes(le16(0), le32(place), le16(0));
  const ends = [0, narrow.length, narrow.length + wide.length].map(le32);
  return {
    WordDocument: bytes(header, narrow, Buffer.from(wide, 'utf16le')),
    '0Table': bytes([2], le32(28), ...ends, piece(0x40000400), piece(0x200 + narrow.length)),
  };
}

export const segment = (marker, body) => bytes([0xff, marker], be16(body.length + 2), body);

/** `texts` are by TIFF tag number, and longer than four bytes. */
export function exif(texts) {
  const values = Object.entries(texts).map(([id, text]) => [Number(id), Buffer.from(`${String(text)}\0`)]);
  let at = 14 + values.length * 12;
  const index = values.map(([id, value]) =>
    bytes(le16(id), le16(2), le32(value.length), le32((at += value.length) - value.length)),
  );
  const tiff = bytes('II*\0', le32(8), le16(values.length), ...index, le32(0), ...values.map(([, value]) => value));
  return segment(0xe1, bytes('Exif\0\0', tiff));
}

export function jpeg(width, height, ...segments) {
  const { data } = encode({ width, height, data: Buffer.alloc(width * height * 4) });
  return bytes(data.subarray(0, 2), ...segments, data.subarray(2));
}
