// `npm run drill [kills [METHOD...]|fuzz [PARSER...]] [-- --seed N --count N]`:
// the drills of docs/performance.md, too long for the tests.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { ensureBuilt, exitWithError, ROOT, succeeds } from '../../electron/setup/checkout.js';

const COUNTS = { kills: 200, fuzz: 200 };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, count: { type: 'string' } },
});
const [only, ...chosen] = positionals;
if (only && !(only in COUNTS)) exitWithError(`There is no drill “${only}”. Choose kills or fuzz.`);

ensureBuilt();
const outdir = join(ROOT, 'test-results', 'drill');
buildSync({
  absWorkingDir: join(ROOT, 'e2e', 'drill'),
  entryPoints: ['kills/kills.js', 'kills/engine-process.js', 'fuzz/fuzz.js', 'fuzz/parser-thread.js'],
  entryNames: '[name]',
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  external: ['playwright-core', '@photostructure/sqlite'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});

const outcomes = (only ? [only] : Object.keys(COUNTS)).map((name) => {
  const args = [join(outdir, `${name}.js`), values.seed, values.count ?? String(COUNTS[name]), ...chosen];
  return succeeds(process.execPath, args, { stdio: 'inherit' });
});
process.exit(outcomes.every(Boolean) ? 0 : 1);
