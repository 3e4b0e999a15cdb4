// Builds dist/. Everything but playwright-core and SQLite is bundled, so an installed Stillweb needs only those.
import { chmodSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { build as buildRenderer } from 'vite';
import { BUILD_STAMP, ROOT, sourceFingerprint } from './checkout.js';
import { thirdPartyLicences } from './licences.js';
import { UNBUNDLED } from './packaging.js';
import { buildSite } from './site-build.js';
import { buildViewer } from './viewer-build.js';

const dist = join(ROOT, 'dist');
/** @type {import('esbuild').BuildOptions} */
const common = { absWorkingDir: ROOT, outdir: dist, bundle: true, metafile: true, logLevel: 'warning' };
/** The engine loads these files when it first needs them. */
const COPIED = {
  'pdfium.wasm': '@hyzyla/pdfium/pdfium.wasm',
  'stemmers.cjs': 'snowball-stemmers',
  'tesseract.cjs': 'tesseract.js-core/tesseract-core-simd-lstm.js',
  'tesseract.wasm': 'tesseract.js-core/tesseract-core-simd-lstm.wasm',
  'eng.traineddata.gz': '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz',
};
const PREBUILT = ['@webrecorder/wombat', 'snowball-stemmers', 'tesseract.js-core', '@tesseract.js-data/eng'];

/**
 * zod's messages in other languages are never used, and every command would have to parse them at its start.
 * @type {import('esbuild').Plugin}
 */
const withoutZodLocales = {
  name: 'without-zod-locales',
  setup(bundler) {
    const filter = /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/;
    bundler.onLoad({ filter }, () => ({ contents: "export { default as en } from './en.js';" }));
  },
};

rmSync(dist, { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...common,
    entryPoints: {
      cli: 'electron/hosts/cli/main.ts',
      desktop: 'electron/hosts/desktop/entry.ts',
      'engine-worker': 'electron/hosts/engine-thread/worker.ts',
      'document-worker': 'electron/documents/worker.ts',
      'ocr-worker': 'electron/documents/ocr/worker.ts',
      'extract-worker': 'electron/crawl/extract/worker.ts',
      'find-browser': 'electron/capture/browser/find-browser.ts',
    },
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    splitting: true,
    plugins: [withoutZodLocales],
    chunkNames: 'engine/[name]-[hash]',
    external: ['electron', ...UNBUNDLED],
    // Bundled CommonJS packages require Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  build({
    ...common,
    entryPoints: { preload: 'electron/hosts/desktop/preload.ts' },
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    external: ['electron'],
  }),
  build({
    ...common,
    entryPoints: {
      'page-agent': 'electron/capture/in-page/agent.ts',
      'replay-frame': 'electron/replay/in-browser/frame.ts',
    },
    format: 'iife',
    minify: true,
  }),
  buildViewer(common),
  buildSite({ ...common, plugins: [withoutZodLocales] }),
  buildRenderer({
    root: join(ROOT, 'renderer'),
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir: join(dist, 'renderer'),
      emptyOutDir: true,
      target: 'esnext',
      chunkSizeWarningLimit: 1500,
      assetsInlineLimit: 0,
      rolldownOptions: {
        // React libraries carry directives for server rendering, which Stillweb does not use.
        onLog: (level, log, report) => void (log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log)),
        input: ['index.html', 'record.html', 'bar.html'].map((page) => join(ROOT, 'renderer', page)),
      },
    },
  }),
]);
for (const [name, source] of Object.entries(COPIED))
  copyFileSync(createRequire(import.meta.url).resolve(source), join(dist, name));
const bundled = results.flat().flatMap((result) => {
  if ('output' in result) return result.output.flatMap((chunk) => ('moduleIds' in chunk ? chunk.moduleIds : []));
  return 'metafile' in result ? Object.keys(result.metafile?.inputs ?? {}) : [];
});
writeFileSync(join(dist, 'renderer', 'licences.txt'), thirdPartyLicences(bundled, [...UNBUNDLED, ...PREBUILT]));
chmodSync(join(dist, 'cli.js'), 0o755);
writeFileSync(BUILD_STAMP, sourceFingerprint());
