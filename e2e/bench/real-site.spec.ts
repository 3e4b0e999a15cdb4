// Debian's python3.11-doc, whole, over HTTPS, from the window. It takes minutes, so it runs with the benchmark.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import sirv from 'sirv';
import { makeCertificate } from '../../electron/capture/network/certificate.ts';
import { captureSeeds, createArchive, goTo, snapshot, test } from '../harness/app.ts';
import { serve } from '../harness/site.ts';

test('the Python manual is captured, and browses with its styles and scripts when its server is gone', async ({
  start,
  home,
}) => {
  const tls = await makeCertificate();
  writeFileSync(join(home, 'authority.pem'), tls.cert);
  const files = sirv('/usr/share/doc/python3.11/html');
  const site = await serve({ '*': ({ request, response }) => void files(request, response) }, { tls });
  const app = await start({ NODE_EXTRA_CA_CERTS: join(home, 'authority.pem') });
  await createArchive(app, 'Python manual');
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText(/[4-9]\d pages/, { timeout: 120_000 });
  await snapshot(app, 'running');
  await expect(app.capture).not.toContainText('Capturing', { timeout: 800_000 });
  console.log((await app.capture.innerText()).replace(/\s+/g, ' '));
  await expect(app.capture).toContainText('Complete');

  site.close();
  const afterwards = await serve({}, { port: site.port });
  const origins = new Set();
  app.window.on('request', (request) => request.url().startsWith('http') && origins.add(new URL(request.url()).origin));
  await app.pages.first().click();
  await app.replayed.getByRole('link', { name: 'Library Reference' }).click();
  await app.replayed.getByRole('link', { name: 'Built-in Functions' }).first().click();
  await expect(app.replayed.getByRole('heading', { name: 'Built-in Functions', level: 1 })).toBeVisible();
  await expect(app.replayed.locator('.highlight pre').first()).toHaveCSS('border-top-style', 'solid');
  // A script adds these.
  await expect(app.replayed.locator('.copybutton').first()).toBeAttached();

  await goTo(app, `${site.url}tutorial/introduction.html`);
  await expect(app.replayed.getByRole('heading', { level: 1 })).toContainText('An Informal Introduction');
  await snapshot(app, 'real-site');
  expect(afterwards.connections()).toBe(0);
  expect([...origins].filter((origin) => !origin.startsWith('http://127.0.0.1:'))).toEqual([]);
});
