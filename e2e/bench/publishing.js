// Publishing 20,000 pages, publishing again after one change, and what a visitor's query loads.
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { browsers } from '../../electron/setup/machine.js';
import { addressOf, generatedWarc, wordAt } from './generated-pages.js';
import { listen, scratch, seconds, stillweb } from './measure.js';

const SIZES = [2000, 20_000];
const QUERIES = [
  wordAt(20),
  wordAt(3000),
  `${wordAt(50)} ${wordAt(400)} ${wordAt(900)}`,
  `"of the ${wordAt(30)}"`,
  `title:${wordAt(100)}`,
];

/** Each query is made by a new visitor. The host compresses nothing, and every byte counts, scripts too. */
async function queryCosts(folder) {
  const files = sirv(folder);
  const sockets = new Set();
  const url = await listen((request, response) => {
    sockets.add(request.socket);
    files(request, response);
  });
  const sent = () => [...sockets].reduce((sum, { bytesWritten }) => sum + bytesWritten, 0);
  const { canSandbox, findBrowser } = await browsers();
  const browser = await chromium.launch({ executablePath: findBrowser('window'), chromiumSandbox: canSandbox() });
  const costs = [];
  for (const query of QUERIES) {
    const [tab, before] = [await browser.newPage(), sent()];
    const time = await seconds(async () => {
      await tab.goto(`${url}search.html?q=${encodeURIComponent(query)}`);
      await tab.locator('mark').first().waitFor();
    });
    costs.push({ time, kilobytes: Math.round((sent() - before) / 1000) });
  }
  await browser.close();
  return costs;
}

export async function publishing() {
  const results = [];
  for (const pages of SIZES) {
    const [archive, site] = [join(scratch(), 'archive'), join(scratch(), 'site')];
    await stillweb(['import', await generatedWarc({ pages, words: 500 }), '--archive', archive]);
    let megabytes = 0;
    const gauge = ({ engine }) => (megabytes = Math.max(megabytes, Math.round(engine)));
    const publish = () =>
      seconds(() => stillweb(['export', '--format', 'site', '--out', site, '--archive', archive], gauge));
    const first = await publish();
    await stillweb([
      'takedown',
      '--url',
      addressOf(pages * 0.6),
      '--asked-by',
      'A reader',
      '--reason',
      'Privacy',
      '--archive',
      archive,
    ]);
    await stillweb(['search', 'report', '--archive', archive]);
    results.push({ pages, first, again: await publish(), megabytes, costs: await queryCosts(site) });
  }
  const told = results.map(
    ({ pages, first, again, megabytes, costs }) =>
      `${pages} pages in ${first.toFixed(1)} s and ${megabytes} MB, again in ${again.toFixed(1)} s, ` +
      `queries of ${costs.map(({ kilobytes }) => kilobytes).join(', ')} kB in at most ${Math.max(...costs.map(({ time }) => time)).toFixed(1)} s`,
  );
  const { first, again, megabytes, costs } = results.at(-1);
  return [
    told.join('; '),
    first < 120 && again < 10 && megabytes < 500 && costs.every(({ kilobytes }) => kilobytes < 1000),
  ];
}
