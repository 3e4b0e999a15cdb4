// Builds the scripts of the pages for visitors. They share the lookup and the searcher with the engine.
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './checkout.js';

const IN_BROWSER = join(ROOT, 'electron', 'exchange', 'publish', 'in-browser');

/** @type {import('esbuild').Plugin} */
const standIns = {
  name: 'stand-ins',
  setup(bundler) {
    const ofNode = /^node:(?:crypto|timers\/promises)$|\/heap\.ts$/;
    bundler.onResolve({ filter: ofNode }, () => ({ path: join(IN_BROWSER, 'engine-stand-ins.js') }));
    bundler.onResolve({ filter: /\/load-stemmers\.ts$/ }, () => ({ path: join(IN_BROWSER, 'load-stemmers.js') }));
  },
};

/** @param {import('esbuild').BuildOptions} common */
export function buildSite(common) {
  const plugins = [standIns, ...(common.plugins ?? [])];
  /** @type {import('esbuild').BuildOptions} */
  const options = { ...common, outdir: join(ROOT, 'dist', 'site'), format: 'iife', minify: true, plugins };
  const nodeGlobals = join(ROOT, 'electron', 'replay', 'in-browser', 'worker', 'node-globals.js');
  return Promise.all([
    build({ ...options, entryPoints: [join(IN_BROWSER, 'archive.ts')], inject: [nodeGlobals] }),
    build({ ...options, entryPoints: [join(IN_BROWSER, 'search-page.ts')], format: 'esm' }),
    build({ ...options, entryPoints: { search: join(IN_BROWSER, 'search.ts'), viewer: 'renderer/shell/viewer.tsx' } }),
  ]);
}
