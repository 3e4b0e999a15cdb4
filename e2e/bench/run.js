// The measurements of docs/performance.md. Each returns its figures in words, and whether it meets its target.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { browsers } from '../../electron/setup/machine.js';
import { documents } from './documents.js';
import { erasing } from './erasing.js';
import { exchange, importing, replayweb } from './exchange.js';
import { harvest } from './harvest.js';
import { capture, clearScratch, listen, median, scratch, seconds, stillweb } from './measure.js';
import { growth, long } from './scale.js';
import { search, versions } from './search.js';
import { merge } from './merge.js';
import { oai } from './oai.js';
import { publishing } from './publishing.js';
import { findings } from './quality.js';
import { programme, repeat } from './repeat.js';
import { report } from './report.js';
import { manySeeds } from './many-seeds.js';

const ROUNDS = 3;
const { canSandbox, findBrowser } = await browsers();
process.env.STILLWEB_BROWSER ??= findBrowser('window');

const words = (number) =>
  Array.from({ length: 60 }, (_, at) => ((number + 1) * (at + 104_729)).toString(26).replace(/\d/g, 'z')).join(' ');
const sendPage = (response, html) => response.writeHead(200, { 'Content-Type': 'text/html' }).end(html);

/** The floor: four tabs of the same Chromium load the pages, and nothing is recorded. */
async function onlyLoad(urls) {
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  const browser = await chromium.launch({
    executablePath: process.env.STILLWEB_BROWSER,
    chromiumSandbox: canSandbox(),
    args,
  });
  const context = await browser.newContext();
  const queue = urls.values();
  const work = async () => {
    const tab = await context.newPage();
    for (const url of queue) await tab.goto(url);
  };
  await Promise.all([work(), work(), work(), work()]);
  await browser.close();
}

async function scripts() {
  const url = await listen(sirv('/usr/share/doc/python3.11/html', { maxAge: 3600 }));
  const [ours, floor] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    let result;
    ours.push(
      await seconds(
        async () => (result = await capture([`${url}library/index.html`, '--delay', '0', '--max-pages', '150'])),
      ),
    );
    const pages = (await stillweb(['list', '--archive', result.archive])).filter(({ mime }) => mime === 'text/html');
    floor.push(await seconds(() => onlyLoad(pages.map((page) => page.url))));
  }
  const share = median(floor) / median(ours);
  return [
    `150 pages in ${median(ours).toFixed(1)} s, floor ${median(floor).toFixed(1)} s: ${share.toFixed(2)} of its speed`,
    share >= 0.7,
  ];
}

async function plain() {
  const url = await listen(sirv('/usr/share/doc/postgresql-doc-15/html'));
  const wget = () =>
    once(
      spawn('wget', ['-q', '--no-proxy', '-r', '-l', 'inf', '-p', '--warc-file=w', url], { cwd: scratch() }),
      'exit',
    );
  const [ours, theirs] = [[], []];
  let result;
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await seconds(async () => (result = await capture([url, '--delay', '0', '--depth', 'all']))));
    theirs.push(await seconds(wget));
  }
  const times = median(ours) / median(theirs);
  return [
    `${result.counts.pages} pages in ${median(ours).toFixed(1)} s, wget ${median(theirs).toFixed(1)} s: ${times.toFixed(1)} times its time`,
    times <= 4,
  ];
}

async function hosts() {
  const answer = ({ url }, response) => {
    if (!/^\/\d*$/.test(url)) return response.writeHead(404).end();
    return sendPage(
      response,
      url === '/'
        ? Array.from({ length: 7 }, (_, at) => `<a href="${at}">Go</a>`).join('')
        : words(Number(url.slice(1))),
    );
  };
  const urls = await Promise.all(
    Array.from({ length: 20 }, () => listen((...exchange) => setTimeout(answer, 100, ...exchange))),
  );
  const together = await seconds(() => capture(urls));
  let apart = 0;
  for (const url of urls) apart += await seconds(() => capture([url]));
  return [
    `20 hosts in ${together.toFixed(1)} s, one after another ${apart.toFixed(1)} s: ${(apart / together).toFixed(1)} times sooner`,
    apart / together >= 12,
  ];
}

async function memory() {
  const PAGES = 5000;
  let served = 0;
  const url = await listen(({ url: path }, response) => {
    if (path.startsWith('/data')) return response.end(words(Number(path.slice(6))));
    if (!/^\/\d*$/.test(path)) return response.writeHead(404).end();
    const number = Number(path.slice(1));
    const children = Array.from({ length: 10 }, (_, at) => number * 10 + at + 1).filter((child) => child < PAGES);
    served++;
    const script = `fetch('/data/${number}').then((answer) => answer.text()).then((text) => document.body.append(text))`;
    return sendPage(
      response,
      `<p>${words(number)}</p>${children.map((child) => `<a href="/${child}">Go</a>`).join('')}<script>${script}</script>`,
    );
  });
  const fifths = [[], [], [], [], []];
  const { counts } = await capture([url, '--delay', '0', '--depth', 'all'], (reading) =>
    fifths[Math.floor(served / 1000)]?.push(reading),
  );
  const [engine, browser] = ['engine', 'browser'].map((part) =>
    fifths.map((readings) => Math.round(median(readings.map((reading) => reading[part])))),
  );
  // The first thousand pages warm up the heap and the caches.
  const isLevel = [engine, browser].every((levels) => levels[4] <= levels[1] * 1.15);
  return [
    `MB by thousand pages: engine ${engine.join(' ')}, browser ${browser.join(' ')}`,
    isLevel && counts.pages === PAGES,
  ];
}

async function download() {
  const SIZE = 1_000_000_000;
  const megabyte = randomBytes(1_000_000);
  const url = await listen(({ url: path }, response) => {
    if (path !== '/file') return response.writeHead(404).end();
    return Readable.from(Array(1000).fill(megabyte)).pipe(response.writeHead(200, { 'Content-Length': SIZE }));
  });
  let peak = 0;
  let result;
  const time = await seconds(
    async () => (result = await capture([`${url}file`], ({ engine }) => (peak = Math.max(peak, engine)))),
  );
  await stillweb(['verify', '--archive', result.archive]);
  return [
    `1 GB in ${time.toFixed(1)} s, engine at most ${Math.round(peak)} MB`,
    peak < 300 && result.bytes > SIZE && result.counts.pages === 1,
  ];
}

const all = {
  scripts,
  plain,
  repeat,
  hosts,
  programme,
  memory,
  download,
  merge,
  documents,
  oai,
  findings,
  report,
  harvest,
  search,
  versions,
  growth,
  seeds: manySeeds,
  long,
  exchange,
  importing,
  replayweb,
  erasing,
  publishing,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(all);
if (!names.every((name) => all[name]))
  throw new Error(`Name some of: ${Object.keys(all).join(', ')}, window, large, responsive, tasks`);
for (const name of names) {
  const [figures, meetsTarget] = await all[name]().catch((error) => [error.stack, false]);
  console.log(`${meetsTarget ? 'ok  ' : 'MISS'} ${name}: ${figures}`);
  if (!meetsTarget) process.exitCode = 1;
  clearScratch();
}
