import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const SEARCHES = ['', 'report', 'creator:group', 'coverage:text', 'ba*'];

/** All that the window can learn of the catalog, with the numbers and datestamps. */
async function catalogOf(engine, path) {
  await engine.call('archives.open', { path }, { untilIdle: true });
  const records = [];
  const { groups } = await engine.call('catalog.list', { query: {} });
  for (const number of groups.flatMap(({ site, numbers }) => (site === null ? numbers : [site, ...numbers])))
    records.push(await engine.call('catalog.record', { number }));
  const found = [];
  for (const text of SEARCHES) {
    const facets = await engine.call('search.facets', { text });
    const counts = facets.flatMap(({ name, values }) => values.map(({ value, count }) => `${name} ${value} ${count}`));
    found.push(await engine.call('search.find', { text, limit: 1000, order: 'number' }), new Set(counts));
  }
  await engine.call('archives.close');
  return { records, found, register: readFileSync(join(path, 'catalog', 'register.jsonl'), 'utf8').split('\n') };
}

/** Returns how many records were compared. */
export async function compareWithRebuilt(engine, path) {
  const kept = await catalogOf(engine, path);
  rmSync(join(path, 'cache'), { recursive: true });
  const rebuilt = await catalogOf(engine, path);
  for (const [at, record] of kept.records.entries()) assert.deepEqual(rebuilt.records[at], record);
  assert.deepEqual(rebuilt, kept);
  return kept.records.length;
}
