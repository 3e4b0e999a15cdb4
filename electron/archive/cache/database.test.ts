import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { Database } from './database.ts';

test('rows can be read one by one while garbage is collected', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const database = new Database('', 0);
  const seen = [];
  for (const { value } of database.each(`SELECT value FROM json_each('[1, 2, 3]')`)) {
    seen.push(value);
    collect();
    await setImmediate();
  }
  expect(seen).toEqual([1, 2, 3]);
  database.close();
});
