// Runs an export in the test's own process, and reads what it wrote.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { formatNamed, runExport } from '../../electron/exchange/export/export.ts';
import { Selection } from '../../electron/exchange/export/selection.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { openArchive } from './foreign.ts';
import { scratch } from './scratch.ts';

export async function exportedFrom(from, format, choice = {}, task = UNWATCHED, path = join(scratch(), 'out')) {
  const summary = await runExport(new Selection(from.catalog, choice), formatNamed(format), path, task);
  const inFolder = () => readdirSync(path, { recursive: true }).filter((name) => statSync(join(path, name)).isFile());
  const inFile = () => Object.entries(format === 'wacz' ? unzipSync(readFileSync(path)) : { out: readFileSync(path) });
  const entries = statSync(path).isFile() ? inFile() : inFolder().map((name) => [name, readFileSync(join(path, name))]);
  const files = Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes)]));
  const text = entries.map(([name]) => (name.endsWith('.gz') ? gunzipSync(files[name]) : files[name])).join('\n');
  return { ...summary, files, text, lines: (name) => files[name].toString().trimEnd().split('\n') };
}

export async function reimported({ path }) {
  const copy = await openArchive();
  expect(await copy.import(path)).toMatchObject({ findings: [], waiting: 0 });
  return copy;
}
