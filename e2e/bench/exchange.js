// Import and export at size, and a WACZ of ours in ReplayWeb.page itself.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { ROOT } from '../../electron/setup/checkout.js';
import { browsers } from '../../electron/setup/machine.js';
import { capture, listen, scratch, seconds, stillweb } from './measure.js';

const VIEWER = 'replaywebpage@2.5.3';
const HTML = { 'Content-Type': 'text/html' };

/** The package's two built files are all that a site needs of it, so its dependencies are not installed. */
function viewerFolder() {
  const folder = join(ROOT, 'node_modules', '.cache', VIEWER);
  if (!existsSync(join(folder, 'package', 'ui.js'))) {
    mkdirSync(folder, { recursive: true });
    const packed = execFileSync('npm', ['pack', '--silent', VIEWER], { cwd: folder, encoding: 'utf8' }).trim();
    execFileSync('tar', ['xzf', packed], { cwd: folder });
  }
  return join(folder, 'package');
}

/** Whether ReplayWeb.page, given `folder/all.wacz` over loopback, shows all the `texts` at `url`. */
async function shows(folder, visits) {
  const [ofViewer, ofFolder] = [sirv(viewerFolder()), sirv(folder, { dev: true })];
  const { size } = statSync(join(folder, 'all.wacz'));
  const origin = await listen((request, response) => {
    // The viewer asks for the zip's last bytes, which sirv would take for its first.
    request.headers.range &&= request.headers.range.replace(/=-(\d+)/, (_, last) => `=${Math.max(0, size - last)}-`);
    ofFolder(request, response, () => ofViewer(request, response));
  });
  const { canSandbox } = await browsers();
  const browser = await chromium.launch({
    executablePath: process.env.STILLWEB_BROWSER,
    chromiumSandbox: canSandbox(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  try {
    const tab = await browser.newPage();
    for (const { url, ts = '', texts } of visits) {
      const embed = `<replay-web-page source="/all.wacz" url="${url}" ts="${ts}" replayBase="/" embed="replayonly"></replay-web-page>`;
      writeFileSync(join(folder, 'viewer.html'), `<script src="/ui.js"></script><body style="height: 600px">${embed}`);
      await tab.goto(`${origin}viewer.html`);
      const replayed = tab.frameLocator('iframe').frameLocator('iframe').locator('body');
      for (const text of texts) await replayed.filter({ hasText: text }).waitFor();
    }
    return true;
  } catch (error) {
    console.error(error.message);
    return false;
  } finally {
    await browser.close();
  }
}

async function gauged(args) {
  let peak = 0;
  let summary;
  const time = await seconds(
    async () => ([summary] = await stillweb(args, ({ engine }) => (peak = Math.max(peak, engine)))),
  );
  return { summary, peak, words: `${time.toFixed(1)} s at ${Math.round(peak)} MB or less` };
}

/** Captures a page whose picture fails and whose file is cut short, and patches it. Returns the visit to make. */
async function patchedSite(archive) {
  let isMended = false;
  const page = `<img src="/chart.svg" onload="document.body.append('The chart' + ' is there.')"><a href="/log.txt">Log</a>
    <script>fetch('/log.txt').then((answer) => answer.text()).then((text) => document.body.append(text))</script>`;
  const url = await listen(({ url: path }, response) => {
    if (path === '/') return response.writeHead(200, HTML).end(page);
    if (path === '/chart.svg' && isMended)
      return response
        .writeHead(200, { 'Content-Type': 'image/svg+xml' })
        .end('<svg xmlns="http://www.w3.org/2000/svg"/>');
    if (path !== '/log.txt') return response.writeHead(path === '/chart.svg' ? 403 : 404).end();
    response.writeHead(200, { 'Content-Type': 'text/plain', 'Content-Length': 16 });
    return isMended ? response.end('The log is whole') : response.write('The log', () => response.destroy());
  });
  await stillweb(['capture', url, '--delay', '0', '--archive', archive]);
  const { timestamp } = (await stillweb(['list', '--archive', archive])).find((line) => line.url === url);
  isMended = true;
  await setTimeout(2000);
  await stillweb(['patch', '--archive', archive]);
  return { url, ts: timestamp, texts: ['The chart is there.', 'The log is whole'] };
}

export async function replayweb() {
  let isUp = true;
  let edition = 'first';
  const script = `const show = (answer) => answer.text().then((text) => document.body.append(text));
    const ask = (q) => fetch('/api', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify({ q }) });
    ask('ebb').then(show); ask('flood').then(show); fetch('/edition').then(show);`;
  const url = await listen(async (request, response) => {
    const body = (await request.toArray()).join('');
    const answers = {
      '/': '<p>Tides <a href="/old">Go</a><script src="/tides.js"></script>',
      '/tides.js': script,
      '/api': `Answer to ${body.match(/ebb|flood/)?.[0]}.`,
      '/edition': `The ${edition} edition.`,
      '/Z%C3%BCrich/?b=2&a=1': 'By the lake',
    };
    if (isUp && request.url === '/old') return response.writeHead(301, { Location: '/Z%C3%BCrich/?b=2&a=1' }).end();
    if (!isUp || !answers[request.url]) return response.writeHead(404).end();
    return response
      .writeHead(200, request.url.endsWith('.js') ? { 'Content-Type': 'text/javascript' } : HTML)
      .end(answers[request.url]);
  });
  const { archive } = await capture([url, '--delay', '0']);
  edition = 'second';
  // The viewer tells captures apart by whole seconds.
  await setTimeout(4000);
  await stillweb(['capture', url, '--delay', '0', '--archive', archive]);
  isUp = false;
  const patched = await patchedSite(archive);
  const folder = scratch();
  await stillweb(['export', '--format', 'wacz', '--out', join(folder, 'all.wacz'), '--archive', archive]);
  const [first, second] = (await stillweb(['list', '--archive', archive])).filter((line) => line.url === url);
  const isShown = await shows(folder, [
    { url, ts: first.timestamp, texts: ['Answer to ebb.', 'Answer to flood.', 'The first edition.'] },
    { url, ts: second.timestamp, texts: ['Answer to ebb.', 'Answer to flood.', 'The second edition.'] },
    { url: `${url}old`, texts: ['By the lake'] },
    patched,
  ]);
  return [
    `${VIEWER} ${isShown ? 'shows' : 'does not show'} two captures, revisits, POST answers, a redirect and what a patch fetched`,
    isShown && second.type === 'revisit',
  ];
}

export async function exchange() {
  const FILES = 10;
  const megabyte = randomBytes(1_000_000);
  const url = await listen(({ url: path }, response) => {
    if (path === '/last') return response.writeHead(200, HTML).end('Past four gigabytes');
    if (path === '/')
      return response
        .writeHead(200, HTML)
        .end(Array.from({ length: FILES }, (_, at) => `<a href="file${at}">Go</a>`).join(''));
    if (!path.startsWith('/file')) return response.writeHead(404).end();
    response.writeHead(200, {
      'Content-Type': 'application/octet-stream',
      'Content-Length': 500_000_000 + path.length,
    });
    return Readable.from([Buffer.from(path), ...Array(500).fill(megabyte)]).pipe(response);
  });
  const { archive } = await capture([url, '--delay', '0']);
  await stillweb(['capture', `${url}last`, '--archive', archive]);
  const folder = scratch();
  const wacz = join(folder, 'all.wacz');
  const out = await gauged(['export', '--format', 'wacz', '--out', wacz, '--archive', archive]);
  const { size } = statSync(wacz);
  rmSync(archive, { recursive: true });
  const isShown = await shows(folder, [{ url: `${url}last`, texts: ['Past four gigabytes'] }]);
  const back = await gauged(['import', wacz, '--archive', archive]);
  for (const large of [archive, folder]) rmSync(large, { recursive: true });
  return [
    `${(size / 1e9).toFixed(1)} GB exported in ${out.words}, imported in ${back.words}; its last page ${isShown ? 'replays' : 'does not replay'}`,
    size > 5e9 &&
      out.peak < 300 &&
      isShown &&
      back.summary.captures === out.summary.captures &&
      back.summary.errors === 0,
  ];
}

export async function importing() {
  const url = await listen(sirv('/usr/share/doc/postgresql-doc-15/html'));
  const folder = scratch();
  await once(
    spawn('wget', ['-q', '--no-proxy', '-r', '-l', 'inf', '-p', '--warc-file=w', url], { cwd: folder }),
    'exit',
  );
  const archive = ['--archive', join(folder, 'archive')];
  const { summary, words } = await gauged(['import', join(folder, 'w.warc.gz'), ...archive]);
  const out = await gauged(['export', '--format', 'wacz', '--out', join(folder, 'all.wacz'), ...archive]);
  return [
    `${summary.pages} pages imported and catalogued in ${words}, exported in ${out.words}`,
    summary.pages > 1000 && summary.errors === 0,
  ];
}
