import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from '../../electron/setup/checkout.js';
import { generateYears } from './generated-archive.js';
import { generatedWarc } from './generated-pages.js';
import { median, scratch, stillweb } from './measure.js';

const RECORDS = 100_000;

export function searchSession(archive, records = RECORDS) {
  const outfile = join(ROOT, 'test-results', 'search-session.js');
  const entryPoints = [join(ROOT, 'e2e', 'bench', 'search-session.js')];
  const banner = {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  };
  buildSync({
    entryPoints,
    outfile,
    banner,
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['playwright-core', '@photostructure/sqlite'],
  });
  const { total, first, queries, processor, dated, facets, charts, edits, commonest, megabytes } = JSON.parse(
    execFileSync(process.execPath, [outfile, archive, scratch()]),
  );
  const p95 = (times) => times.toSorted((one, other) => one - other)[Math.floor(times.length * 0.95)];
  const spread = (times) => `${Math.round(median(times))} ms (p95 ${Math.round(p95(times))})`;
  return [
    `${total} records: the first query in ${Math.round(first)} ms, then a query in ${spread(queries)}, with ${spread(processor)} of processor time, one with dates in ` +
      `${spread(dated)}, facets in ${spread(facets)}, the chart in ${spread(charts)}, a word that nearly all have in ` +
      `${Math.round(commonest)} ms, an edit saved and found in ${spread(edits)}, ${Math.round(megabytes)} MB`,
    total === records && p95(queries) < 100 && p95(dated) < 100 && megabytes < 500,
  ];
}

export async function search() {
  const archive = join(scratch(), 'archive');
  await stillweb(['import', await generatedWarc({ pages: RECORDS, words: 500 }), '--archive', archive]);
  return searchSession(archive);
}

/** `STILLWEB_BENCH_PAGES` makes it smaller. */
export async function versions() {
  const archive = join(scratch(), 'archive');
  const pages = Number(process.env.STILLWEB_BENCH_PAGES ?? RECORDS);
  generateYears(archive, { pages, words: 500 }, 5);
  await stillweb(['search', 'report', '--archive', archive]);
  return searchSession(archive, pages);
}
