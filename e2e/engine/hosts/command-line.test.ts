import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Archive } from '../../../electron/archive/archive.ts';
import { makeCertificate } from '../../../electron/capture/network/certificate.ts';
import { readRecords } from '../../harness/capture.ts';
import { startCommand, stillweb } from '../../harness/command.ts';
import { scratch } from '../../harness/scratch.ts';
import { anything, freePort, links, page, reply, serve, wordsFor } from '../../harness/site.ts';

const newArchive = () => join(scratch(), 'archive');
const captureInto = (archive, ...rest) => ['capture', '--archive', archive, '--delay', '0', ...rest];

test('a capture that has outlasted its drive’s absence ends as a success', async () => {
  const archive = newArchive();
  const film = ({ hits }) => {
    if (hits === 1) renameSync(archive, `${archive}-unplugged`);
    return reply('video/mp4', Buffer.alloc(3_000_000));
  };
  const site = await serve({ '/': page(links('film')), '/film': film });
  const command = startCommand(captureInto(archive, site.url));
  expect(String(await once(command.stderr, 'data'))).toContain('goes on by itself');
  renameSync(`${archive}-unplugged`, archive);
  expect(await command.exited).toEqual([0, null]);
  expect((await stillweb(['search', 'film', '--archive', archive])).out).toContain(`${site.url}film`);
});

test('a list of seeds is captured, and its bad lines are named', async () => {
  const site = await serve({ '*': anything });
  const list = join(scratch(), 'seeds.txt');
  writeFileSync(list, `\ufeff# ours\r\n${site.url}a\r\n\r\nno address\r\n 127.0.0.1:${site.port}/b \r\n`, 'utf16le');
  const archive = newArchive();
  const { code, out, errors } = await stillweb(captureInto(archive, list, '--json'));
  expect(code).toBe(0);
  expect(JSON.parse(out).counts.pages).toBe(2);
  expect(errors).toEqual([expect.stringContaining('“no address” is not a web address')]);

  const listed = (await stillweb(['list', '--archive', archive, '--json'])).out
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(listed).toContainEqual({
    url: `${site.url}a`,
    timestamp: expect.stringMatching(/^\d{14}$/),
    type: 'response',
    status: 200,
    mime: 'text/plain',
  });
});

function folderWith(name, content) {
  const folder = scratch();
  writeFileSync(join(folder, name), content);
  return folder;
}

test.each([
  ['a malformed address', 1, /not a web address/, async () => captureInto(newArchive(), 'http://')],

  ['a dead host', 1, /does not answer/, async () => captureInto(newArchive(), `127.0.0.1:${await freePort()}`)],
  [
    'a bad certificate',
    1,
    /self-signed.*--insecure/,
    async () => captureInto(newArchive(), (await serve({}, { tls: await makeCertificate() })).url),
  ],
  [
    'an unwritable folder',
    1,
    /Cannot write to/,
    async (url) => captureInto(join(folderWith('file', ''), 'file', 'below'), url),
  ],
  ['a folder of other things', 1, /holds other files/, async (url) => captureInto(folderWith('thesis.doc', ''), url)],
  [
    'a newer format',
    1,
    /newer Stillweb/,
    async (url) => captureInto(folderWith('stillweb.json', '{"format": 3}'), url),
  ],
  ['no archive', 1, /no Stillweb archive/, async () => ['list', '--archive', scratch()]],
  ['a bad option', 2, /whole number/, async (url) => captureInto(newArchive(), url, '--depth', 'deep')],
  ['an unknown command', 2, /unknown command/, async () => ['grab']],
])('%s gets one line and exit code %i', async (_name, exitCode, cause, argsFor) => {
  const { code, errors, out } = await stillweb(await argsFor((await serve({ '*': anything })).url));
  expect({ code, errors, out }).toEqual({ code: exitCode, errors: [expect.stringMatching(cause)], out: '' });
});

test('with no browser it says how to get one, and keeps the seed', async () => {
  const archive = newArchive();
  const site = await serve({});
  const { code, errors } = await stillweb(captureInto(archive, site.url), {
    STILLWEB_BROWSER: join(archive, 'nothing'),
  });
  expect({ code, errors }).toEqual({ code: 1, errors: [expect.stringContaining('no browser is there')] });
  expect(readFileSync(join(archive, 'journal.jsonl'), 'utf8')).toContain(site.url);
});

test('the system’s certificates and the environment’s proxy are honoured', async () => {
  const tls = await makeCertificate();
  const secure = await serve({ '*': anything }, { tls });
  const plain = await serve({});
  const proxy = await serve({ '*': anything });
  const env = { SSL_CERT_FILE: join(folderWith('ours.pem', tls.cert), 'ours.pem'), HTTP_PROXY: proxy.origin };
  const { out } = await stillweb(captureInto(newArchive(), secure.url, plain.url, '--json'), env);
  expect(JSON.parse(out).seeds.map(({ status }) => status)).toEqual(['complete', 'complete']);
  expect(plain.connections()).toBe(0);
});

test('a second writer is refused, a reader is not, and a killed capture resumes whole', async () => {
  const paths = Array.from({ length: 150 }, (_, number) => `/${number}`);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const answer = async ({ path }) => {
    if (site.log.length > 60) await held;
    return page(wordsFor(Number(path.slice(1))));
  };
  const site = await serve({ '/': page(links(...paths)), '*': answer });
  const archive = newArchive();
  const first = startCommand(captureInto(archive, site.url));
  await vi.waitUntil(() => site.log.length > 60, { timeout: 30_000 });

  expect((await stillweb(captureInto(archive, site.url))).errors).toEqual([
    expect.stringContaining(`process ${first.pid}`),
  ]);
  expect((await stillweb(['list', '--archive', archive])).out).toContain(`${site.url}0\n`);
  first.kill('SIGKILL');
  await first.exited;
  release();

  const resumed = JSON.parse((await stillweb(['resume', '--archive', archive, '--json'])).out);
  expect(resumed.seeds[0]).toMatchObject({ status: 'complete', counts: { pages: 151 } });
  const stored = readRecords(archive).filter(({ type, url }) => type === 'response' && /\/\d+$/.test(url));
  expect(stored).toHaveLength(150);

  const before = await stillweb(['list', '--archive', archive]);
  rmSync(join(archive, 'cache'), { recursive: true });
  expect(await stillweb(['list', '--archive', archive])).toEqual(before);
  expect(JSON.parse((await stillweb(['resume', '--archive', archive, '--json'])).out)).toEqual(resumed);
});

test('verify names a damaged or missing file, and changes nothing', async () => {
  const archive = newArchive();
  await stillweb(captureInto(archive, (await serve({ '*': anything })).url));
  expect((await stillweb(['verify', '--archive', archive])).code).toBe(0);

  const [name] = readdirSync(join(archive, 'warcs'));
  const path = join(archive, 'warcs', name);
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 0xff;
  writeFileSync(path, bytes);
  expect(await stillweb(['verify', '--archive', archive])).toMatchObject({
    code: 1,
    errors: [expect.stringContaining(`${name} is damaged at byte`)],
  });
  expect(readFileSync(path)).toEqual(bytes);

  rmSync(path);
  expect(await stillweb(['verify', '--archive', archive])).toMatchObject({
    code: 1,
    errors: [expect.stringContaining(`${name} is missing`)],
  });
});

test('serve tells a script the port that the system chose', async () => {
  const archive = newArchive();
  (await Archive.create(archive)).close();
  const server = startCommand(['serve', '--archive', archive, '--port', '0', '--json']);
  const { addresses } = JSON.parse(String(await once(server.stdout, 'data')));
  expect((await fetch(`${addresses[0]}/oai?verb=Identify`)).status).toBe(200);
  server.kill();
  await server.exited;
});

test.runIf(process.platform === 'linux')(
  'with no display the app prints its address, and admits that token from that origin alone',
  async () => {
    const app = startCommand([], { DISPLAY: '', WAYLAND_DISPLAY: '' });
    const address = new URL(String(await once(app.stdout, 'data')).trim());
    const { socketPort } = await (await fetch(`${address.origin}/config.json`)).json();
    const connect = (token, origin) => new WebSocket(`ws://127.0.0.1:${socketPort}/`, token, { origin });
    const token = address.hash.slice(1);
    await expect(once(connect('0'.repeat(token.length), address.origin), 'open')).rejects.toThrow('403');
    await expect(once(connect(token, 'http://127.0.0.1:1'), 'open')).rejects.toThrow('403');

    const socket = connect(token, address.origin);
    await once(socket, 'message');
    socket.send(JSON.stringify({ id: 1, method: 'archives.open', input: { path: 7 } }));
    expect(JSON.parse(await once(socket, 'message').then(([data]) => data))).toMatchObject({
      id: 1,
      reply: { ok: false },
    });
    app.kill();
    expect(await app.exited).toEqual([0, null]);
  },
);

test('a failed promise that nothing waits for is named, and the capture goes on', async () => {
  const preload = join(scratch(), 'stray.cjs');
  writeFileSync(preload, `process.stdin.once('data', () => Promise.reject(new Error('A stray fault')))`);
  const site = await serve({
    '/': () => child.stdin.end('now') && page(links('next')),
    '/next': page('Next'),
  });
  const child = startCommand(captureInto(newArchive(), site.url, '--json'), {
    NODE_OPTIONS: `--require ${JSON.stringify(preload)}`,
  });
  const [out, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), child.exited]);
  expect(errors).toContain('A stray fault');
  expect([code, JSON.parse(out).counts.pages]).toEqual([0, 2]);
});
