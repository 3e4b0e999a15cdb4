import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { DID_NOT_START } from '../../electron/hosts/desktop/exit-codes.js';
import { captureSeeds, commandFor, createArchive, snapshot, test, usesDouble } from '../harness/app.ts';
import { choirLog } from '../harness/crawl-log.ts';
import { onePageWarc } from '../harness/one-page-warc.ts';
import { anything, freePort, links, page, scripted, serve } from '../harness/site.ts';

test('the built-in browser works the frames of other sites too', async ({ start }) => {
  const code = `setTimeout(() => get('late').then(show), 5000)`;
  // An array of this length ends the frame's process.
  const crash = scripted('', `get('first').then(() => 'x'.repeat(2 ** 28).split(''))`);
  const widget = await serve({ '/': scripted('', code), '/crash': crash, '*': anything }, { host: '127.0.0.2' });
  const site = await serve({
    '/': page(`<iframe src="${widget.url}"></iframe>`),
    '/crashing/': page(`<iframe src="${widget.url}crash"></iframe>`),
  });
  const app = await start();
  await createArchive(app, 'Frames');
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText('Complete');
  expect(widget.asked()).toContain('/late');
  await captureSeeds(app, `${site.url}crashing/`);
  await expect(app.capture).toContainText('Incomplete');
});

function saveWarc(home, title) {
  writeFileSync(join(home, `${title}.warc`), onePageWarc(title));
  return join(home, `${title}.warc`);
}

test('a file on the command line is imported, also that of a second start', async ({ start, home }) => {
  const app = await start({}, { files: [pathToFileURL(saveWarc(home, 'Tide tables')).href] });
  await expect(app.window.getByLabel('Name')).toHaveValue('Tide tables');
  await expect(app.window.getByLabel('Keep it in')).not.toBeEmpty();
  await app.press('Create');
  await expect(app.pages).toHaveText([/Tide tables/]);

  await app.press('Close archive');
  saveWarc(home, 'Ferry times');
  expect(await app.startAgain(home, 'Ferry times.warc')).toBe(0);
  await app.press('Put it into an archive that I have');
  await snapshot(app, 'waiting-file');
  await app.press(/^Tide tables/);
  await expect(app.pages).toHaveText([/Ferry times/]);
  await app.press('All captures');
  await expect(app.pages).toHaveCount(2);
});

test('a dropped file is read where it lies, and stays there', async ({ start, home }) => {
  const app = await start();
  const { window } = app;
  const [warc, log] = [saveWarc(home, 'Tide tables'), join(home, 'crawl.log')];
  writeFileSync(log, choirLog());
  await createArchive(app, 'Dropped');
  // The window could now send no file's bytes.
  await window.evaluate(() => delete globalThis.FileReader);
  const session = await window.context().newCDPSession(window);
  async function drop(path) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 60, y: 20, data });
  }
  await drop(warc);
  await expect(app.pages).toHaveText([/Tide tables/]);
  await drop(log);
  await expect(window.getByText('Quota about 10 MB')).toBeVisible();
  expect([warc, log].filter(existsSync)).toHaveLength(2);
});

test.describe('with what only the double can arrange', () => {
  test.skip(!usesDouble, 'Electron itself cannot be told to fail');

  function forgetSelfTest(home) {
    writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify({ operator: { url: '', email: '' } }));
    return () => JSON.parse(readFileSync(join(home, 'profile', 'settings.json'), 'utf8')).selfTest?.result;
  }

  test('the self-test comes before the first real capture, and leaves nothing behind', async ({ start, home }) => {
    const result = forgetSelfTest(home);
    const site = await serve({ '/': scripted('', `get('la' + 'te')`), '*': anything });
    const app = await start();
    await createArchive(app, 'Tested');
    await captureSeeds(app, site.url);
    await expect(app.capture).toContainText('Complete', { timeout: 90_000 });
    expect(result()).toBe('passed');
    expect(site.asked()).toContain('/late');
    await expect(app.pages).toHaveCount(1);
    expect(existsSync(join(home, 'profile', 'self-test'))).toBe(false);
  });

  test('a self-test that crashes the app counts as failed, and an installed browser takes over', async ({
    start,
    home,
  }) => {
    const result = forgetSelfTest(home);
    const env = { DOUBLE_CRASHES_AT: 'Page.navigate' };
    const crashing = await start(env);
    await crashing.press(/Try the sample site/);
    await crashing.exited;
    expect(result()).toBe('failed');

    const app = await start(env);
    await app.press(/Try the sample site/);
    await expect(app.window.getByText('The built-in browser failed the self-test.')).toBeVisible({ timeout: 90_000 });
    await expect(app.replayed.getByText('High water today is at 05:42.')).toBeVisible();
    await expect(app.capture).toContainText('Complete');
  });

  test('a main module that cannot be loaded ends the app', async ({ home }) => {
    const [program, ...args] = commandFor('desktop', home);
    const env = { ...process.env, STILLWEB_PROFILE: join(home, 'profile'), DOUBLE_LACKS_MODULE: 'node:worker_threads' };
    const child = spawn(program, args, { env, stdio: 'pipe', timeout: 30_000 });
    const [said, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect(said).toContain('Stillweb cannot start');
    expect(code).toBe(DID_NOT_START);
  });

  test('a right click offers copy and paste, a video may fill the screen, and nothing else is granted or fetched', async ({
    start,
    home,
  }) => {
    const diary = join(home, 'diary');
    writeFileSync(diary, '');
    const site = await serve({ '/': scripted('', '') });
    const app = await start({ DOUBLE_DIARY: diary });
    await createArchive(app, 'Menus');
    await captureSeeds(app, site.url);
    await expect(app.capture).toContainText('Complete');
    const editFlags = { canCut: false, canCopy: false, canPaste: true, canSelectAll: true };
    app.tell({ rightClick: { isEditable: true, selectionText: '', editFlags } });
    app.tell({ rightClick: { isEditable: false, selectionText: '', editFlags } });
    app.tell({ rightClick: { isEditable: false, selectionText: 'tide', editFlags: { canCopy: true } } });
    for (const ask of ['fullscreen', 'media']) app.tell({ ask });
    const noted = () =>
      readFileSync(diary, 'utf8')
        .split('\n')
        .filter((line) => !/^$|sleep|suspension|^Notif/.test(line));
    await expect
      .poll(noted)
      .toEqual(['Menu: paste selectAll', 'Menu: copy', 'fullscreen is granted', 'media is refused']);
  });

  test('a capture keeps the laptop awake, and quitting asks first', async ({ start, home }) => {
    const diary = join(home, 'diary');
    writeFileSync(diary, '');
    const site = await serve({ '/': page(links('a', 'b')), '*': anything });
    const app = await start({ DOUBLE_DIARY: diary });
    await createArchive(app, 'Awake');
    await captureSeeds(app, site.url, 60);
    await expect(app.pages).toHaveCount(1);
    app.tell({ choose: 'Quit' });
    await expect.poll(() => readFileSync(diary, 'utf8')).toContain('Quit anyway?');
    await app.press('Stop');
    await expect.poll(() => readFileSync(diary, 'utf8')).toMatch(/^prevent-app-suspension\n.*\nmay sleep\n$/);
  });

  test('the menus and macOS open files, and a capture that ends unseen is announced', async ({ start, home }) => {
    const diary = join(home, 'diary');
    writeFileSync(diary, '');
    const app = await start({ DOUBLE_DIARY: diary, DOUBLE_CHOOSES: saveWarc(home, 'Chosen') });
    await createArchive(app, 'Menus');
    app.tell({ choose: 'Open a file…' });
    await expect(app.pages).toHaveText([/Chosen/]);
    app.tell({ openFile: saveWarc(home, 'From the Finder') });
    await expect(app.pages).toHaveText([/From the Finder/]);

    let answer;
    const held = new Promise((resolve) => (answer = resolve));
    const site = await serve({ '/': () => held });
    await captureSeeds(app, site.url);
    await expect(app.window.getByRole('button', { name: 'Stop', exact: true })).toBeVisible();
    app.tell({ choose: 'Search' });
    await expect(app.window.getByLabel('Search for')).toBeVisible();
    answer(page('At last'));
    await expect(app.window.getByText('The capture has ended with 1 page.')).toBeVisible();
    await expect.poll(() => readFileSync(diary, 'utf8')).toContain('Notification: The capture has ended with 1 page.');

    app.tell({ choose: 'Open an archive…' });
    await app.press('Cancel');
    await expect(app.window.getByRole('dialog')).toBeHidden();
    app.tell({ choose: 'Close archive' });
    await expect(app.window.getByRole('region', { name: 'Recent archives' })).toBeVisible();
  });

  test('the proxies of the system’s settings are tried in turn', async ({ start }) => {
    const proxy = await serve({ '/': page('<title>By proxy</title>') });
    const site = await serve({});
    const app = await start({
      DOUBLE_SYSTEM_PROXY: `PROXY 127.0.0.1:${await freePort()}; PROXY 127.0.0.1:${proxy.port};DIRECT`,
    });
    await createArchive(app, 'Proxied');
    await captureSeeds(app, site.url);
    await expect(app.pages).toHaveText([/By proxy/]);
    expect(site.connections()).toBe(0);
  });
});
