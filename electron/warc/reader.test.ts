import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../e2e/harness/scratch.ts';
import { Block } from './block.ts';
import { collect } from './content-coding.ts';
import { recordsOf } from './lenient/reader.ts';
import { CHECKED_FIRST_BYTES, DamagedRecord, isSound, scanWarc, withRecord } from './reader.ts';
import { newRecord } from './record.ts';
import { Resync } from './resync.ts';
import { spanOfFile } from './span.ts';
import { WarcWriter } from './writer.ts';

const HEAD = Buffer.from('HTTP/1.1 200 OK\r\n\r\n');

/** Returns bytes that do not compress, so that a large payload lies in a gzipped file as it is. */
function noise(size, seed = '') {
  return createHash('shake256', { outputLength: size }).update(`${size}${seed}`).digest();
}

async function writeWarc(isPlain, payloads) {
  const folder = scratch();
  const records = [];
  const onWritten = (written) => records.push(...written);
  const writer = new WarcWriter({ folder, prefix: 'test', warcinfo: {}, onWritten, isPlain });
  for (const [at, payload] of payloads.entries()) {
    const fields = { 'WARC-Target-URI': `http://a.example/${at}`, 'Content-Type': 'application/http' };
    await writer.write([newRecord('response', at, Block.of(payload, HEAD), fields)]);
  }
  await writer.close();
  const name = records[0].warc;
  const path = join(folder, name);
  return { path, name, records, offsets: records.map(({ offset }) => offset), bytes: readFileSync(path) };
}

async function scan({ path, name }, bytes, start = 0) {
  writeFileSync(path, bytes);
  const found = { offsets: [], damage: [] };
  const onDamage = ({ offset, resumedAt, torn }) => found.damage.push({ offset, resumedAt, torn });
  for await (const { offset } of scanWarc(path, name, start, { onDamage })) found.offsets.push(offset);
  return found;
}

function flipped(bytes, ...places) {
  const copy = Buffer.from(bytes);
  for (const at of places) copy[at] ^= 4;
  return copy;
}

const nearEnd = ({ offset, length }) => offset + length - 40;

describe.each([
  ['gzipped', false],
  ['plain', true],
])('a %s WARC', (_kind, isPlain) => {
  test('is read alike by the strict and the lenient reader', async () => {
    const warc = await writeWarc(isPlain, [Buffer.alloc(0), noise(5000), noise(700_000)]);
    const strict = [];
    for await (const record of scanWarc(warc.path, warc.name)) strict.push(record);
    expect(strict).toEqual(warc.records);

    const faults = [];
    const note = (_at, message) => faults.push(message);
    const { signal } = new AbortController();
    const source = { name: warc.name, scratch: scratch(), signal, advance() {}, unpacked() {}, warn: note, lose: note };
    const lenient = [];
    for await (const { fields } of recordsOf(warc.path, source)) lenient.push(fields);
    expect([lenient, faults]).toEqual([strict.map(({ fields }) => fields), []]);
  });

  test('loses only the records that damage touches, and reports each loss', async () => {
    const warc = await writeWarc(isPlain, [300, 40_000, 10, 90_000, 2000].map(noise));
    const place = fc.tuple(fc.constantFrom(...warc.records), fc.oneof(fc.nat(500), fc.nat()));
    await fc.assert(
      fc.asyncProperty(fc.array(place, { minLength: 1, maxLength: 3 }), async (places) => {
        const bytes = Buffer.from(warc.bytes);
        for (const [{ offset, length }, at] of places) {
          // The zeros reach the block, since nothing covers a plain record's header.
          bytes.fill(0, offset + (at % (length - 12)), offset + length - 4);
        }
        const hit = new Set(places.map(([{ offset }]) => offset));
        const sound = warc.offsets.filter((offset) => !hit.has(offset));
        const damage = warc.offsets
          .filter((offset, at) => hit.has(offset) && !hit.has(warc.offsets[at - 1]))
          .map((offset) => ({ offset, resumedAt: sound.find((next) => next > offset) }))
          .map((one) => ({ ...one, torn: one.resumedAt === undefined }));
        expect(await scan(warc, bytes)).toEqual({ offsets: sound, damage });
      }),
      { numRuns: 60, seed: 1 },
    );
  });

  test('does not take a WARC inside a damaged payload for its own records', async () => {
    const inner = await writeWarc(isPlain, [noise(500), noise(600), noise(700)]);
    for (const embedded of [inner.bytes, inner.bytes.subarray(inner.offsets[1])]) {
      const warc = await writeWarc(isPlain, [Buffer.concat([noise(99), embedded, noise(70_000)]), noise(300)]);
      const [warcinfo, holder, last] = warc.offsets;
      expect(warc.bytes.includes(embedded)).toBe(true);
      const damage = [{ offset: holder, resumedAt: last, torn: false }];
      expect(await scan(warc, flipped(warc.bytes, holder))).toEqual({ offsets: [warcinfo, last], damage });
      expect(await scan(warc, flipped(warc.bytes, holder), holder)).toEqual({ offsets: [last], damage });
      expect((await scan(warc, flipped(warc.bytes, warcinfo, holder))).offsets).toEqual([last]);
      expect(await scan(warc, warc.bytes.subarray(0, warc.bytes.indexOf(embedded) + embedded.length))).toEqual({
        offsets: [warcinfo],
        damage: [{ offset: holder, resumedAt: undefined, torn: true }],
      });
    }
  });

  test('is torn where zeros cover or follow its end, and not where a sound record follows', async () => {
    const warc = await writeWarc(isPlain, [20_000, 5000, 5001].map(noise));
    const thrown = async (bytes) => {
      writeFileSync(warc.path, bytes);
      for await (const _record of scanWarc(warc.path, warc.name));
    };
    const { length } = warc.bytes;
    await expect(thrown(Buffer.from(warc.bytes).fill(0, length - 12_000))).rejects.toMatchObject({
      offset: warc.offsets[1],
      torn: true,
    });
    await expect(thrown(Buffer.concat([warc.bytes, Buffer.alloc(4096)]))).rejects.toMatchObject({
      offset: length,
      torn: true,
    });
    await expect(thrown(flipped(warc.bytes, nearEnd(warc.records[1])))).rejects.toMatchObject({ torn: false });
  });

  test('hands out no damaged payload', async () => {
    const payloads = [100, 3000, 200_000, 3_000_000].map(noise);
    const warc = await writeWarc(isPlain, payloads);
    for (const [at, record] of warc.records.slice(1).entries()) {
      writeFileSync(warc.path, warc.bytes);
      const read = await withRecord(warc.path, record.offset, ({ payload }) => collect(payload, Infinity));
      expect(read.equals(payloads[at])).toBe(true);
      expect(await isSound(warc.path, warc.name, record.offset)).toBe(true);
      writeFileSync(warc.path, flipped(warc.bytes, nearEnd(record)));
      await expect(withRecord(warc.path, record.offset, async () => 'used')).rejects.toThrow(DamagedRecord);
      expect(await isSound(warc.path, warc.name, record.offset)).toBe(false);
    }
  });

  test('ends a large damaged payload with an error before its last bytes', async () => {
    const size = CHECKED_FIRST_BYTES + 1000;
    const warc = await writeWarc(isPlain, [noise(size)]);
    let received = 0;
    const read = () =>
      withRecord(warc.path, warc.offsets[1], async ({ payload }) => {
        received = 0;
        for await (const chunk of payload) received += chunk.length;
      });
    await read();
    expect(received).toBe(size);
    writeFileSync(warc.path, flipped(warc.bytes, 5000));
    await expect(read()).rejects.toThrow(DamagedRecord);
    expect(received).toBeGreaterThan(0);
    expect(received).toBeLessThan(size);
  });
});

test('a wrong length that runs past the end is not taken for a torn record', async () => {
  const warc = await writeWarc(true, [noise(1000), noise(50)]);
  const bytes = Buffer.from(warc.bytes);
  bytes.write('9', bytes.indexOf('Content-Length: 1019') + 16);
  const { damage } = await scan(warc, bytes);
  expect(damage).toEqual([{ offset: warc.offsets[1], resumedAt: warc.offsets[2], torn: false }]);
});

test('a search reads overlapping false records a bounded number of times', async () => {
  const header = (length) => `WARC/1.1\r\nContent-Length: ${String(length).padStart(9, '0')}\r\n\r\n`;
  const bytesRead = async (count) => {
    const path = join(scratch(), 'garbage.warc');
    const step = header(0).length;
    const text = `${Array.from({ length: count }, (_, at) => header((count - at - 1) * step)).join('')}\r\n\r\n`;
    writeFileSync(path, text);
    const handle = await open(path);
    const span = spanOfFile(handle, text.length);
    let total = 0;
    const read = (at, length) => span.read(at, length).finally(() => (total += length));
    expect(await new Resync({ size: span.size, read }, path).after(0)).toBeUndefined();
    await handle.close();
    return total;
  };
  expect(await bytesRead(8000)).toBeLessThan(5 * (await bytesRead(2000)));
});
