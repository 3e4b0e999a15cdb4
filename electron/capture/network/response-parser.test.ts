import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseHead, serializeHead, statusOf } from '../../warc/http-head.ts';
import { MalformedResponse, ResponseParser } from './response-parser.ts';

const SEEDED = { seed: 15, numRuns: 300 };

/** Feeds the parser pieces of the given sizes in turn, and then closes the connection. */
function parse(text, { sizes = [Infinity], ...options } = {}) {
  const bytes = Buffer.from(text, 'latin1');
  const [heads, pieces] = [[], []];
  const listener = { onHead: (head) => heads.push(head), onData: (piece) => pieces.push(piece) };
  const parser = new ResponseParser(listener, { method: 'GET', ...options });
  try {
    for (let at = 0, turn = 0; at < bytes.length; turn++) {
      parser.push(bytes.subarray(at, (at += sizes[turn % sizes.length])));
    }
  } catch (error) {
    if (!(error instanceof MalformedResponse)) throw error;
    return { fault: error.fault };
  }
  const { isReusable } = parser;
  const ending = parser.end();
  const [head] = heads;
  return { head, ...head, body: Buffer.concat(pieces).toString('latin1'), ending, isReusable };
}

const bytes = fc.uint8Array({ maxLength: 200 }).map((array) => Buffer.from(array).toString('latin1'));
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });
const field = fc.tuple(
  fc.stringMatching(/^X-[A-Za-z-]{1,10}$/),
  fc.stringMatching(/^[!-~\xa0]([ -~\xa0]{0,20}[!-~\xa0])?$/),
);
const response = fc
  .record({
    status: fc.constantFrom(200, 302, 404, 500),
    list: fc.array(field, { maxLength: 5 }),
    chunks: fc.array(bytes.filter(Boolean), { minLength: 1, maxLength: 4 }),
    isChunked: fc.boolean(),
    end: fc.constantFrom('\r\n', '\n'),
    gap: fc.constantFrom('', ' ', ' \t'),
    before: fc.constantFrom('', '\r\n', 'HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n'),
  })
  .map(({ status, list, chunks, isChunked, end, gap, before }) => {
    const body = chunks.join('');
    const framing = isChunked ? 'Transfer-Encoding: chunked' : `Content-Length: ${body.length}`;
    const lines = [`HTTP/1.1 ${gap}${status} Words`, framing, ...list.map(([name, value]) => `${name}${gap}:${value}`)];
    const framed = [...chunks, ''].map((chunk) => `${chunk.length.toString(16)}${gap}${end}${chunk}${end}`).join('');
    return { status, list, body, text: before + lines.join(end) + end + end + (isChunked ? framed : body) };
  });
const garbled = fc
  .array(
    fc.oneof(
      fc.constantFrom('HTTP/1.1 200 OK\r\n', 'http', '\r\n', '\n', '\r', ' ', ':', '0', '3', 'abc', '\0', ' 100 '),
      fc.constantFrom('Transfer-Encoding: chunked\r\n', 'Content-Length: ', '\r\n\r\n'),
      bytes,
    ),
    { maxLength: 16 },
  )
  .map((parts) => `HTTP/1.1${parts.join('')}`);

test('a response is read as it was sent, however sloppily it is written and however it is split', () => {
  fc.assert(
    fc.property(response, sizes, ({ status, list, body, text }, sizes) => {
      const found = parse(text, { sizes });
      expect(found).toMatchObject({ body, ending: 'whole', isReusable: true });
      expect(statusOf(found.head)).toBe(status);
      expect(found.fields.without(/^x-archive-orig-|^content-length$/).list).toEqual(list);
    }),
    SEEDED,
  );
});

test('a response that is cut anywhere is whole only if all of its body is there', () => {
  fc.assert(
    fc.property(response, fc.nat(), ({ body, text }, cut) => {
      const found = parse(text.slice(0, cut % text.length));
      expect(body.startsWith(found.body)).toBe(true);
      expect(found.isReusable).toBe(false);
      if (found.body !== body) expect(found.ending).not.toBe('whole');
    }),
    SEEDED,
  );
});

test('surplus bytes keep a connection from being used again', () => {
  fc.assert(
    fc.property(response, bytes.filter(Boolean), sizes, ({ body, text }, surplus, sizes) => {
      expect(parse(text + surplus, { sizes })).toMatchObject({ body, isReusable: false });
    }),
    SEEDED,
  );
});

test('any bytes give a named fault or a head that reads back the same, however they are split', () => {
  fc.assert(
    fc.property(garbled, sizes, (text, sizes) => {
      const found = parse(text);
      expect(parse(text, { sizes })).toEqual(found);
      if (!found.head) return;
      expect(found.line).toMatch(/^HTTP\/1\.[01] [2-9]\d\d /);
      expect(parseHead(serializeHead(found.head)).head).toEqual(found.head);
    }),
    { ...SEEDED, numRuns: 1500 },
  );
});

test.each([
  ['HTTP/1.1  200  OK', 'HTTP/1.1 200 OK'],
  ['http/1.1 404', 'HTTP/1.1 404 '],
  ['HTTP 301 Moved', 'HTTP/1.0 301 Moved'],
  ['HTTP/2.0 200OK', 'HTTP/1.1 200 OK'],
  ['HTTP/1.1', 'HTTP/1.1 200 '],
  ['ICY 200 OK', 'HTTP/1.0 200 OK'],
])('the status line "%s" is mended, and kept in a field', (sent, line) => {
  const found = parse(`${sent}\r\n\r\nbody`);
  expect(found).toMatchObject({ line, body: 'body' });
  expect(found.fields.get('x-archive-orig-status-line')).toBe(sent);
});

test.each([
  ['Content-Length: 4\r\nContent-Length: 4', 'Content-Length: 4\r\nContent-Length: 4\r\n'],
  ['Content-Length: 4, 4', 'X-Archive-Orig-Content-Length: 4, 4\r\nContent-Length: 4\r\n'],
  ['Content-Length: -1', 'X-Archive-Orig-Content-Length: -1\r\n'],
  ['stray words\r\nA: b\r\n\tc', 'X-Archive-Orig-Line: stray words\r\nA: b c\r\n'],
])('the fields %j are stored so that any reader finds the body', (sent, stored) => {
  const found = parse(`HTTP/1.1 200 OK\r\n${sent}\r\n\r\nbody`);
  expect([found.fields.toString(), found.body]).toEqual([stored, 'body']);
});

test('chunks win over a length, except in HTTP/1.0', () => {
  const rest = ' 200 OK\r\nContent-Length: 2\r\nTransfer-Encoding: Chunked\r\n\r\n4;a=b\r\nbody\r\n0\r\nA: b\r\n\r\n';
  expect(parse(`HTTP/1.1${rest}`)).toMatchObject({ body: 'body', isReusable: true });
  expect(parse(`HTTP/1.1${rest}`).fields.get('content-length')).toBeUndefined();
  expect(parse(`HTTP/1.0${rest}`).body).toBe('4;');
});

test('a missing last chunk is forgiven only if the server announced that it would close', () => {
  const text = (connection) =>
    `HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: ${connection}\r\n\r\n4\r\nbody\r\n`;
  expect(parse(text('close')).ending).toBe('whole');
  expect(parse(text('keep-alive')).ending).toBe('unconfirmed');
  expect(parse(text('close').slice(0, -3)).ending).toBe('broken');
});

test('a response to HEAD has no body, and one without a head is taken only where that is allowed', () => {
  const sized = 'HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n';
  expect(parse(sized, { method: 'HEAD' })).toMatchObject({ ending: 'whole', isReusable: true });
  for (const body of ['<p>', '<p>Old words']) {
    expect(parse(body, { allowsHeadless: true, sizes: [2] })).toMatchObject({ body, ending: 'whole' });
  }
});

test.each([
  ['notHttp', 'SSH-2.0-OpenSSH\r\n'],
  ['lengths', 'HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab'],
  ['chunks', 'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n<html>\r\n'],
  ['chunks', `HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1;${'a'.repeat(20_000)}`],
  ['headTooLarge', `HTTP/1.1 200 OK\r\nA: ${'a'.repeat(270_000)}`],
  ['headTooLarge', `HTTP/1.1 200 OK\r\n${'a\n'.repeat(100_000)}\n`],
  ['headTooLarge', 'HTTP/1.1 100 Continue\r\n\r\n'.repeat(20_000)],
  ['headTooLarge', '\n'.repeat(270_000)],
])('the fault %s is named', (fault, text) => {
  expect(parse(text)).toEqual({ fault });
});
