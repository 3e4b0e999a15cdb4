// Each of these plans one capture or import. `run` finishes what a kill left of it, and `check` looks for all of it.
import assert from 'node:assert/strict';
import { png, printedPage } from '../../harness/files.ts';
import { byRecord, response, zipped } from '../../harness/foreign.ts';
import { links, page, reply, wordsFor } from '../../harness/site.ts';

const UNTIL_IDLE = { untilIdle: true };

/** A small site without scripts, by paths. Its pages lie in folders, link across them and share pictures. */
function siteAt(root, { below, pick, some }) {
  const paths = Array.from(
    { length: 20 },
    (_, at) => `${root}${pick(['', 'a/', 'a/b/', 'c/'])}${wordsFor(at + 1)}.html`,
  );
  const pages = [root, ...some([`${root}a/`, `${root}a/b/`, `${root}c/index.html`], 2), ...paths];
  const routes = { [`${root}report.pdf`]: reply('application/pdf', printedPage('Annual Report', 'All went well.')) };
  for (const [at, path] of pages.entries()) {
    const picture = `${root}pictures/${below(6)}.png`;
    const targets = [...pages.slice(at * 2 + 1, at * 2 + 3), ...some([...pages, `${root}report.pdf`], 2)];
    const text = Array.from({ length: 100 }, () => wordsFor(below(5000))).join(' ');
    const author = below(3) === 0 ? `<meta name="author" content="Group ${below(100)}">` : '';
    routes[picture] = reply('image/png', png(120, 90, below(100)));
    routes[path] = page(
      `<title>On ${wordsFor(below(5000))}</title>${author}<p>${text}<img src="${picture}" alt="">
       ${links(...targets, ...(at === 0 ? [`${root}report.pdf`] : []))}`,
    );
  }
  return routes;
}

async function checkRecords(engine, urls, times) {
  const { hits } = await engine.call('search.find', { limit: 1000, isUnfolded: true });
  const ids = new Map(hits.map(({ url, id }) => [url, id]));
  for (const url of urls) {
    assert(ids.has(url), `${url} has no record.`);
    const { captures, thin } = await engine.call('catalog.record', { id: ids.get(url) });
    assert.equal(thin, undefined, `${url}: ${thin}`);
    if (times) assert.equal(captures.length, times, `${url} is stored ${captures.length} times.`);
  }
}

export async function capture({ chance, site }, engine) {
  const root = `/site${chance.below(3)}/`;
  const routes = siteAt(root, chance);
  const url = site.origin + root;
  Object.assign(site.routes, routes);
  await engine.call('seeds.add', { lines: [url], settings: { delayMs: 0, depth: null } });
  const before = (await engine.call('crawls.list')).length;
  const begun = async (now) => (await now.call('crawls.list')).slice(0, -before || undefined)[0];
  return {
    async run(now) {
      const crawl = await begun(now);
      if (!crawl) await now.call('crawls.start', { seeds: [url] }, UNTIL_IDLE);
      else if (crawl.state !== 'finished') await now.call('crawls.resume', { id: crawl.id }, UNTIL_IDLE);
    },
    async check(now) {
      const { state, seeds, counts } = await begun(now);
      const pages = Object.keys(routes).filter((path) => !path.endsWith('.png')).length;
      assert.deepEqual([state, seeds[0].status, counts.pages], ['finished', 'complete', pages]);
      await checkRecords(
        now,
        Object.keys(routes).map((path) => site.origin + path),
      );
    },
  };
}

function importOf(name, bytes, urls) {
  return {
    async run(engine) {
      const { errors } = await engine.call('imports.run', { uploads: [await engine.upload(name, bytes)] }, UNTIL_IDLE);
      assert.equal(errors, 0);
    },
    async check(engine) {
      await checkRecords(engine, urls, 1);
      const unfinished = (await engine.call('crawls.list')).filter(({ state }) => state !== 'finished');
      assert.deepEqual(unfinished, []);
    },
  };
}

export function importArchive({ chance }) {
  const origin = `http://site${chance.below(1e9)}.example`;
  const all = Object.entries(siteAt('/', chance)).map(([path, answer]) => ({ url: origin + path, ...answer }));
  const warc = byRecord(all.map(({ url, body, headers }) => response(url, body, headers)));
  const urls = all.map(({ url }) => url);
  if (chance.below(2) === 0) return importOf('other.warc.gz', warc, urls);
  return importOf('other.wacz', zipped({ 'archive/data.warc.gz': warc, 'datapackage.json': '{}' }), urls);
}

/** Takes the hand-overs in turn, as each is new to an archive only once. */
export function openHandOver({ handOvers }) {
  const handOver = handOvers.shift();
  handOvers.push(handOver);
  return {
    async run(engine) {
      const upload = await engine.upload('records.stillweb', handOver.bytes);
      const { conflicts, unknown, warnings } = await engine.call('handOver.open', { upload }, UNTIL_IDLE);
      assert.deepEqual({ conflicts, unknown, warnings }, { conflicts: [], unknown: 0, warnings: [] });
    },
    check: (engine) => checkRecords(engine, handOver.urls, 1),
  };
}
