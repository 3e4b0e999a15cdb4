// Generates works, a third of them with copies that differ as formats and revisions do, and times their merging.
import { Cache } from '../../electron/archive/cache/cache.ts';
import { storeFinding } from '../../electron/eprints/judging.ts';
import { clusterFiles } from '../../electron/eprints/merge/clusters.ts';
import { eprintTables } from '../../electron/eprints/tables/tables.ts';
import { arrangeSome } from '../../electron/eprints/works/arrange.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { prose, randomFrom } from '../harness/prose.ts';

const WORDS = 400;
/** The share of words that differ: in a revision, and in another format whose title could not be read. */
const CHANGED = [0, 0.05, 0.01];
const BATCH = 1000;
const [works, folder] = [Number(process.argv[2]), process.argv[3]];
/** Unrelated papers share licences and stock phrases too. */
const BOILERPLATE = prose(-1, 40);

function fileOf(work, copy) {
  const random = randomFrom(work * 3 + copy);
  const words = `${prose(work, WORDS)} ${BOILERPLATE}`.split(' ');
  const text = words.map((word) => (random() < CHANGED[copy] ? 'changed' : word)).join(' ');
  const authors = [`Given Family${work % 5000}`, `Other Family${work % 7001}`];
  const title = copy === 2 ? '' : words.slice(0, 8).join(' ');
  const front = { title, authors, abstract: text.slice(0, 600), year: 2000, doi: null, arxiv: null };
  const finding = { ...front, verdict: 'kept', reasons: [], mime: 'application/pdf', pages: 9 };
  return {
    url: `http://127.0.0.1/${work}/${copy}`,
    text,
    finding: { ...finding, isTalk: false, lacksGhostscript: false },
  };
}

async function timed(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

const cache = Cache.create(folder);
const tables = eprintTables(cache);
let [files, sketching] = [0, 0];
// The copies are found long after their originals, as on another site.
for (const [copy, every] of [1, 3, 9].entries()) {
  for (let start = 0; start < works; start += BATCH) {
    const numbers = Array.from({ length: BATCH }, (_, at) => start + at).filter((work) => work % every === 0);
    const batch = numbers.map((work) => fileOf(work, copy));
    cache.transaction(() => batch.forEach(({ url }) => tables.files.add({ id: 0, url, digest: url }, '')));
    // Files are numbered as they are added.
    const store = () =>
      batch.forEach(({ finding, text }, at) => storeFinding(tables.files, files + at + 1, finding, text));
    sketching += await timed(() => cache.transaction(store));
    files += batch.length;
  }
}
const comparing = await timed(() => clusterFiles(tables.files, UNWATCHED));
const arranging = await timed(() => {
  while (
    arrangeSome(
      cache,
      () => {},
      () => ({}),
    )
  );
});

const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
const found = Array.from({ length: files }, (_, at) => tables.files.urlsOf(at + 1)).filter((urls) => urls.length > 0);
const isRight = (urls) => {
  const numbers = urls.map((url) => Number(url.split('/')[3]));
  return new Set(numbers).size === 1 && numbers.length === [1, 3, 9].filter((every) => numbers[0] % every === 0).length;
};
const seconds = sketching + comparing + arranging;
console.log(JSON.stringify({ files, seconds, comparing, megabytes, right: found.filter(isRight).length }));
