import { randomBytes } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../e2e/harness/scratch.ts';
import { Block } from '../warc/block.ts';
import { Fields, parseHead, serializeHead } from '../warc/http-head.ts';
import { newRecord } from '../warc/record.ts';
import { WarcWriter } from '../warc/writer.ts';
import { Archive } from './archive.ts';
import { verifyArchive } from './verify.ts';

const HEAD = Buffer.from('HTTP/1.1 200 OK\r\n\r\n');

async function archiveOf(payloads, rollBytes) {
  const archive = await Archive.create(scratch());
  const onWritten = (records) => archive.indexer.add(records);
  const writer = new WarcWriter({ folder: archive.paths.warcs, prefix: 'test', warcinfo: {}, onWritten, rollBytes });
  for (const [at, payload] of payloads.entries()) {
    const block = new Block(HEAD, archive.paths.downloads);
    await block.append(payload);
    await writer.write([
      newRecord('response', at, block, { 'WARC-Target-URI': `http://a.org/${at}`, 'Content-Type': 'application/http' }),
    ]);
    await block.discard();
  }
  await writer.close();
  const index = [...archive.captures.onTheWeb()];
  archive.close();
  return {
    ...archive.paths,
    path: archive.path,
    index,
    files: readdirSync(archive.paths.warcs).map((name) => join(archive.paths.warcs, name)),
  };
}

async function contentsOf(path) {
  const archive = await Archive.read(path);
  const index = [...archive.captures.onTheWeb()];
  const payloads = await Promise.all(index.map((capture) => archive.content(capture, Infinity)));
  const { damaged } = await verifyArchive(archive);
  const warnings = archive.damage.faults().map(({ text }) => text);
  archive.close();
  return {
    index,
    payloads: payloads.map((payload) => payload.toString('base64')),
    damaged,
    warnings,
  };
}

test('what is written comes back the same, also from a rebuilt cache and across rolled files', async () => {
  const payload = fc.oneof(
    fc.uint8Array({ maxLength: 3000 }),
    fc.constant(Buffer.from('\r\n\r\nWARC/1.1\r\n')),
    fc.constant(randomBytes(2_100_000)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(payload, { minLength: 1, maxLength: 5 }), async (payloads) => {
      const { path, cache, index } = await archiveOf(payloads, 2000);
      rmSync(cache, { recursive: true });
      const expected = payloads.map((bytes) => Buffer.from(bytes).toString('base64'));
      expect(await contentsOf(path)).toEqual({ index, payloads: expected, damaged: [], warnings: [] });
    }),
    { numRuns: 10 },
  );
});

test('a file is rolled once it is full, and each begins with its own warcinfo', async () => {
  const { files, index } = await archiveOf(
    [1, 2, 3].map(() => randomBytes(3000)),
    5000,
  );
  expect(files).toHaveLength(2);
  expect(index[2].offset).toBeGreaterThan(0);
});

test('a crash at any byte loses the torn record alone', async () => {
  const { path, files, index } = await archiveOf([1, 2, 3].map(() => randomBytes(200)));
  const whole = readFileSync(files[0]);
  const ends = [...index.slice(1).map(({ offset }) => offset), whole.length];
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.nat({ max: whole.length }), fc.constantFrom(...ends, ends[1] - 1, ends[1] - 8)),
      async (cut) => {
        rmSync(files[0], { force: true });
        writeFileSync(`${files[0]}.open`, whole.subarray(0, cut));
        expect(await contentsOf(path)).toMatchObject({
          index: index.filter((_, at) => ends[at] <= cut),
          damaged: [],
          warnings: [],
        });
      },
    ),
    { numRuns: 40 },
  );
});

test('a closed file that has been cut is reported, and left as it is', async () => {
  const { path, files } = await archiveOf([randomBytes(200), randomBytes(200)]);
  const size = statSync(files[0]).size - 20;
  truncateSync(files[0], size);
  const { index, warnings } = await contentsOf(path);
  expect(index).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining('is damaged at byte')]);
  expect(statSync(files[0]).size).toBe(size);
});

test('a ruined cache is built again', async () => {
  const { path, cache, index } = await archiveOf([randomBytes(200)]);
  writeFileSync(join(cache, 'index.sqlite'), randomBytes(5000));
  expect((await contentsOf(path)).index).toEqual(index);
});

test('a rebuild tells how far it is, and one that is stopped goes on where it was', async () => {
  const { path, cache, index } = await archiveOf(
    Array.from({ length: 8 }, () => randomBytes(900)),
    2000,
  );
  rmSync(cache, { recursive: true });
  const stop = new AbortController();
  const shares = [];
  const report = (done, total) => shares.push(done / total) === 6 && stop.abort();
  await expect(Archive.write(path, { signal: stop.signal, report })).rejects.toThrow();
  const archive = await Archive.write(path, { signal: new AbortController().signal, report });
  expect([...archive.captures.onTheWeb()]).toEqual(index);
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect(shares.at(-1)).toBeGreaterThan(0.8);
  archive.close();
});

test('an HTTP head comes back with its order, repeats and bytes', () => {
  const field = fc.tuple(fc.constantFrom('Link', 'link', 'X-A'), fc.stringMatching(/^[!-~\xa0-\xff][ -~\xa0-\xff]*$/));
  fc.assert(
    fc.property(fc.array(field), (list) => {
      const head = { line: 'HTTP/1.1 200 OK', fields: new Fields(list) };
      expect(parseHead(serializeHead(head)).head).toEqual(head);
    }),
  );
});

test.skipIf(process.platform === 'win32').each(['with', 'without'])(
  'an archive that cannot be written is read, %s its cache',
  async (cached) => {
    const { path, cache, index } = await archiveOf([Buffer.from('kept')]);
    if (cached === 'without') rmSync(cache, { recursive: true });
    const setModes = (mode) => {
      for (const name of ['', ...readdirSync(path, { recursive: true })]) chmodSync(join(path, name), mode);
    };
    setModes(0o555);
    // No mode keeps root from writing.
    const user = process.geteuid();
    process.seteuid(user || 65534);
    try {
      await expect(Archive.write(path)).rejects.toThrow('no permission');
      expect(await contentsOf(path)).toEqual({ index, payloads: [btoa('kept')], damaged: [], warnings: [] });
    } finally {
      process.seteuid(user);
      setModes(0o755);
    }
  },
);
