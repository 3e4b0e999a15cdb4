// Repeat captures of a real site, and a programme of many sites at the default delay.
import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import sirv from 'sirv';
import { capture, listen, seconds, stillweb } from './measure.js';

const MANUAL = '/usr/share/doc/python3.11/html';

export async function repeat() {
  const files = sirv(MANUAL, { maxAge: 3600 });
  let isEdited = false;
  const url = await listen((request, response) => {
    const isChanged = isEdited && /^\/library\/[\w.-]+\.html$/.test(request.url) && crc32(request.url) % 10 === 0;
    if (!isChanged) return files(request, response);
    return void readFile(MANUAL + request.url, 'utf8').then((html) =>
      response
        .writeHead(200, { 'Content-Type': 'text/html;charset=utf-8' })
        .end(html.replace('</h1>', ' (revised)</h1>')),
    );
  });
  const args = [`${url}library/index.html`, '--delay', '0'];
  let first;
  const firstTime = await seconds(async () => (first = await capture(args)));
  const again = async () => {
    let summary;
    const time = await seconds(
      async () => ([summary] = await stillweb(['capture', '--archive', first.archive, ...args])),
    );
    return { ...summary, time };
  };
  const same = await again();
  isEdited = true;
  const edited = await again();
  const [speed, room, share] = [firstTime / same.time, same.bytes / first.bytes, edited.time / firstTime];
  return [
    `${first.counts.pages} pages in ${firstTime.toFixed(1)} s; unchanged in ${same.time.toFixed(1)} s (${speed.toFixed(1)} times as fast) ` +
      `and ${(room * 100).toFixed(1)}% of the room; with ${edited.repeated.changed} changed in ${edited.time.toFixed(1)} s (${share.toFixed(2)} of the time)`,
    speed >= 8 &&
      room <= 0.05 &&
      share < 0.25 &&
      [same, edited].every(({ counts }) => counts.pages === first.counts.pages),
  ];
}

/** As in real programmes, the sites differ in size. The largest one's delays are the least that the whole can take. */
export async function programme() {
  const sizes = Array.from({ length: 60 }, (_, rank) => Math.ceil(200 / (rank + 1)));
  const siteOf =
    (size) =>
    ({ url }, response) => {
      if (!/^\/\d*$/.test(url)) return response.writeHead(404).end();
      const links = url === '/' ? Array.from({ length: size - 1 }, (_, at) => `<a href="/${at}">Go</a>`) : [];
      const words = Array.from({ length: 60 }, (_, at) => crc32(`${at} ${url}`).toString(26).replace(/\d/g, 'z'));
      const html = `<p>${words.join(' ')}</p>${links.join('')}<script>document.body.append('Shown')</script>`;
      return response.writeHead(200, { 'Content-Type': 'text/html' }).end(html);
    };
  const urls = await Promise.all(sizes.map((size) => listen(siteOf(size))));
  let counts;
  const time = await seconds(async () => ({ counts } = await capture(urls)));
  const waiting = (sizes[0] - 1) * 0.5;
  return [
    `${counts.pages} pages with scripts on 60 sites in ${time.toFixed(0)} s; the largest site's delays take ${waiting.toFixed(0)} s`,
    time < waiting * 1.25 && counts.pages === sizes.reduce((sum, size) => sum + size),
  ];
}
