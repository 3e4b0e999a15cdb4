// Puts a published site below a folder of a plain web server.
import { once } from 'node:events';
import http from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect } from 'vitest';
import { stillweb } from './command.ts';
import { scratch } from './scratch.ts';

const BELOW = '/library/web';

/** `strays` lists the requests for anything else on that host. */
export async function hostSite(path) {
  const files = sirv(path, { dev: true });
  const strays = [];
  const server = http.createServer((request, response) => {
    if (request.url.startsWith(`${BELOW}/`))
      return files(Object.assign(request, { url: request.url.slice(BELOW.length) }), response);
    strays.push(request.url);
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const root = `http://127.0.0.1:${server.address().port}${BELOW}/`;
  return { path, root, strays, versionAt: (timestamp, url) => `${root}replay.html#${timestamp}/${url}` };
}

export async function publishAndHost(archive) {
  const path = join(scratch(), 'site');
  expect(await stillweb(['export', '--format', 'site', '--archive', archive, '--out', path])).toMatchObject({
    code: 0,
  });
  return hostSite(path);
}
