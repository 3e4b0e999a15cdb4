import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'jpeg-js';
import { expect, test, vi } from 'vitest';
import { installedBrowser } from '../../../electron/capture/browser/installed-browser.ts';
import { makeCertificate } from '../../../electron/capture/network/certificate.ts';
import { ContactSheet } from '../../../electron/quality/review/contact-sheet.ts';
import { pagedDocumentAt } from '../../../electron/quality/documents.ts';
import { qualityOfSeeds } from '../../../electron/quality/review/seed-quality.ts';
import { signOffSeeds } from '../../../electron/quality/review/sign-off.ts';
import { capture, testNetwork } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { cutOff, picture, prose } from '../../harness/faulty-site.ts';
import { leakTrap } from '../../harness/leaks.ts';
import { files, paper } from '../../harness/papers.ts';
import { withRepairs } from '../../harness/repairs.ts';
import { scratch } from '../../harness/scratch.ts';
import { anything, freePort, links, page, reply, scripted, serve, wordsFor } from '../../harness/site.ts';

function warcOf(date, answers) {
  const records = Object.entries(answers).map(([url, { headers, body }], at) => {
    const block = `HTTP/1.1 200 OK\r\nContent-Type: ${headers['Content-Type']}\r\n\r\n${body}`;
    const fields = [
      'WARC-Type: response',
      `WARC-Target-URI: ${url}`,
      `WARC-Date: ${date}`,
      `WARC-Record-ID: <urn:x:${at}>`,
      'Content-Type: application/http; msgtype=response',
      `Content-Length: ${Buffer.byteLength(block)}`,
    ];
    return `WARC/1.0\r\n${fields.join('\r\n')}\r\n\r\n${block}\r\n\r\n`;
  });
  const path = join(scratch(), 'old.warc');
  writeFileSync(path, records.join(''));
  return path;
}

test('a sound capture over HTTPS raises no alarm, and a page in place of a picture does', async () => {
  const routes = {
    '/': scripted(
      `<p>${prose(1)}</p><img src="mislabelled"><img src="gone.png"><img src="/pixel.gif?x=1">`,
      `show(new Date().toString());
      get('news?_=' + Date.now()).then(show);
      get('/seen', { method: 'POST', body: crypto.randomUUID() });
      get('/me');
      const name = 'jsonp' + Math.floor(1e9 + Math.random() * 1e9);
      self[name] = show;
      document.body.append(Object.assign(document.createElement('script'), { src: 'quote?callback=' + name }));`,
    ),
    '/news': reply('text/plain', prose(2)),
    '/quote': ({ url }) => reply('text/javascript', `${url.searchParams.get('callback')}('${prose(3)}')`),
    '/seen': reply('application/json', '{}'),
    '/me': reply('application/json', '{}', {}, 401),
    '/mislabelled': reply('text/html', encode({ data: Buffer.alloc(256), width: 8, height: 8 }).data),
    '/gone.png': page('<h1>Welcome</h1>'),
  };
  const site = await serve(routes, { tls: await makeCertificate() });
  const { folder } = await capture(site.url, { verifyCertificate: false });
  site.close();
  await withRepairs(folder, async ({ repairs }) => {
    await repairs.check();
    const { all, checks } = await repairs.findings();
    expect(all.map(({ cause, items }) => [cause, items(0, 9).map(({ url }) => url)])).toEqual([
      ['broken', [`${site.url}gone.png`]],
    ]);
    expect([...checks.values()]).toMatchObject([{ text: 0, picture: expect.any(Number) }]);
  });
});

test('a patch follows what a mended script needs, within robots.txt, the rules and what is harmless', async () => {
  const site = await serve({
    '/robots.txt': reply('text/plain', 'User-agent: *\nDisallow: /closed'),
    '/': page('<script src="app.js"></script><img src="closed/a.svg"><img src="big.svg">'),
    '/app.js': (request) =>
      request.hits === 1 ? cutOff(request) : reply('text/javascript', `fetch('da' + 'ta'); fetch('log' + 'out')`),
    '/big.svg': picture('red'),
    '*': anything,
  });
  const rules = [{ type: 'regex', accept: false, value: 'big' }];
  const { folder } = await capture(site.url, { retries: 0, rules, robots: 'obey' });
  await withRepairs(folder, async ({ repairs, titles, workspace }) => {
    await repairs.check();
    const before = site.log.length;
    expect(await repairs.patch()).toBe('Patched 2 addresses.');
    expect(site.asked().slice(before)).toEqual(['/robots.txt', '/app.js', '/robots.txt', '/data']);
    expect((await titles()).sort()).toEqual(['1 file is blocked by robots.txt', '1 file is out of scope by a rule']);

    for (const { id, actions } of (await repairs.findings()).all) await repairs.apply(id, actions[0]);
    expect(await titles()).toEqual(['1 file is blocked by robots.txt']);
    expect(site.asked()).not.toContain('/closed/a.svg');
    const [{ id, seeds }] = workspace.summaries();
    expect(seeds[0].status).toBe('complete');
    expect(workspace.record(id).seeds[0].settings.rules).toEqual(rules);
  });
});

test('a host that shuts the capture out is one finding, and a page that is gone since is not called patched', async () => {
  let isShut = true;
  const paths = Array.from({ length: 8 }, (_, at) => `page-${'abcdefgh'[at]}`);
  const answer = ({ path }) => (path === '/page-h' ? page('Gone', {}, 404) : page(prose(path.charCodeAt(6))));
  const site = await serve({
    '/': page(links(...paths)),
    '*': (request) => (isShut ? page('<title>Just a moment...</title>') : answer(request)),
  });
  const { folder } = await capture(site.url, { parallelPages: 1 });
  isShut = false;
  await withRepairs(folder, async ({ repairs, titles }) => {
    expect(await titles()).toEqual(['8 pages were blocked']);
    expect(await repairs.patch()).toBe('Patched 7 of 8 addresses.');
    expect((await titles()).join()).not.toContain('blocked');
  });
});

test('a capture that was stopped stays so when it is patched', async () => {
  const site = await serve({
    '/': page(`<img src="a.svg">${links('never')}`),
    '/a.svg': (request) => (request.hits === 1 ? cutOff(request) : picture('red')),
    '/never': () => {},
  });
  const meanwhile = async (crawl) => {
    await vi.waitFor(() => expect(crawl.summary().counts.failed).toBe(1), 60_000);
    await crawl.stop();
  };
  const { folder } = await capture(site.url, { retries: 0, meanwhile });
  await withRepairs(folder, async ({ repairs, titles, workspace }) => {
    expect(await repairs.patch()).toBe('Patched 1 address.');
    expect(await titles()).toEqual(['The capture ended with 1 address still to fetch']);
    expect(workspace.summaries()).toMatchObject([
      { kind: 'patch', seeds: [{ status: 'complete' }] },
      { state: 'stopped' },
    ]);
  });
});

test('an imported capture is checked offline by its own clock, and patched only where the user allows', async () => {
  const [site, trap] = [await serve({ '/logo.svg': picture('red') }), await leakTrap()];
  const folder = scratch();
  const warc = warcOf('2009-06-01T12:00:00Z', {
    [site.url]: scripted('<img src="logo.svg">', `get(new Date().getFullYear() + '.txt')`),
    [`${site.url}2009.txt`]: reply('text/plain', prose(1)),
    [`${site.url}leaky`]: scripted('', trap.script),
  });
  expect((await stillweb(['import', warc, '--archive', folder])).code).toBe(0);
  await withRepairs(folder, async ({ repairs, workspace }) => {
    const lacking = async () => {
      const gaps = (await repairs.findings()).all.flatMap((finding) => finding.gaps);
      return gaps.filter(({ url }) => url !== trap.url);
    };
    await repairs.check();
    const gaps = await lacking();
    expect(gaps).toMatchObject([{ url: `${site.url}logo.svg`, cause: 'neverAsked' }]);
    expect(trap.hits() + site.connections()).toBe(0);

    await repairs.patch(gaps);
    expect(await lacking()).toMatchObject([{ state: 'private' }]);
    expect(site.connections()).toBe(0);

    workspace.addSeeds([site.url], {});
    const { all } = await repairs.findings();
    await repairs.apply(all.find(({ gaps: [gap] }) => gap?.state === 'private').id, 'retry');
    expect(await lacking()).toEqual([]);
  });
});

test('the hosts of one site make one finding', async () => {
  const folder = scratch();
  const images = ['a.pictures', 'b.pictures', 'static.harbour'].map((host) => `<img src="//${host}.example/x.png">`);
  const warc = warcOf('2009-06-01T12:00:00Z', { 'http://www.harbour.example/': page(images.join('')) });
  await stillweb(['import', warc, '--archive', folder]);
  await withRepairs(folder, async ({ repairs, titles }) => {
    await repairs.check();
    expect((await titles()).sort()).toEqual([
      '1 file was never asked for',
      'pictures.example: 2 files were never asked for',
    ]);
  });
});

test('the commands go deeper, check and sign off, and all of it outlasts the cache', async () => {
  const site = await serve({
    '/': page(links('one')),
    '/one': page(`${links('two', 'drop')}<img src="gone.png">`),
    '/two': page(`${links('three')}<a href="drop2">Go</a><a href="drop2" data-method="delete">Go</a>`),
    '/drop': page(prose(1)),
  });
  const folder = scratch();
  const run = async (...args) => JSON.parse((await stillweb([...args, '--archive', folder, '--json'])).out);
  const titles = ({ findings }) => findings.map(({ title }) => title);
  await run('capture', site.url, '--depth', '1', '--delay', '0');
  site.log.length = 0;

  expect(await run('deeper')).toMatchObject({ outcome: 'Captured 2 more pages.', checked: 0 });
  expect(site.asked().sort()).toEqual(['/drop', '/robots.txt', '/two']);
  const checked = await run('check');
  expect(titles(checked)).toEqual([
    '1 link lies beyond level 2',
    '1 file is broken on the live site',
    '1 link that may buy, delete, send or log out was left alone',
  ]);

  rmSync(join(folder, 'cache'), { recursive: true });
  appendFileSync(join(folder, 'checks', readdirSync(join(folder, 'checks'))[0]), 'damaged\n{"url":"torn');
  const { findings, signOffs } = await run('review', '--verdict', 'gaps', '--name', 'Curator');
  expect(findings).toEqual(checked.findings);
  expect(signOffs).toMatchObject([{ verdict: 'gaps', name: 'Curator', findings: titles(checked) }]);

  await withRepairs(folder, async ({ workspace }) => {
    expect(workspace.listSeeds()).toMatchObject([{ settings: { depth: 2 }, signOff: signOffs[0] }]);
    const quality = await qualityOfSeeds(workspace.archive, signOffs[0].capture, (url) => !url.endsWith('/one'));
    const deposited = [{ items: [{ url: `${site.url}three` }] }, { count: 1, items: [] }, { count: 1 }];
    const signOff = {
      ...signOffs[0],
      findings: [titles(checked)[0], expect.stringContaining('left out here'), expect.any(String)],
    };
    expect(quality).toMatchObject([{ pagesChecked: 4, signOff, findings: deposited }]);
    await workspace.start(
      [workspace.seeds.get(site.url)],
      { browser: installedBrowser, network: testNetwork() },
      'full',
    ).done;
    expect(workspace.listSeeds()[0].signOff).toBeUndefined();
  });
  expect(await stillweb(['check', '--archive', folder, '--capture', '../x'])).toMatchObject({
    code: 1,
    errors: ['This archive has no capture ../x.'],
  });
});

test('the contact sheet has documents, a damaged one first, and each version has its own pages', async () => {
  const [first, second] = ['Soundings', 'Currents'].map((title, at) => files.pdf(paper(at, title, 'Ann Example')));
  const torn = reply('application/pdf', first.body.subarray(0, 300));
  const site = await serve({ '/': page(links('a.pdf', 'torn.pdf')), '/a.pdf': first, '/torn.pdf': torn });
  const { folder } = await capture(site.url);
  await withRepairs(folder, async ({ repairs, titles, workspace: { catalog } }) => {
    await catalog.catchUp();
    expect(await titles()).toEqual(['1 document cannot be read']);
    const { proofs } = new ContactSheet(await repairs.findings()).list(null, 0, 9);
    expect(proofs).toMatchObject([
      { url: `${site.url}torn.pdf`, faults: ['Cannot be read'] },
      { url: site.url, document: undefined },
      { url: `${site.url}a.pdf`, faults: [], document: { size: first.body.length } },
    ]);
    expect(await pagedDocumentAt(catalog, proofs[2])).toMatchObject({ pages: proofs[2].document.pages });
  });
  site.routes['/a.pdf'] = second;
  await capture(site.url, { folder });
  await withRepairs(folder, async ({ workspace: { catalog } }) => {
    await catalog.catchUp();
    const at = (timestamp) => pagedDocumentAt(catalog, { url: `${site.url}a.pdf`, timestamp });
    const [earlier, later] = [await at('20000101000000'), await at('99990101000000')];
    expect(earlier.version).toBeLessThan(later.version);
  });
});

test('a seed that was down is tried again', async () => {
  const port = await freePort();
  const { folder } = await capture(`http://127.0.0.1:${port}/`, { retries: 0 });
  await serve({ '/': page(prose(1)) }, { port });
  await withRepairs(folder, async ({ repairs }) => {
    const [{ id, actions }] = (await repairs.findings()).all;
    expect(actions).toEqual(['retry']);
    expect(await repairs.apply(id, 'retry')).toBe('Captured 1 more page.');
  });
});

test('a capture is compared with the last kept one, within the limits that both had', async () => {
  const names = Array.from({ length: 18 }, (_, at) => wordsFor(at + 1));
  const article = ({ path }) => page(`<title>${path}</title>${prose(names.indexOf(path.slice(1)) + 2)}`);
  const front = page(`<title>Harbour</title>${prose(1)}${links(...names)}`);
  const site = await serve({ '/': front, '*': article });
  const { folder } = await capture(site.url);
  const changesAfter = async (settings, verdict) => {
    await capture(site.url, { folder, ...settings });
    let titles = [];
    await withRepairs(folder, async ({ repairs, workspace }) => {
      const findings = await repairs.findings();
      titles = findings.all.filter(({ severity }) => severity === 'fault').map(({ title }) => title);
      signOffSeeds(findings, workspace.reviews, [site.url], { verdict, name: 'Curator', note: '' });
    });
    return titles.map((title) => title.replace(/,? since .*|:.*/, '')).sort();
  };
  const shrunk = 'The site has shrunk from 19 pages to 1 page';
  expect(await changesAfter({ maxPages: 2 }, 'accepted')).toEqual([]);
  expect(await changesAfter({ depth: 0 }, 'accepted')).toEqual([]);
  expect(await changesAfter({}, 'accepted')).toEqual([]);

  site.routes['/'] = page('<title>Harbour</title>This domain is for sale.');
  expect(await changesAfter({ depth: 2 }, 'rejected')).toEqual(['The domain is parked', `${shrunk}, down to level 2`]);
  site.routes['/'] = page(`<title>Best bonus</title>${prose(99)}`);
  expect(await changesAfter({}, 'accepted')).toEqual(['The home page has been replaced', shrunk]);
  site.routes['/'] = page(`<title>Best bonus</title>${prose(99)}${links(...names)}`);
  expect(await changesAfter({}, 'accepted')).toEqual(['The site has grown from 1 page to 19 pages']);
});

test('a page that failed stays a gap when another fetches it ahead, and is none for readers once it is patched', async () => {
  const site = await serve({
    '/': scripted(`<link rel=prefetch href=next>${links('next')}`, ''),
    '/next': page('Down', {}, 500),
  });
  const { folder } = await capture(site.url, { retries: 0 });
  await withRepairs(folder, async ({ repairs }) => {
    await repairs.check();
    expect((await repairs.findings()).all).toMatchObject([{ severity: 'gap', gaps: [{ role: 'page' }] }]);
    site.routes['/next'] = page(prose(1));
    await repairs.patch();
  });
  const out = join(scratch(), 'aid.xml');
  expect((await stillweb(['export', '--format', 'ead', '--archive', folder, '--out', out])).code).toBe(0);
  expect(readFileSync(out, 'utf8')).not.toMatch(/could not be fetched|not complete/);
});

test('a patch does not make a capture complete for readers if it had also met a limit', async () => {
  const site = await serve({ '/': page(links('next')), '/next': page('Down', {}, 500) });
  const sitemaps = Array.from({ length: 1001 }, (_, at) => `Sitemap: ${site.url}map${at}.xml`);
  site.routes['/robots.txt'] = reply('text/plain', sitemaps.join('\n'));
  const { folder } = await capture(site.url, { retries: 0 });
  site.routes['/next'] = page(prose(1));
  await withRepairs(folder, ({ repairs }) => repairs.patch());
  const out = join(scratch(), 'aid.xml');
  await stillweb(['export', '--format', 'ead', '--archive', folder, '--out', out]);
  expect(readFileSync(out, 'utf8')).toContain('not complete');
});
