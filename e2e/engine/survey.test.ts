import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Archive } from '../../electron/archive/archive.ts';
import { makeCertificate } from '../../electron/capture/network/certificate.ts';
import { Engine } from '../../electron/engine/engine.ts';
import { surveyHandlers } from '../../electron/engine/handlers/survey-handlers.ts';
import { Profile } from '../../electron/profile/profile.ts';
import { seedRow } from '../../shared/api/seeds.ts';
import { MAX_PAGES_OPENED, MAX_SUGGESTIONS } from '../../shared/api/survey.ts';
import { testNetwork } from '../harness/capture.ts';
import { scratch } from '../harness/scratch.ts';
import { freePort, links, page, redirect, reply, serve } from '../harness/site.ts';

const ROBOTS = reply('text/plain', 'User-agent: *\nDisallow: /closed');
const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

async function openArchive(network = {}) {
  const engine = new Engine({ profile: new Profile(undefined, scratch()), network: testNetwork(network), emit() {} });
  const { path } = await engine.open(() => Archive.create(scratch()));
  onTestFinished(() => engine.close());
  const { workspace } = engine.session;
  workspace.seeds.setDefaults({ delayMs: 0 });
  const call = surveyHandlers(engine);
  const put = (rows) =>
    workspace.changeSeeds(
      [],
      rows.map((row) => seedRow.parse(row.url ? row : { url: row })),
    );
  const start = (rows) => call['survey.start']({ urls: put(rows).map(({ url }) => url) });
  const progress = () => call['survey.progress']({ from: 0 });
  async function survey(rows) {
    await start(rows);
    await until(() => !progress().isRunning);
    return workspace.seeds.list();
  }
  async function suggest(home) {
    await call['suggest.start']({ home });
    await until(() => !call['suggest.progress']().isRunning);
    return call['suggest.progress']();
  }
  return { engine, path, workspace, call, put, start, progress, survey, suggest };
}

describe('a survey', () => {
  test('asks nothing of a site whose permission is refused', async () => {
    const [refused, granted] = [await serve({ '/': page('No') }), await serve({ '/': page('<title>Yes</title>') })];
    const { survey } = await openArchive();
    const rows = await survey([{ url: refused.url, columns: { permission: 'Refused' } }, granted.url]);
    expect(rows.map(({ columns }) => columns.title)).toEqual([undefined, 'Yes']);
    expect(refused.asked()).toEqual([]);
  });

  test('fills the empty cells, keeps the typed ones, and records nothing', async () => {
    const modified = { 'Last-Modified': 'Tue, 04 May 2010 10:00:00 GMT' };
    const site = await serve({
      '/': page(
        '<title>Café</title><meta name="description" content="Us"><input name="q"><input type="password"><embed src="a.swf">',
        modified,
      ),
      '/a/b/index.html': page(
        `<title>Its own</title><meta name="Last-Modified" content="2003-02-01"><meta name="viewport" content="a">${'<script></script>'.repeat(20)}${links('/')}`,
        modified,
      ),
      '/a.pdf': reply('application/pdf', '%PDF', modified),
    });
    const { survey, path, engine } = await openArchive();
    engine.host.profile.update({ operator: { url: 'https://library.example/', email: 'ann@library.example' } });
    const typed = { url: `${site.url}a/b/index.html`, columns: { title: 'Mine', notes: 'Kept' } };
    expect((await survey([site.url, typed, `${site.url}a.pdf`])).map(({ columns }) => columns)).toEqual([
      {
        title: 'Café',
        linkType: 'Home page',
        level: '0',
        yearModified: '2010',
        hasMetaTags: 'Yes',
        problems: 'Log-in, Plug-in, Search form',
      },
      {
        ...typed.columns,
        linkType: 'Web page',
        level: '2',
        yearModified: '2003',
        hasMetaTags: 'No',
        problems: 'Heavy scripts',
      },
      { linkType: 'PDF', level: '1', yearModified: '2010' },
    ]);
    expect(site.log.map(({ headers }) => headers.from)).toEqual(Array(4).fill('ann@library.example'));
    expect(readdirSync(join(path, 'warcs'))).toEqual([]);
  });

  test('says what became of each seed', async () => {
    const site = await serve({
      '/robots.txt': ROBOTS,
      '/moved': page('<meta http-equiv="refresh" content="0; url=/here">'),
      '/here': page('Here'),
      '/sly': redirect('/closed/too'),
      '/loop': redirect('/loop'),
      '/bomb': reply('text/html', gzipSync(Buffer.alloc(50_000_000, 'a')), { 'Content-Encoding': 'gzip' }),
      '/trickle': ({ response }) => {
        const drip = setInterval(() => response.write('a'), 50);
        response.on('close', () => clearInterval(drip));
      },
    });
    const untrusted = await serve({ '*': page('Own') }, { tls: await makeCertificate() });
    const expected = [
      [`${site.url}moved`, true, `Redirected to ${site.url}here`],
      [`${site.url}closed`, false, 'Blocked by robots.txt'],
      [`${site.url}sly`, false, 'Blocked by robots.txt after a redirect'],
      [`${site.url}gone`, false, 'Not Found (404)'],
      [`${site.url}loop`, false, 'again and again'],
      [`${site.url}bomb`, true, 'Reachable'],
      [`${site.url}trickle`, false, 'too long'],
      [`http://127.0.0.1:${await freePort()}/`, false, 'does not answer'],
      [untrusted.url, false, 'self-signed'],
      [{ url: `${untrusted.url}trusted`, settings: { verifyCertificate: false } }, true, 'Reachable'],
    ];
    const rows = await (await openArchive({ stallMs: 2000 })).survey(expected.map(([row]) => row));
    expect(rows.map(({ survey }) => survey)).toMatchObject(
      expected.map(([, isReachable, finding]) => ({ isReachable, finding: expect.stringContaining(finding) })),
    );
    expect(site.asked().join()).not.toContain('closed');
  });

  test.each([
    [5, false],
    [6, true],
  ])('gives up on robots.txt where a capture does: after %i redirects', async (count, isReachable) => {
    const steps = Array.from({ length: count }, (_, at) => [at ? `/${at}` : '/robots.txt', redirect(`/${at + 1}`)]);
    const site = await serve({ ...Object.fromEntries(steps), [`/${count}`]: ROBOTS, '/closed': page('Here') });
    const [row] = await (await openArchive()).survey([`${site.url}closed`]);
    expect(row.survey).toMatchObject({ isReachable });
  });

  test('does not follow a public seed to a private address', async () => {
    const inside = await serve({ '*': page('Inside') });
    const outside = await serve({ '/': redirect(inside.url) }, { host: '127.0.0.2' });
    const { survey } = await openArchive({ isPublic: (address) => address === '127.0.0.2' });
    expect((await survey([outside.url]))[0].survey.finding).toContain('private network');
    expect(inside.connections()).toBe(0);
  });

  test('keeps its pace on a host while another hangs, and stops', async () => {
    const hanging = await serve({ '*': () => undefined });
    const site = await serve({ '*': page('Here') });
    const { start, progress, call, workspace } = await openArchive();
    workspace.seeds.setDefaults({ delayMs: 200 });
    await start([hanging.url, `${hanging.url}next`, `${site.url}a`, `${site.url}b`]);
    await until(() => progress().done === 2);
    expect(site.log[2].at - site.log[1].at).toBeGreaterThanOrEqual(195);
    await call['survey.stop']();
    expect(progress()).toMatchObject({ isRunning: false, done: 2, total: 4, error: null });
    expect(hanging.asked()).toEqual(['/robots.txt', '/']);
    expect(workspace.seeds.find(hanging.url).survey).toBeNull();
  });

  test('yields to what is typed or removed meanwhile, and ends with its archive', async () => {
    const { start, progress, put, workspace, engine } = await openArchive();
    const site = await serve({
      '/': () => {
        put([{ url: site.url, columns: { title: 'Typed' } }]);
        workspace.changeSeeds([`${site.url}removed`], []);
        return page('<title>Found</title>');
      },
      '/hangs': () => undefined,
    });
    await start([site.url, `${site.url}removed`, `${site.url}hangs`]);
    await until(() => progress().done === 2);
    expect(workspace.seeds.list().map(({ columns }) => columns.title)).toEqual(['Typed', undefined]);
    await engine.closeArchive();
    await vi.waitUntil(() => !progress().isRunning, 5000);
  });
});

describe('suggested seeds', () => {
  test('are the pages two levels down, without harmful, closed, dead or foreign ones', async () => {
    const foreign = await serve({});
    const site = await serve({
      '/robots.txt': ROBOTS,
      '/': page(
        `${links('/a', '/a#top', '/index.html', '/closed', '/gone', '/logout', '/bye', '/a.pdf', '/twin', foreign.url)}<a href="/bye">Sign out</a><iframe src="/menu"></iframe>`,
      ),
      '/menu': page('<a href="/b">Framed</a>'),
      '/a': page(`<title>First</title>${links('/b', '/a/deep')}`),
      '/b': page('No title'),
      '/twin': redirect('/a'),
      '/a/deep': page(`<title>Second</title>${links('/too-deep')}`),
    });
    expect((await (await openArchive()).suggest(site.url)).pages).toMatchObject([
      { url: `${site.url}a`, title: 'First', level: 1 },
      { url: `${site.url}b`, title: 'Framed', level: 1 },
      { url: `${site.url}a/deep`, title: 'Second', level: 2 },
    ]);
    expect(site.asked().join()).not.toMatch(/closed|logout|bye|pdf|too-deep/);
    expect(foreign.connections()).toBe(0);
  });

  test('end at the stated limits on an endless site', async () => {
    const more = ({ path }) => page(links(...Array.from({ length: 60 }, (_, at) => `${path}${at}/`)));
    const site = await serve({ '*': more });
    const { pages, isCut } = await (await openArchive()).suggest(site.url);
    expect([pages.length, isCut]).toEqual([MAX_SUGGESTIONS, true]);
    expect(site.log).toHaveLength(MAX_PAGES_OPENED + 2);
  });

  test('are listed unopened where robots.txt asks for a very long delay', async () => {
    const robots = reply('text/plain', 'User-agent: *\nCrawl-delay: 3600');
    const site = await serve({ '/robots.txt': robots, '/': page('<a href="/a">Reports</a>') });
    expect(await (await openArchive()).suggest(site.url)).toMatchObject({ pages: [{ title: 'Reports' }], isCut: true });
    expect(site.asked()).toEqual(['/robots.txt', '/']);
  });

  test('say why a home page cannot be read', async () => {
    const site = await serve({ '/robots.txt': ROBOTS });
    const { suggest } = await openArchive();
    expect((await suggest(`${site.url}closed`)).error).toContain('Blocked by robots.txt');
    expect((await suggest(site.url)).error).toContain('404');
    await expect(suggest('no address')).rejects.toThrow('not a web address');
  });
});
