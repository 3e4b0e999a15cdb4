import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import UTIF from 'utif2';
import { goTo, snapshot, test } from '../harness/app.ts';
import { pdf, postScript, show } from '../harness/documents.ts';
import { openArchive, response, saved } from '../harness/foreign.ts';

const SITE = 'http://harbour.test/';

function leaflet(year, ...pages) {
  const body = pdf(postScript(pages.map((text) => show(text, 40, 72, 700))));
  const date = { 'WARC-Date': `${year}-03-25T12:00:00Z` };
  return response(`${SITE}leaflet.pdf`, body, { 'Content-Type': 'application/pdf' }, date);
}

test('the pane shows each version of a PDF, a TIFF, and where a mail link leads', async ({ start, home }) => {
  const stripes = new Uint8Array(600 * 200 * 4).map((_, at) => (at % 4 === 3 || at % 400 < 200 ? 255 : 60 * (at % 4)));
  const archive = await openArchive();
  await archive.import(
    saved(
      'harbour.warc',
      response(
        SITE,
        '<title>Harbour</title><a href="mailto:desk@harbour.test">Write</a> <a href="leaflet.pdf">Read</a>',
      ),
      response(`${SITE}plan.tif`, Buffer.from(UTIF.encodeImage(stripes, 600, 200)), { 'Content-Type': 'image/tiff' }),
      leaflet(2014, 'First edition'),
      leaflet(2016, 'Second edition', 'Appendix'),
    ),
  );
  await archive.close();
  const settings = { operator: { url: '', email: '' }, recent: [{ path: archive.folder, name: 'Harbour' }] };
  writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify(settings));

  const app = await start();
  const { pane, replayed } = app;
  const widthOf = (name) =>
    expect.poll(() => pane.getByRole('img', { name }).evaluate((picture) => picture.naturalWidth), { timeout: 30_000 });
  await app.press(/^Harbour/);
  await app.open('Captures');
  await app.pages.filter({ hasText: /^Harbour/ }).click();
  await replayed.getByRole('link', { name: 'Write' }).click();
  await expect(pane.getByRole('status')).toContainText('mailto:desk@harbour.test');
  await snapshot(app, 'pane-mail-link');

  await replayed.getByRole('link', { name: 'Read' }).click();
  await widthOf('Page 1 of 1').toBeGreaterThan(0);
  await pane.getByRole('button', { name: /^Captured / }).click();
  await snapshot(app, 'pane-earlier-pdf');
  await pane.getByRole('button', { name: /Differs$/ }).click();
  await widthOf('Page 1 of 2').toBeGreaterThan(0);

  await goTo(app, `${SITE}plan.tif`);
  await widthOf('Page 1 of 1').toBe(600);
  await snapshot(app, 'pane-tiff');
});
