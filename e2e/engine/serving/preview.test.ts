// What is done beside publishing: the sweep before it, and the preview after it.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { beforeAll, expect, test } from 'vitest';
import { openPreview } from '../../../electron/exchange/publish/preview.ts';
import { capture } from '../../harness/capture.ts';
import { startCommand, stillweb } from '../../harness/command.ts';
import { person, until } from '../../harness/person.ts';
import { publishAndHost } from '../../harness/published.ts';
import { scratch } from '../../harness/scratch.ts';
import { links, page, serve } from '../../harness/site.ts';

let site;
let archive;
let published;

beforeAll(async () => {
  site = await serve({
    '/': page(`<title>Harbour office</title><p>Springs at noon</p>${links('/pilot')}`),
    '/pilot': page('<title>Our pilot</title><p>Home phone: 020 7946 0958'),
  });
  archive = (await capture(site.url)).folder;
  published = (await publishAndHost(archive)).path;
});

test('the sweep command lists the page with a private number, and no other', async () => {
  const { out, code } = await stillweb(['sweep', '--archive', archive, '--json']);
  expect(code).toBe(0);
  expect(JSON.parse(out)).toMatchObject({ url: `${site.url}pilot`, title: 'Our pilot' });
});

test('the preview window searches and replays from the folder alone', async () => {
  const visitor = person();
  const captured = site.log.length;
  const window = await openPreview(visitor.browser, published);
  try {
    await visitor.sees('Harbour office');
    await visitor.evaluate(`location = 'search.html?q=noon'`);
    await visitor.sees('1 result');
    await visitor.evaluate(`document.querySelector('.results a[href*="replay.html"]').click()`);
    await until(() => visitor.evaluate(`frames[0]?.frames[0]?.document.body?.innerText.includes('Springs at noon')`));
    expect(site.log).toHaveLength(captured);
  } finally {
    await window.close();
  }
});

test('the preview command serves a published folder, and refuses another', async () => {
  const child = startCommand(['preview', published, '--port', '0', '--json']);
  try {
    const [line] = await once(createInterface(child.stdout), 'line');
    expect(await (await fetch(JSON.parse(line).address)).text()).toContain('Harbour office');
  } finally {
    child.kill('SIGINT');
    await child.exited;
  }
  expect((await stillweb(['preview', scratch()])).errors.join()).toContain('holds no published site');
});
