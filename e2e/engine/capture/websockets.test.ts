import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { canSandbox, findBrowser } from '../../../electron/capture/browser/find-browser.ts';
import { capture } from '../../harness/capture.ts';
import { issue } from '../../harness/certificates.ts';
import { startCommand } from '../../harness/command.ts';
import { anything, freePort, links, scripted, serve } from '../../harness/site.ts';

/** The page handles the reply only once it has asked, which it does late. It requests a file named after all it got. */
const asking = (body = '') =>
  scripted(
    body,
    `const socket = new WebSocket(location.origin.replace('http', 'ws') + '/', ['other', 'news']);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data: greeting }) => setTimeout(() => {
      socket.send('hush');
      socket.onmessage = null;
      socket.addEventListener('message', ({ data }) => {
        const name = [socket.protocol, greeting, ...new Uint8Array(data)].join('-');
        get(location.pathname + '_' + name).then(show);
      });
    }, 300);`,
  );

async function serveSockets(routes, onConnection, options = {}) {
  const site = await serve({ ...routes, '*': anything }, options);
  const sockets = new WebSocketServer({ server: site.server, handleProtocols: () => 'news' });
  let opened = 0;
  sockets.on('connection', (socket) => {
    opened++;
    onConnection(socket.on('error', () => {}));
  });
  return { ...site, opened: () => opened };
}

function greetAndReply(socket) {
  socket.send('hello');
  socket.on('message', (data) => socket.send(Buffer.of(data.length, 255)));
}

const transcripts = ({ responses }) => responses.filter(({ url }) => url.endsWith('__stillweb_websocket'));

test('what a server sends is stored once, and played in turn to later pages and in replay', async () => {
  const site = await serveSockets({ '/': asking(links('next')), '/next': asking() }, greetAndReply);
  const captured = await capture(site.url);
  const { seed, stored, records, folder } = captured;
  expect(seed.status).toBe('complete');
  expect(stored).toEqual(expect.arrayContaining(['/_news-hello-4-255', '/next_news-hello-4-255']));
  const messages = [
    { after: 0, text: 'hello' },
    { after: 1, base64: 'BP8=' },
  ];
  expect(transcripts(captured).map(({ body }) => JSON.parse(body))).toEqual([{ protocol: 'news', messages }]);
  expect(records.filter(({ url, block }) => url?.includes('websocket') && block.includes('hush'))).toEqual([]);

  const port = await freePort();
  const server = startCommand(['serve', '--archive', folder, '--port', String(port)]);
  onTestFinished(() => void server.kill());
  await once(server.stderr, 'data');
  const browser = await chromium.launch({ executablePath: findBrowser('window'), chromiumSandbox: canSandbox() });
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  await tab.goto(`http://127.0.0.1:${port}/replay/2099/${site.url}`);
  const replayed = tab.locator('iframe').contentFrame().locator('iframe').contentFrame();
  await replayed.getByText('content of /_news-hello-4-255').waitFor();
  expect(site.opened()).toBe(1);
});

test('a secure socket has its certificate checked as its page has', async () => {
  const [{ key, cert }, stranger] = [await issue('site'), await issue('stranger')];
  const other = await serveSockets({}, greetAndReply, { tls: { key: stranger.key, cert: stranger.cert } });
  const home = asking(`<script>new WebSocket('wss://127.0.0.1:' + ${other.port})</script>`);
  const site = await serveSockets({ '/': home }, greetAndReply, { tls: { key, cert } });
  const { stored } = await capture(site.url, { network: { certificates: () => [cert] } });
  expect(stored).toContain('/_news-hello-4-255');
  expect(other.opened()).toBe(0);
});

test('a socket that never falls silent, or that floods, is cut and marked', async () => {
  const code = `new WebSocket('ws://' + location.host + '/live')`;
  const ticker = await serveSockets({ '/': scripted('', code) }, (socket) => {
    const timer = setInterval(() => socket.send('tick'), 100);
    socket.once('close', () => clearInterval(timer));
  });
  const flood = await serveSockets({ '/': scripted('', code) }, (socket) => {
    for (let sent = 0; sent < 12; sent++) socket.send('x'.repeat(1_000_000));
  });
  const captured = await capture([ticker.url, flood.url]);
  const marks = transcripts(captured).map(({ url, fields }) => [url.split('live')[0], fields['WARC-Truncated']]);
  expect(Object.fromEntries(marks)).toEqual({ [ticker.url]: 'time', [flood.url]: 'length' });
  expect(captured.summary.seeds.map(({ counts }) => counts.failed)).toEqual([0, 0]);
});

test('a socket of a public page reaches no private address, and a refused one fails in the page', async () => {
  const inside = await serveSockets({}, greetAndReply);
  const code = `new WebSocket('ws://127.0.0.1:' + ${inside.port}).onerror = () => get('private-' + 'failed');
    new WebSocket('ws://' + location.host + '/none').onerror = () => get('none-' + 'failed')`;
  const site = await serve({ '/': scripted('', code), '*': anything }, { host: '127.0.0.2' });
  const { stored, seed } = await capture(site.url, { network: { isPublic: (address) => address === '127.0.0.2' } });
  expect(stored).toEqual(expect.arrayContaining(['/private-failed', '/none-failed']));
  expect([inside.connections(), seed.counts.private]).toEqual([0, 1]);
});
