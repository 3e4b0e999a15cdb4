// Measures erasing one page from 5 GB of WARCs.
import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { capture, listen, seconds, stillweb } from './measure.js';

const FILES = 100;
const FILE_BYTES = 50_000_000;
const MAX_MEGABYTES = 300;

export async function erasing() {
  const noise = randomBytes(FILE_BYTES);
  const paths = ['person', ...Array.from({ length: FILES }, (_, at) => `${at}.bin`)];
  const url = await listen((request, response) => {
    const send = (type, body) => response.writeHead(200, { 'Content-Type': type }).end(body);
    if (request.url.endsWith('.bin')) return send('application/octet-stream', noise);
    if (request.url === '/person') return send('text/html', '<title>Person</title>');
    if (request.url === '/') return send('text/html', paths.map((path) => `<a href="${path}">Go</a>`).join(''));
    return response.writeHead(404).end();
  });
  const { archive, bytes } = await capture([url, '--delay', '0']);
  // The check gives each WARC a fingerprint, which the erasure has to compare.
  await stillweb(['verify', '--archive', archive]);
  const folder = join(archive, 'warcs');
  const identities = () => readdirSync(folder).map((name) => `${name} ${statSync(join(folder, name)).mtimeMs}`);
  const before = identities();

  let peak = 0;
  const args = ['erase', '--url', `${url}person`, '--reason', 'A benchmark', '--archive', archive];
  const time = await seconds(() => stillweb(args, ({ engine }) => (peak = Math.max(peak, engine))));
  const replaced = identities().filter((identity) => !before.includes(identity)).length;
  await stillweb(['verify', '--archive', archive]);
  const what = `one page from ${(bytes / 1e9).toFixed(1)} GB in ${time.toFixed(1)} s`;
  return [
    `${what}, ${replaced} of ${before.length} WARCs replaced, engine at most ${Math.round(peak)} MB`,
    bytes >= FILES * FILE_BYTES && replaced === 1 && peak < MAX_MEGABYTES,
  ];
}
