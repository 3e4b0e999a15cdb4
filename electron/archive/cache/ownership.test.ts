import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..', '..');
const sources = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .filter((name) => /(?<!\.test)\.ts$/.test(name))
  .map((name) => ({ name: name.replaceAll('\\', '/'), text: readFileSync(join(ROOT, name), 'utf8') }));
const namesIn = (text, pattern) => Array.from(text.matchAll(pattern), ([, table]) => table);
const folderOf = (name) => name.slice(0, name.lastIndexOf('/'));

test('each table is created in one file, and named only in that folder of its feature', () => {
  const created = sources.flatMap(({ name, text }) =>
    namesIn(text, /CREATE (?:VIRTUAL )?TABLE IF NOT EXISTS (\w+)/g).map((table) => [table, folderOf(name)] as const),
  );
  const owners = new Map(created);
  expect(owners.size).toBe(created.length);
  expect(owners.get('frontier')).toBe('crawl/tables');
  const strays = sources.flatMap(({ name, text }) =>
    namesIn(text, /\b(?:FROM|JOIN|INTO|UPDATE|ON) (\w+)\b(?!\.)/g)
      .filter((table) => owners.has(table) && owners.get(table) !== folderOf(name))
      .map((table) => `${name} names ${table}`),
  );
  expect(strays).toEqual([]);
});
