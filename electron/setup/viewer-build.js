// Builds the viewer's service worker: wabac from its source, with our patches, and wombat with our own additions.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './checkout.js';
import { WABAC_PATCHES } from './wabac-patches.js';

const WABAC = join(ROOT, 'node_modules', '@webrecorder', 'wabac', 'src');
const WOMBAT = join(ROOT, 'node_modules', '@webrecorder', 'wombat', 'dist');
const IN_BROWSER = join(ROOT, 'electron', 'replay', 'in-browser');

/** @typedef {{ name: string, file: string, find: string, replace: string, imports?: string }} Patch */

/** Fails unless the text to find is there exactly once. @param {string} source @param {Patch} patch */
export function applyPatch(source, { name, file, find, replace, imports = '' }) {
  const parts = source.split(find);
  if (parts.length !== 2) {
    throw new Error(`The patch "${name}" does not apply: its text is in ${file} ${parts.length - 1} times.`);
  }
  return `${imports}\n${parts.join(replace)}`;
}

/** Returns the patched files of wabac by their paths. */
function patchedSources() {
  /** @type {Map<string, string>} */
  const sources = new Map();
  for (const patch of WABAC_PATCHES) {
    const path = join(WABAC, patch.file);
    sources.set(path, applyPatch(sources.get(path) ?? readFileSync(path, 'utf8'), patch));
  }
  return sources;
}

/**
 * Resolves `wabac/…` to its source and `viewer/…` to ours, and supplies the scripts that wabac sends to pages.
 * @param {Record<string, string>} scripts @returns {import('esbuild').Plugin}
 */
function wabacPlugin(scripts) {
  const sources = patchedSources();
  return {
    name: 'wabac',
    setup(bundler) {
      bundler.onResolve({ filter: /^wabac\// }, ({ path }) => ({ path: join(WABAC, `${relative('wabac', path)}.ts`) }));
      bundler.onResolve({ filter: /^viewer\// }, ({ path }) => ({ path: join(IN_BROWSER, relative('viewer', path)) }));
      bundler.onResolve({ filter: /\/dist-wombat\// }, ({ path }) => {
        return { path: path.replace(/.*\/|\.txt$/g, ''), namespace: '(text)' };
      });
      bundler.onLoad({ filter: /./, namespace: '(text)' }, ({ path }) => {
        return { contents: scripts[path] ?? '', loader: 'text' };
      });
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        return sources.has(path) ? { contents: sources.get(path), loader: 'ts' } : undefined;
      });
    },
  };
}

/** Fails if our page script replaces a method that wombat lacks. @param {string} wombat @param {string[]} files */
function checkWombatPatches(wombat, files) {
  for (const file of files) {
    for (const [, method] of readFileSync(join(ROOT, file), 'utf8').matchAll(/\bpatchWombat\(\s*'(\w+)'/g)) {
      if (!wombat.includes(`.prototype.${method}=`)) {
        throw new Error(`The patch in ${file} does not apply: wombat has no method ${method}.`);
      }
    }
  }
}

/** @param {import('esbuild').BuildOptions} common */
export async function buildViewer(common) {
  /** @type {import('esbuild').BuildOptions} */
  const options = { ...common, format: 'iife', minify: true, tsconfigRaw: {} };
  const page = await build({
    ...options,
    entryPoints: [join(IN_BROWSER, 'page', 'main.ts')],
    plugins: [wabacPlugin({})],
    write: false,
  });
  const wombat = readFileSync(join(WOMBAT, 'wombat.js'), 'utf8');
  checkWombatPatches(wombat, Object.keys(page.metafile?.inputs ?? {}));
  const scripts = {
    wombat: `${wombat}\n;${page.outputFiles[0]?.text}`,
    // Its minified names would otherwise replace those of a page's own worker.
    wombatWorkers: `(() => {${readFileSync(join(WOMBAT, 'wombatWorkers.js'), 'utf8')}\n})();`,
  };
  const worker = await build({
    ...options,
    entryPoints: { 'replay-worker': join(IN_BROWSER, 'worker', 'main.ts') },
    plugins: [wabacPlugin(scripts)],
    loader: { '.html': 'text' },
    // wabac's HTML parser is written for Node's streams.
    alias: { 'node:stream': 'stream-browserify' },
    inject: [join(IN_BROWSER, 'worker', 'node-globals.js')],
    define: { global: 'globalThis' },
  });
  return [page, worker];
}
