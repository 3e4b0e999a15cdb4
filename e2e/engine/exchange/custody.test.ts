import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Serving } from '../../../electron/engine/serving.ts';
import { backUp as backUpArchive, listBackups } from '../../../electron/exchange/backup/backup.ts';
import { exportsHolding } from '../../../electron/exchange/export-log/export-log.ts';
import { servingSettings } from '../../../shared/api/serving.ts';
import { stillweb } from '../../harness/command.ts';
import { openArchive } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { links, page, serve } from '../../harness/site.ts';

async function withTwoSeeds() {
  const site = await serve({ '/a/': page(links('more')), '/a/more': page('moreword'), '/b/': page('bword') });
  const folder = join(scratch(), 'archive');
  const run = (...args) => stillweb([...args, '--archive', folder]);
  const json = async (...args) => {
    const { out } = await run(...args, '--json');
    return out
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  };
  const seeds = [`${site.url}a/`, `${site.url}b/`];
  await run('capture', ...seeds, '--depth', 0, '--delay', 0);
  return { folder, seeds, run, json };
}

test('exports are noted, and a deposit takes only what no deposit holds as it is now', async () => {
  const { folder, seeds, run, json } = await withTwoSeeds();
  const waiting = async () => (await json('exports', '--undeposited')).map(({ seed }) => seed);
  const [wacz, bag] = [join(scratch(), 'b.wacz'), join(scratch(), 'bag')];
  await run('export', '--format', 'mods', '--out', join(scratch(), 'records.xml'));
  await run('export', '--format', 'wacz', '--seed', seeds[1], '--out', wacz);
  expect(await waiting()).toEqual(seeds);
  await run('review', '--verdict', 'accepted', '--name', 'A reviewer', '--seed', seeds[0]);
  await run('export', '--format', 'bagit', '--undeposited', '--identifier', 'ark:/1/a', '--out', bag);
  const logged = await json('exports');
  expect(logged).toMatchObject([
    {
      path: bag,
      identifier: 'ark:/1/a',
      checksum: { sha256: hash('sha256', readFileSync(join(bag, 'tagmanifest-sha256.txt'))) },
    },
    { path: wacz, identifier: '', checksum: { file: 'b.wacz', sha256: hash('sha256', readFileSync(wacz)) } },
  ]);
  expect(await waiting()).toEqual([seeds[1]]);
  const again = await run('export', '--format', 'bagit', '--undeposited', '--out', join(scratch(), 'bag'));
  expect(again).toMatchObject({ code: 1, errors: [expect.stringContaining('deposited already')] });

  expect(await run('exports', '--export', 'other')).toMatchObject({
    code: 1,
    errors: [expect.stringContaining('no export')],
  });
  await run('exports', '--export', logged[1].id, '--identifier', 'hdl:2/b');
  expect(await waiting()).toEqual([]);
  await run('deeper', '--seed', seeds[0]);
  rmSync(join(folder, 'cache'), { recursive: true });
  expect(await waiting()).toEqual([seeds[0]]);

  const { archive, close } = await openArchive(folder);
  const holding = async (url) =>
    (await exportsHolding(archive, archive.captures.at(url))).map(({ identifier }) => identifier);
  expect([await holding(seeds[0]), await holding(seeds[1]), await holding(`${seeds[0]}more`)]).toEqual([
    ['ark:/1/a'],
    ['hdl:2/b'],
    [],
  ]);
  await close();
});

test('a backup copies what is new, opens as an archive, and never takes damage over a sound copy', async () => {
  const { folder, seeds, run, json } = await withTwoSeeds();
  const disk = scratch();
  writeFileSync(join(disk, 'holiday.jpg'), 'other things');
  const backup = join(disk, 'archive backup');
  const backUp = async () => (await json('backup', '--to', disk))[0];
  expect(await backUp()).toMatchObject({ path: backup, unchanged: 0, faults: [] });
  expect(await backUp()).toMatchObject({ copied: 0, faults: [] });
  await run('deeper', '--seed', seeds[0]);
  expect((await backUp()).unchanged).toBeGreaterThan(0);
  expect((await stillweb(['list', '--archive', backup])).out).toBe((await run('list')).out);
  expect((await stillweb(['verify', '--archive', backup])).code).toBe(0);

  const [first, second] = readdirSync(join(folder, 'warcs'))
    .sort()
    .map((name) => join('warcs', name));
  const sound = readFileSync(join(folder, first));
  writeFileSync(join(backup, first), Buffer.from(sound).fill(0, 400, 410));
  expect(await backUp()).toMatchObject({ copied: 1, faults: [expect.stringContaining('is made anew')] });
  writeFileSync(join(folder, first), Buffer.from(sound).fill(0, 400, 410));
  rmSync(join(folder, second));
  expect((await backUp()).faults).toEqual([
    expect.stringContaining('is damaged in the archive'),
    expect.stringContaining('Only the backup has'),
  ]);
  expect(readFileSync(join(backup, first))).toEqual(sound);
  expect(existsSync(join(backup, second))).toBe(true);
});

test('a backup is refused where it would overwrite other work', async () => {
  const [own, other] = [await withTwoSeeds(), await withTwoSeeds()];
  const backup = join(scratch(), 'backup');
  const refusal = async (from, to) => (await from.run('backup', '--to', to)).errors.join();
  expect(await refusal(own, backup)).toBe('');
  expect(await refusal(other, backup)).toContain('other than a backup of this archive');
  expect(await refusal(own, other.folder)).toContain('other than a backup of this archive');
  expect(await refusal(own, join(own.folder, 'inside'))).toContain('part of the archive itself');
  await stillweb(['review', '--verdict', 'accepted', '--name', 'A colleague', '--archive', backup]);
  expect(await refusal(own, backup)).toContain('has work in it that this archive lacks');
  rmSync(backup, { recursive: true });
  expect(await refusal(own, backup)).toContain('Check that its drive is plugged in');
});

test('the public address moves with the archive', async () => {
  const { folder } = await withTwoSeeds();
  const opened = await openArchive(folder);
  const serving = new Serving(opened.workspace, () => undefined);
  await serving.start(servingSettings.parse({ port: 0, publicUrl: 'https://archive.example.org' }));
  await serving.stop();
  await opened.close();
  const [moved, out] = [join(scratch(), 'moved'), join(scratch(), 'marc.xml')];
  renameSync(folder, moved);
  await stillweb(['export', '--format', 'marcxml', '--out', out, '--archive', moved]);
  expect(readFileSync(out, 'utf8')).toContain('https://archive.example.org/replay/');
});

test('a backup that fails at its last files is not listed as sound', async () => {
  const { run, folder } = await withTwoSeeds();
  const backup = join(scratch(), 'backup');
  await run('backup', '--to', backup);
  const stop = new AbortController();
  const { archive, close } = await openArchive(folder);
  const size = statSync(join(folder, 'journal.jsonl')).size;
  const report = () => statSync(join(folder, 'journal.jsonl')).size > size && stop.abort();
  await expect(backUpArchive(archive, backup, { signal: stop.signal, report })).rejects.toThrow();
  expect(listBackups(archive)[0].faults).toEqual([expect.stringContaining('Back up again')]);
  await close();
});
