// What the engine does for the one whose laptop it runs on: the log, the key store, notices and open files.
import { existsSync, readdirSync, readFileSync, readlinkSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { dispatcherOf } from '../../../electron/engine/dispatcher.ts';
import { Engine } from '../../../electron/engine/engine.ts';
import { Log } from '../../../electron/profile/log.ts';
import { Profile } from '../../../electron/profile/profile.ts';
import { Secrets } from '../../../electron/profile/secrets.ts';
import { renamePatiently } from '../../../electron/rename.ts';
import { newProfile, testNetwork } from '../../harness/capture.ts';
import { onePageWarc } from '../../harness/one-page-warc.ts';
import { scratch } from '../../harness/scratch.ts';
import { Database } from '../../../electron/archive/cache/database.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function openEngine() {
  const [folder, profile, notified] = [scratch(), newProfile(), []];
  const engine = new Engine({ profile, network: testNetwork(), emit() {}, notify: (text) => notified.push(text) });
  await engine.open(() => Archive.create(folder));
  return { engine, ask: dispatcherOf(engine), folder, profile, notified };
}

test('the log keeps no secret, wherever an error quotes one', () => {
  const places = [
    (secret) => `Cannot fetch https://ada:${secret}@example.test/a`,
    (secret) => `Cannot fetch https://example.test/a?b=1&sig=${secret} just now`,
    (secret) => `at http://127.0.0.1:1/#${secret}`,
    (secret) => `http://example.test/a;jsessionid=${secret}`,
    (secret) => `Authorization: Basic ${secret}`,
    (secret) => `Set-Cookie: a=b; c=${secret}`,
    (secret) => JSON.stringify({ user: 'ada', password: `with spaces ${secret}` }),
    (secret) => `Unexpected token 'x', "x${secret}"... is not valid JSON`,
  ];
  const folder = scratch();
  const log = new Log(folder);
  fc.assert(
    fc.property(fc.constantFrom(...places), fc.stringMatching(/^[!-~]{0,12}$/), (place, middle) => {
      writeFileSync(join(folder, 'stillweb.log'), '');
      log.add('test', new Error('It failed', { cause: new Error(place(`S3C:${middle}:R3T`)) }));
      expect(log.report()).not.toMatch(/S3C:|:R3T/);
    }),
    { seed: 1 },
  );
  log.add('test', `Cannot read ${join(homedir(), 'Documents')}`);
  expect(log.report()).toContain(`Cannot read ${join('~', 'Documents')}`);
});

test('the log stays small, and keeps the latest', () => {
  const log = new Log(scratch());
  for (let number = 0; number < 400; number++) log.add('test', `Fault ${number} ${'and so on '.repeat(2000)}`);
  expect(log.report().length).toBeLessThan(1_050_000);
  expect(log.report()).toContain('Fault 399 ');
});

test('an unexpected failure of a request is logged with its stack', async () => {
  const { engine, ask, profile } = await openEngine();
  vi.spyOn(engine.session.workspace, 'listSeeds').mockImplementation(() => null.length);
  expect(await ask('seeds.list')).toMatchObject({ ok: false });
  expect(profile.log.report()).toMatch(/seeds\.list: TypeError[^]+at .*handlers\.ts/);
  await engine.close();
});

test('the end of a long job is announced, and a quick, stopped or routine one’s is not', async () => {
  const { engine, notified } = await openEngine();
  const { jobs } = engine;
  vi.useFakeTimers({ toFake: ['Date'] });
  const long = async () => void vi.setSystemTime(Date.now() + 60_000);
  await jobs.run('Merging', async () => {});
  await jobs.run('Cataloging', long, 'routine');
  await jobs.run('Comparing', () => long().then(() => void jobs.stop()));
  await jobs.run('Exporting', long);
  await expect(jobs.run('Importing', () => long().then(() => null.length))).rejects.toThrow();
  expect(notified).toEqual(['Exporting has ended.', 'Importing has failed.']);
  await engine.close();
});

test('an opened file is read where it lies, and stays as it is', async () => {
  const { engine, ask } = await openEngine();
  const [warc, log, text] = [join(scratch(), 'a.WARC'), join(scratch(), 'crawl.log'), onePageWarc('Tides')];
  for (const path of [warc, log]) writeFileSync(path, text);
  engine.openedFiles.add([warc, log, join(scratch(), 'gone.stillweb')]);
  const { value: files } = await ask('openedFiles.collect');
  expect((await ask('openedFiles.lend', files[1])).message).toMatch(/crawl\.log is no web archive/);
  expect((await ask('openedFiles.lend', files[2])).message).toMatch(/There is no file at/);
  const { value: upload } = await ask('openedFiles.lend', files[0]);
  expect(await ask('uploads.append', { upload, base64: 'AAAA' })).toMatchObject({ ok: false });
  expect(await ask('imports.run', { uploads: [upload] })).toMatchObject({ value: { pages: 1 } });
  expect(readFileSync(warc, 'utf8')).toBe(text);
  await engine.close();
});

test('a sign-in holds at once, is written encrypted, and follows the key store to a new key', async () => {
  let key = 1;
  const cipher = {
    encrypt: async (text) => Buffer.from(`${key}${text}`).reverse(),
    async decrypt(bytes) {
      const text = bytes.reverse().toString();
      return { text: text.slice(1), isStale: Number(text[0]) < key };
    },
  };
  const [folder, account] = [scratch(), { user: 'ada', password: 'hunter2' }];
  const stored = () => readFileSync(join(folder, 'secrets.json'), 'utf8');
  const first = new Secrets(folder, cipher);
  for (const site of ['http://a.test/', 'http://b.test/']) first.update(site, { account, cookies: [], storage: {} });
  first.update('http://b.test/', null);
  expect([first.get('http://a.test/').account, first.get('http://b.test/')]).toEqual([account, undefined]);
  await first.saved;
  const underOldKey = stored();
  expect(underOldKey).not.toMatch(/hunter2|b\.test/);

  key = 2;
  const second = new Secrets(folder, cipher);
  await second.unlock();
  await second.saved;
  expect(second.get('http://a.test/').account).toEqual(account);
  expect(stored()).not.toBe(underOldKey);

  const refused = new Secrets(folder, { ...cipher, decrypt: () => Promise.reject(new Error('Denied')) });
  await refused.unlock();
  expect(refused.get('http://a.test/')).toBeUndefined();

  const [before, ofCommand, other] = [stored(), new Secrets(folder), { user: 'bo', password: 'other' }];
  ofCommand.update('http://a.test/', { account: other });
  expect([ofCommand.get('http://a.test/').account, stored()]).toEqual([other, before]);
});

test('a change of the profile keeps what another process has changed', () => {
  const window = new Profile(undefined, scratch());
  const operator = { url: '', email: 'archive@example.org' };
  new Profile(undefined, window.folder).update({ operator });
  window.update({ recent: [] });
  expect(new Profile(undefined, window.folder).settings.operator).toEqual(operator);
});

// As by another case on Windows and macOS.
test('an archive is known by another spelling of its path', async () => {
  const { engine, ask, folder } = await openEngine();
  const alias = join(scratch(), 'alias');
  symlinkSync(folder, alias, 'junction');
  expect(await ask('archives.open', { path: alias })).toMatchObject({ value: { path: folder } });
  const to = { folder: join(alias, 'warcs'), name: 'Export' };
  expect((await ask('exports.write', { format: 'wacz', choice: {}, to })).message).toMatch(
    /part of the archive itself/,
  );
  await engine.close();
});

test('on Windows, a rename waits for the program that has the file open', () => {
  const [from, to] = [join(scratch(), 'a'), join(scratch(), 'b')];
  writeFileSync(from, '');
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  renameSync.mockImplementationOnce(() => {
    throw Object.assign(new Error('in use'), { code: 'EPERM' });
  });
  renamePatiently(from, to);
  expect(existsSync(to)).toBe(true);
});

// Windows deletes no file that SQLite has open. Linux does, and can tell which are.
test.runIf(process.platform === 'linux')('no file stays open in a closed archive or a replaced cache', async () => {
  const { engine, folder } = await openEngine();
  const held = () =>
    readdirSync('/proc/self/fd')
      .flatMap((descriptor) => {
        try {
          return readlinkSync(`/proc/self/fd/${descriptor}`);
        } catch {
          return [];
        }
      })
      .filter((path) => path.startsWith(folder));
  const outdating = new Database(join(engine.session.workspace.archive.paths.cache, 'index.sqlite'), 1000);
  outdating.exec('PRAGMA user_version = 0');
  outdating.close();
  await engine.closeArchive();
  expect(held()).toEqual([]);
  await engine.open(() => Archive.write(folder));
  expect(held().filter((path) => path.endsWith('(deleted)'))).toEqual([]);
  await engine.close();
});
