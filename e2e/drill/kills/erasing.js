// Plans one erasure from two captures of two new seeds. A kill must leave all of it undone, or all of it done.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { links, page, wordsFor } from '../../harness/site.ts';
import { filesWith } from '../../harness/traces.ts';
import { totals } from './desk.js';

const UNTIL_IDLE = { untilIdle: true };

export async function erase({ chance, site, path }, engine) {
  const mark = `mark${wordsFor(chance.below(1e9))}`;
  const root = `/erased${chance.below(1e9)}/`;
  const [seed, neighbour] = ['a/', 'b/'].map((folder) => site.origin + root + folder);
  const put = (at, html) => (site.routes[root + at] = page(html));
  put('a/', `<title>Home</title>${links('in/', 'in/one')}`);
  put('a/in/', '<title>Folder</title>');
  put('a/in/one', `<title>${mark}</title>`);
  put('b/', '<title>Neighbour</title>');
  const seeds = [seed, neighbour];
  await engine.call('seeds.add', { lines: seeds, settings: { delayMs: 0 } });
  const first = await engine.call('crawls.start', { seeds }, UNTIL_IDLE);

  const variety = chance.pick(['seed', 'capture', 'address', 'folder']);
  if (variety === 'capture') put('a/in/one', '<title>Changed</title>');
  await engine.call('crawls.start', { seeds }, UNTIL_IDLE);
  const [target, versionsLeft] = {
    seed: [{ seed }, [0, 0, 0, 2]],
    capture: [{ seed, crawl: first.id }, [1, 1, 1, 2]],
    address: [{ url: `${seed}in/one`, isPrefix: false }, [2, 2, 0, 2]],
    folder: [{ url: `${seed}in/`, isPrefix: true }, [2, 0, 0, 2]],
  }[variety];
  const before = (await engine.call('takedowns.list')).length;

  /** Returns whether the erasure is done, and throws unless the archive is wholly as that says. */
  async function checkState(now) {
    const isDone = (await now.call('takedowns.list')).length > before;
    const { hits } = await now.call('search.find', { limit: 1000, isUnfolded: true });
    const versions = [];
    for (const url of [seed, `${seed}in/`, `${seed}in/one`, neighbour]) {
      const id = hits.find((hit) => hit.url === url)?.id;
      const record = id && (await now.call('catalog.record', { id }));
      assert.equal(record?.thin, undefined, `${url}: ${record?.thin}`);
      versions.push(record?.captures.length ?? 0);
    }
    assert.deepEqual(versions, isDone ? versionsLeft : [2, 2, 2, 2]);
    assert.equal(filesWith(path, mark).length === 0, isDone, `${mark} is in: ${filesWith(path, mark).join()}`);
    assert(!existsSync(join(path, 'erasing')), 'The successors are still waiting.');
    return isDone;
  }

  let state = 'planned';
  return {
    variety,
    afterKill: () => (state = existsSync(join(path, 'erasing')) ? 'halfway' : 'killed'),
    async run(now) {
      const isDone = state !== 'planned' && (await checkState(now));
      if (state === 'halfway') totals[isDone ? 'finishedErasures' : 'droppedErasures']++;
      if (!isDone) await now.call('erasure.run', { target, reason: 'A drill' });
    },
    async check(now) {
      assert(await checkState(now), 'The erasure is not listed.');
      assert.deepEqual((await now.call('fixity.check')).damaged, []);
    },
  };
}
