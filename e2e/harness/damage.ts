// Makes archives with the command, and damages them as disks and people do.
import { closeSync, openSync, readdirSync, rmSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { stillweb } from './command.ts';
import { scratch } from './scratch.ts';
import { startServing } from './serving.ts';
import { links, page, serve, wordsFor } from './site.ts';

/** Serves a home page that links to `count` pages, all of which hold the word "ledger". */
export function siteOfPages(count, filler = (_number) => '') {
  const paths = Array.from({ length: count }, (_, number) => `/p${wordsFor(number + 1)}`);
  const pageAt = (path, number) => [path, page(`<title>${path}</title>ledger ${wordsFor(number)} ${filler(number)}`)];
  const home = page(`<title>Home</title>ledger ${links(...paths)}`);
  return serve({ '/': home, ...Object.fromEntries(paths.map(pageAt)) }).then((site) => ({ ...site, paths }));
}

/** Returns a new archive's folder, with ways to run commands on it. */
export function newArchive(folder = join(scratch(), 'archive'), env = {}) {
  const run = (...args) => stillweb([...args, '--archive', folder], env);
  const json = async (...args) => JSON.parse((await run(...args, '--json')).out);
  return {
    folder,
    run,
    json,
    capture: (...args) => json('capture', ...args, '--delay', '0'),
    exportAs: (format, ...args) => run('export', '--format', format, '--out', join(scratch(), 'out'), ...args),
    hits: async (word) => (await json('search', word)).total,
    warcs: () => readdirSync(join(folder, 'warcs')).map((name) => join(folder, 'warcs', name)),
    deleteCache: () => rmSync(join(folder, 'cache'), { recursive: true }),
    async serve() {
      const server = await startServing(folder);
      onTestFinished(() => void server.kill());
      const replay = (url, timestamp = '2099') => fetch(`${server.base}/replay/${timestamp}id_/${url}`);
      return Object.assign(server, { replay, text: async (...args) => (await replay(...args)).text() });
    },
  };
}

/** Writes over a file, from a share of its size on. */
export function overwrite(path, share, bytes) {
  const descriptor = openSync(path, 'r+');
  writeSync(descriptor, bytes, 0, bytes.length, Math.floor(statSync(path).size * share));
  closeSync(descriptor);
}

/** Returns the environment of a command whose clock is off by some years. */
export function clockOffBy(years) {
  const code = `const Real = Date, now = () => Real.now() + ${years} * 365 * 86400000;
    globalThis.Date = class extends Real {
      constructor(...given) { super(...(given.length ? given : [now()])); }
      static now = now;
    };`;
  return { NODE_OPTIONS: `--import=data:text/javascript;base64,${btoa(code)}` };
}
