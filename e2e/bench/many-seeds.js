// Measures how a deposit and a change of access grow with the number of seeds.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { entry, generateProgramme } from './generated-archive.js';
import { scratch, seconds, stillweb } from './measure.js';

const SIZES = [300, 3000];
const PAGES_PER_SEED = 34;
const MAX_GROWTH = 13;

export async function manySeeds() {
  const times = { 'a deposit of all': [], 'restricting a third': [] };
  for (const size of SIZES) {
    const archive = join(scratch(), 'archive');
    const seeds = generateProgramme(archive, size, PAGES_PER_SEED);
    const run = (...args) => stillweb([...args, '--archive', archive]);
    await run('search', 'papers');
    const deposit = () => run('export', '--accepted', '--format', 'bagit', '--out', join(scratch(), 'bag'));
    times['a deposit of all'].push(await seconds(deposit));

    const rows = seeds.slice(0, size / 3).map((url) => entry('seed', url, { url, columns: { access: 'Restricted' } }));
    appendFileSync(join(archive, 'journal.jsonl'), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    // The command ends once the index and the register show the change.
    times['restricting a third'].push(await seconds(() => run('search', 'papers')));
  }
  const told = Object.entries(times).map(
    ([name, [small, large]]) => `${name} ${small.toFixed(1)} s and ${large.toFixed(1)} s`,
  );
  const isLinear = ([small, large]) => large <= small * MAX_GROWTH;
  return [`${SIZES.join(' and ')} seeds: ${told.join('; ')}`, Object.values(times).every(isLinear)];
}
