import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dispatcherOf } from '../../../electron/engine/dispatcher.ts';
import { Engine } from '../../../electron/engine/engine.ts';
import { exportTo } from '../../../electron/engine/operations/export.ts';
import { newProfile, testNetwork } from '../../harness/capture.ts';
import { startCommand, stillweb } from '../../harness/command.ts';
import { scratch } from '../../harness/scratch.ts';
import { anything, serve } from '../../harness/site.ts';

async function archiveOfTwoSeeds() {
  const site = await serve({ '*': anything });
  const archive = join(scratch(), 'archive');
  const run = (...args) => stillweb([...args, '--archive', archive]);
  const [kept, other] = [`${site.url}kept/`, `${site.url}other/`];
  const { out } = await run('capture', kept, other, '--delay', '0', '--json');
  return { archive, run, kept, other, crawl: JSON.parse(out).id };
}

function damageJournal(archive) {
  const path = join(archive, 'journal.jsonl');
  writeFileSync(path, readFileSync(path, 'utf8').replace('/other/', '/ather/'));
  rmSync(join(archive, 'cache'), { recursive: true });
}

function newEngine() {
  const engine = new Engine({ profile: newProfile(), network: testNetwork(), emit() {} });
  onTestFinished(() => engine.close());
  return engine;
}

test('list marks what is withdrawn, also as the first command after the cache was deleted', async () => {
  const { archive, run, kept, other } = await archiveOfTwoSeeds();
  await run('review', '--seed', other, '--verdict', 'rejected', '--name', 'Ada');
  for (const hasCache of [true, false]) {
    if (!hasCache) rmSync(join(archive, 'cache'), { recursive: true });
    const lines = (await run('list', '--json')).out.trim().split('\n');
    const marks = Object.fromEntries(lines.map((line) => JSON.parse(line)).map((row) => [row.url, row.withdrawn]));
    expect(marks).toMatchObject({ [kept]: undefined, [other]: true });
  }
  expect((await run('list')).out).toContain(`${other} (withdrawn)\n`);
});

test('commands name a damaged journal, and let nothing leave until the loss is accepted', async () => {
  const { archive, run } = await archiveOfTwoSeeds();
  damageJournal(archive);
  const remedy = expect.stringContaining('--accept-loss');
  const folder = scratch();
  const saveReport = () => run('report', '--out', join(folder, 'report.csv'));

  expect(await run('search', 'kept')).toMatchObject({ code: 0, errors: [remedy] });
  expect(await saveReport()).toMatchObject({ code: 1, errors: [remedy] });
  expect(readdirSync(folder)).toEqual([]);
  const server = startCommand(['serve', '--port', '0', '--archive', archive]);
  let printed = '';
  server.stderr.on('data', (chunk) => (printed += chunk));
  await expect.poll(() => printed, { timeout: 30_000 }).toEqual(remedy);
  server.kill();
  await server.exited;

  expect((await run('verify')).code).toBe(1);
  const accepted = expect.stringMatching(/^Accepted as lost: Line \d+ of .*journal\.jsonl is damaged\./);
  expect(await run('verify', '--accept-loss')).toMatchObject({ code: 0, out: accepted });
  expect(JSON.parse((await run('verify', '--accept-loss', '--json')).out).accepted).toEqual([]);
  expect(await saveReport()).toMatchObject({ code: 0, errors: [] });
});

test('the window is refused a report and a changes file until the loss is accepted', async () => {
  const { archive, crawl } = await archiveOfTwoSeeds();
  damageJournal(archive);
  const engine = newEngine();
  await engine.openFolder(archive);
  const call = dispatcherOf(engine);
  const to = { folder: scratch(), name: 'out' };
  const saveReport = () => call('reports.save', { id: crawl, format: 'csv', to, include: [] });

  const { value: losses } = await call('fixity.losses');
  expect(losses.faults).toEqual([expect.stringContaining('is damaged')]);
  expect(await saveReport()).toEqual({ ok: false, message: losses.problem });
  expect(await call('handOver.saveChanges', to)).toEqual({ ok: false, message: losses.problem });
  expect((await call('fixity.acceptLosses')).value).toEqual(losses.faults);
  expect((await call('fixity.losses')).value).toEqual({ problem: null, faults: [] });
  expect(await saveReport()).toMatchObject({ ok: true });
});

test('a reader’s export that is stopped leaves no file, and no job starts after it', async () => {
  const { archive } = await archiveOfTwoSeeds();
  const engine = newEngine();
  await engine.openReadOnly(archive);
  const folder = scratch();
  const format = {
    extension: '.txt',
    async write(_selection, draft, { signal }) {
      writeFileSync(draft, 'half');
      await once(signal, 'abort');
    },
  };
  const exported = exportTo(engine, join(folder, 'out.txt'), format, () => ({}));
  const refusal = expect(exported).rejects.toThrow('Exporting out.txt was stopped.');
  await vi.waitUntil(() => readdirSync(folder).length > 0, { timeout: 30_000 });
  await engine.stopWork();
  await refusal;
  expect(readdirSync(folder)).toEqual([]);
  await expect(engine.jobs.run('Cataloging', async () => {})).rejects.toThrow('was stopped');
});
