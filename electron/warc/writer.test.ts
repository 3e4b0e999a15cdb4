import { fsync, readdirSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratch } from '../../e2e/harness/scratch.ts';
import { Block } from './block.ts';
import { newRecord } from './record.ts';
import { WarcWriter } from './writer.ts';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof import('node:fs')>();
  return { ...real, fsync: vi.fn(real.fsync) };
});

beforeEach(() => {
  vi.mocked(fsync).mockClear();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
});
afterEach(() => vi.useRealTimers());

function newWriter() {
  const folder = scratch();
  const writer = new WarcWriter({ folder, prefix: 'test', warcinfo: {}, onWritten() {} });
  const write = () => writer.write([newRecord('resource', 0, Block.of(Buffer.from('text')), {})]);
  return { folder, writer, write };
}

test('an open file is synced once for a run of writes, and not while it is idle', async () => {
  const { folder, writer, write } = newWriter();
  await write();
  await write();
  expect(fsync).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(fsync).toHaveBeenCalledTimes(1);
  await write();
  await vi.advanceTimersByTimeAsync(5000);
  await writer.close();
  expect(fsync).toHaveBeenCalledTimes(3);
  expect(readdirSync(folder)).toEqual(['test-00000.warc.gz']);
});

test('a failed sync fails the next write and the close', async () => {
  const { folder, writer, write } = newWriter();
  vi.mocked(fsync).mockImplementationOnce((_descriptor, done) => done(new Error('the disk failed')));
  await write();
  await vi.advanceTimersByTimeAsync(5000);
  await expect(write()).rejects.toThrow('the disk failed');
  await expect(writer.close()).rejects.toThrow('the disk failed');
  expect(readdirSync(folder)).toEqual(['test-00000.warc.gz.open']);
});
