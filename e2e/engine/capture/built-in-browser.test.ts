// Captures through the desktop host's driver, on the test double.
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { serveSampleSite } from '../../../electron/engine/sample-site.ts';
import { builtInBrowser } from '../../../electron/hosts/desktop/built-in-browser.ts';
import { app } from '../../electron-double/app.ts';
import { capture } from '../../harness/capture.ts';
import { anything, reply, scripted, serve } from '../../harness/site.ts';

vi.mock('electron', async () => ({
  ...(await import('../../electron-double/session.ts')),
  ...(await import('../../electron-double/window.ts')),
  Menu: {},
}));

const script = (code) => reply('text/javascript', code);

beforeAll(() => app.whenReady());

test('the self-test’s site is captured over HTTPS, with the file that only its worker fetches', async () => {
  const site = await serveSampleSite();
  const { stored } = await capture(site.url, { browser: builtInBrowser, network: site.network, depth: 0 });
  site.close();
  expect(stored).toEqual(expect.arrayContaining(['/tide-worker.js', '/data/tides.json']));
});

test('workers run, also those of other workers and of frames from other sites', async () => {
  const widget = await serve(
    {
      '/': scripted('', `new Worker('w.js'); setTimeout(() => get('la' + 'te'), 9000)`),
      '/w.js': script(`fetch('in-' + 'frame'); postMessage(1)`),
      '*': anything,
    },
    { host: '127.0.0.2' },
  );
  const site = await serve({
    '/': scripted(`<iframe src="${widget.url}"></iframe>`, `new Worker('outer.js'); new SharedWorker('shared.js')`),
    '/outer.js': script(`fetch('by-' + 'outer'); new Worker('inner.js').onmessage = () => postMessage(1)`),
    '/inner.js': script(`fetch('by-' + 'inner'); postMessage(1)`),
    '/shared.js': script(`fetch('by-' + 'shared')`),
    '*': anything,
  });
  const { stored } = await capture(site.url, { browser: builtInBrowser });
  expect(stored).toEqual(expect.arrayContaining(['/by-outer', '/by-inner', '/by-shared', '/in-frame', '/late']));
});

test('a worker that computes for long is waited for, and what it stored is gone on the next page', async () => {
  const site = await serve({
    '/': scripted('<a href="next">On</a>', `new Worker('w.js')`),
    '/w.js': script(`postMessage(1); indexedDB.open('d').onsuccess = () => {
      for (const end = Date.now() + 4000; Date.now() < end; );
      fetch('com' + 'puted');
    }`),
    '/next': scripted('', `indexedDB.databases().then((all) => get('databases-' + all.length))`),
    '*': anything,
  });
  const { stored } = await capture(site.url, { browser: builtInBrowser, parallelPages: 1 });
  expect(stored).toEqual(expect.arrayContaining(['/computed', '/databases-0']));
});

test.each(['DOUBLE_FAILS_AT', 'DOUBLE_HANGS_AT'])('with %s, a screenshot costs only the thumbnail', async (fault) => {
  vi.stubEnv(fault, 'Page.captureScreenshot');
  onTestFinished(() => vi.unstubAllEnvs());
  const site = await serve({ '/': scripted('', `get('la' + 'te').then(show)`), '*': anything });
  const { seed, records } = await capture(site.url, { browser: builtInBrowser, network: { stallMs: 8000 } });
  expect(seed.status).toBe('complete');
  expect(records.filter(({ type }) => type === 'resource').map(({ body }) => body.toString().trim())).toEqual([
    'content of /late',
  ]);
});
