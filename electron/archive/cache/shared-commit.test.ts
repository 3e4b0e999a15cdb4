import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../e2e/harness/scratch.ts';
import { Database } from './database.ts';
import { SharedCommit } from './shared-commit.ts';

function setUp() {
  const path = join(scratch(), 'test.sqlite');
  const cache = new Database(path, 0);
  cache.exec('PRAGMA journal_mode = WAL; CREATE TABLE notes (text TEXT UNIQUE)');
  const other = new Database(path, 0);
  return {
    cache,
    commits: new SharedCommit(cache),
    note: (text) => cache.transaction(() => cache.run('INSERT INTO notes VALUES (?)', text)),
    committed: () => other.all('SELECT text FROM notes ORDER BY rowid').map(({ text }) => text),
  };
}

test('changes wait for one commit, which comes by itself', async () => {
  const { commits, note, committed } = setUp();
  commits.run(() => note('a'));
  commits.run(() => commits.run(() => note('b')));
  expect(committed()).toEqual([]);
  await expect.poll(committed).toEqual(['a', 'b']);
});

test('a transaction that fails takes no waiting change with it', () => {
  const { commits, note, committed } = setUp();
  commits.run(() => note('a'));
  expect(() => note('a')).toThrow(/UNIQUE/);
  commits.run(() => note('b'));
  commits.finish();
  expect(committed()).toEqual(['a', 'b']);
});

test('closing the database commits what waits', () => {
  const { cache, commits, note, committed } = setUp();
  commits.run(() => note('a'));
  cache.close();
  expect(committed()).toEqual(['a']);
});

test.each([
  ['among the shared changes', (commits, work) => commits.run(work)],
  ['beside them', (_commits, work) => work()],
])('when the disk fills %s, no later change is kept after the lost ones', (_where, within) => {
  const { cache, commits, note, committed } = setUp();
  note('kept');
  cache.exec('PRAGMA max_page_count = 10');
  commits.run(() => note('lost'));
  const large = 'x'.repeat(100_000);
  expect(() => within(commits, () => cache.run('INSERT OR ROLLBACK INTO notes VALUES (?)', large))).toThrow(/full/);
  expect(() => commits.run(() => note('later'))).toThrow();
  expect(() => commits.finish()).toThrow();
  expect(committed()).toEqual(['kept']);
});
