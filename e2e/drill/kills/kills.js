// Kills the engine in the middle of its work, and looks at what each kill has left.
import { serve } from '../../harness/site.ts';
import { chanceOf } from '../chance.js';
import { capture, importArchive, openHandOver } from './collecting.js';
import { Desk, totals } from './desk.js';
import { editInBulk, editRecord, editSeeds, merge, signOff } from './editing.js';
import { erase } from './erasing.js';
import { exportAll } from './exporting.js';
import { compareWithRebuilt } from './rebuilding.js';

const DESKS = 4;

/** The kills of one archive, each with the call that it has to fall in. */
const WORKS = [
  [capture, 'crawls.start'],
  [editSeeds, 'seeds.change'],
  [importArchive, 'imports.run'],
  [editRecord, 'catalog.edit'],
  [exportAll, 'exports.write'],
  [capture, 'crawls.start'],
  [erase, 'erasure.run'],
  [editInBulk, 'catalog.applyBulk'],
  [openHandOver, 'handOver.open'],
  [exportAll, 'exports.write'],
  [capture, 'crawls.start'],
  [merge, 'handOver.open'],
  [importArchive, 'imports.run'],
  [exportAll, 'exports.write'],
  [signOff, 'quality.signOff'],
  [erase, 'erasure.run'],
  [capture, 'crawls.start'],
  [importArchive, 'imports.run'],
  [editInBulk, 'catalog.applyBulk'],
  [exportAll, 'exports.write'],
  [merge, 'handOver.open'],
  [erase, 'erasure.run'],
  [capture, 'crawls.start'],
];

const [seed, wanted] = process.argv.slice(2).map(Number);
// Further arguments name the only calls to kill in.
const methods = process.argv.slice(4);
const works = WORKS.filter(([, method]) => methods.length === 0 || methods.includes(method));
if (works.length === 0) throw new Error(`Name some of: ${[...new Set(WORKS.map(([, method]) => method))].join(', ')}`);
const { below } = chanceOf(seed);
const archives = Array.from({ length: Math.ceil(wanted / works.length) }, (_, at) => ({
  chance: chanceOf(below(2 ** 32)),
  works: works.slice(0, wanted - at * works.length),
}));

async function drill(desk) {
  for (let archive = archives.shift(); archive; archive = archives.shift()) {
    await desk.beginArchive(archive.chance);
    for (const [plan, method] of archive.works) await desk.killIn(plan, method);
    const compared = await compareWithRebuilt(desk.engine, desk.path);
    totals.records += compared;
    totals.edits += desk.ledger.edits;
    console.log(`Archive ${++totals.archives} has come through. ${totals.inside} kills so far.`);
  }
}

function giveUp(desk, error) {
  console.error(`The drill failed with seed ${seed}, after ${totals.inside} kills, in ${desk.path}:`, error);
  process.exit(1);
}

const handOvers = [];
const desks = [];
while (desks.length < DESKS) desks.push(new Desk(await serve({}), handOvers));
for (const desk of desks) {
  await desk.beginArchive(chanceOf(below(2 ** 32)));
  handOvers.push(await desk.handOver());
}
await Promise.all(desks.map((desk) => drill(desk).catch((error) => giveUp(desk, error))));
console.log('Every guarantee held.', { seed, ...totals });
await Promise.all(desks.map(({ engine }) => engine.kill()));
