import { join } from 'node:path';
import { expect } from '@playwright/test';
import { captureSeeds, createArchive, goTo, snapshot, test } from '../harness/app.ts';
import { unpackedAt } from '../harness/canaries.ts';
import { prose } from '../harness/faulty-site.ts';
import { files, paper } from '../harness/papers.ts';
import { page, reply, serve } from '../harness/site.ts';

const picture = (colour) =>
  reply(
    'image/svg+xml',
    `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><circle cx="150" cy="100" r="90" fill="${colour}"/></svg>`,
  );

function societySite() {
  return serve({
    '/': page(`<title>Harbour Society</title><meta name="author" content="Ann Keeper"><h1>Harbour Society</h1>
      <img src="/crest.svg"><img src="/banner.svg"> <a href="/staff/jo.html">Jo</a> <a href="/tides">Tides</a>
      <a href="/rules">Rules</a>`),
    '/rules': ({ url }) =>
      page(`<title>Rules</title><link rel="canonical" href="/rules"><p>${prose(1)}
        ${url.search ? '' : '<a href="?print">Print</a>'}`),
    '/tides': page('<title>Tides</title><h1>Tides</h1>'),
    '/staff/jo.html': page(`<title>Jo Marlin</title><h1>Jo Marlin</h1><p>Lives at Cormorant Wharf.</p>
      <img src="/crest.svg"><img src="/photos/jo.svg"><a href="/files/cv.pdf">CV</a>`),
    '/crest.svg': picture('teal'),
    '/photos/jo.svg': picture('salmon'),
    '/files/cv.pdf': files.pdf(paper(1, 'Curriculum of Jo Marlin', 'Jo Marlin')),
  });
}

function stepsOf(app) {
  const { window } = app;
  const dialog = window.getByRole('dialog').filter({ has: window.getByRole('heading') });
  return {
    dialog,
    tab: (name) => window.getByRole('tab', { name }).click(),
    choose: async (menu, item) => {
      await app.press(menu);
      await window.getByRole('menuitem', { name: item }).click();
    },
    search: async (text) => {
      await app.press('Search');
      await window.getByRole('searchbox').first().fill(text);
      await window.keyboard.press('Enter');
    },
    captureAgain: async () => {
      // Replay tells captures apart by their second.
      await window.waitForTimeout(1100);
      await app.press('Seeds');
      await app.press('Capture all');
      await expect(window.getByLabel('Which capture').getByRole('option')).toHaveCount(2);
      await expect(app.capture.getByRole('button', { name: 'Findings' })).toBeVisible();
    },
    confirmErasure: async () => {
      await expect(dialog.getByRole('button', { name: 'Erase for good' })).toBeDisabled();
      await dialog.getByLabel('I understand').check();
      await app.press('Erase for good');
      await expect(dialog).toBeHidden();
    },
  };
}

test('a domain that turned into a casino is rejected, looked at, restored and erased', async ({ start, home }) => {
  const site = await societySite();
  const app = await start();
  const { window } = app;
  const { dialog, tab, choose, search, captureAgain, confirmErasure } = stepsOf(app);
  const homePage = (title) => app.pages.filter({ hasText: title });
  const widthOf = (name) => app.replayed.locator(`img[src$="${name}"]`).evaluate((image) => image.naturalWidth);
  const reject = async () => {
    await app.open('Review');
    await app.press('Sign off…');
    await dialog.getByLabel(/^Verdict on/).selectOption('Reject');
    await expect(dialog).toContainText('A rejected capture moves to the trash.');
    await dialog.getByLabel('Your name').fill('Curator');
    await dialog.getByLabel('Note').fill('The domain has lapsed');
    await snapshot(app, 'withdraw-reject');
    await app.press('Sign off');
    await expect(window.getByText('This capture was rejected, and is in the trash.')).toBeVisible();
  };
  await createArchive(app, 'Harbour');
  await captureSeeds(app, site.url);
  await expect(app.capture.getByRole('button', { name: 'Findings' })).toBeVisible();
  site.routes['/banner.svg'] = picture('gold');
  site.routes['/'] = page(`<title>Lucky Casino</title><meta name="author" content="Roulette Ltd">
    <h1>Lucky Casino</h1><p>Jackpot tonight</p><img src="/banner.svg"><img src="/crest.svg">`);
  await captureAgain();
  await expect(homePage('Lucky Casino')).toBeVisible();

  await test.step('Reject says what it does, and can be undone at once', async () => {
    await reject();
    await snapshot(app, 'withdraw-rejected');
    await app.press('Undo');
    await expect(window.getByText('Not signed off.')).toBeVisible();
    await expect(window.getByText('This capture was rejected')).toBeHidden();
    await reject();
  });

  await test.step('the earlier capture stands again, and borrows nothing from the casino', async () => {
    await app.open('Captures');
    await homePage('Harbour Society').click();
    await expect(homePage('Lucky Casino')).toBeHidden();
    await expect(app.replayed.getByRole('heading')).toHaveText('Harbour Society');
    await expect.poll(() => widthOf('crest.svg')).toBe(300);
    expect(await widthOf('banner.svg')).toBe(0);
    await app.pane.getByTitle('Show the captures of this page').click();
    await expect(app.pane.getByRole('list', { name: 'Captures of this page' }).getByRole('button')).toHaveCount(1);
    await snapshot(app, 'withdraw-captures');
    await app.press('Close replay');
    await search('jackpot OR society');
    await expect(window.getByRole('main')).toContainText('Ann Keeper');
    await expect(window.getByRole('main')).not.toContainText(/Casino|Roulette/);
    await app.press('Seeds');
    await expect(window.getByRole('grid')).not.toContainText('Rejected');
  });

  await test.step('the trash says who and when, and shows the casino, marked', async () => {
    await app.open('Trash');
    await expect(window.getByRole('article')).toContainText(/Rejected by Curator, .*: The domain has lapsed/);
    await app.press('Look at it');
    await expect(app.replayed.getByRole('heading')).toHaveText('Lucky Casino');
    await expect(app.pane).toContainText('In the trash. Only this window shows it.');
    await expect.poll(() => widthOf('banner.svg')).toBe(300);
    await app.pane.getByTitle('Show the captures of this page').click();
    await expect(app.pane.getByRole('button', { name: /In the trash/ })).toBeVisible();
    await snapshot(app, 'withdraw-trash');
    await app.pane.getByRole('button', { name: /First/ }).click();
    await expect(app.replayed.getByRole('heading')).toHaveText('Harbour Society');
    await expect(app.pane).not.toContainText('Only this window');
  });

  await test.step('Restore brings it back, and Move to trash takes it away again', async () => {
    await app.press('Restore');
    await expect(window.getByText('The trash is empty')).toBeVisible();
    await app.open('Captures');
    await expect(homePage('Lucky Casino')).toBeVisible();
    await choose('More to do with this capture', 'Move to trash');
    await expect(homePage('Lucky Casino')).toBeHidden();
    await window.getByRole('status').filter({ hasText: 'is in the trash' }).getByText('Undo').click();
    await expect(homePage('Lucky Casino')).toBeVisible();
    await choose('More to do with this capture', 'Move to trash');
    await window.getByLabel('Which capture').selectOption({ index: 0 });
    await app.press('Show the trash');
    await expect(window.getByRole('article')).toContainText('Moved to the trash by');
  });

  await test.step('Erase shows what goes, asks first, and leaves a note in the register', async () => {
    await app.press('Erase…');
    await expect(dialog.getByRole('list', { name: 'What goes' })).toContainText('banner.svg');
    await dialog.getByLabel('Why').fill('Not the society’s site');
    await snapshot(app, 'withdraw-erase');
    await confirmErasure();
    await expect(window.getByText('The trash is empty')).toBeVisible();
    await tab('Takedowns');
    await expect(window.getByRole('article')).toContainText('Not the society’s site');
    expect(unpackedAt(join(home, 'Documents', 'Stillweb', 'Harbour', 'warcs'))).not.toContain('Jackpot');
  });

  await test.step('a seed is erased with its row', async () => {
    await app.press('Seeds');
    await choose('More to do with seeds', 'Erase seed for good…');
    await dialog.getByLabel('Why').fill('Out of our remit');
    await confirmErasure();
    await expect(window.getByRole('main')).not.toContainText(`127.0.0.1:${site.port}`);
    await app.open('Captures');
    await expect(window.getByText('Nothing has been captured yet')).toBeVisible();
  });
});

test('a page is taken down with its picture and its document, lifted, and erased', async ({ start, home }) => {
  const site = await societySite();
  const app = await start();
  const { window } = app;
  const { dialog, choose, search, captureAgain, confirmErasure } = stepsOf(app);
  const card = window.getByRole('article');
  const record = window.getByRole('region', { name: 'Record', exact: true });
  const warcs = () => unpackedAt(join(home, 'Documents', 'Stillweb', 'Harbour', 'warcs'));
  await createArchive(app, 'Harbour');
  await captureSeeds(app, site.url);
  await expect(app.capture.getByRole('button', { name: 'Findings' })).toBeVisible();
  await app.press('Seeds');
  await choose('More to do with seeds', 'Export captures…');
  await window.getByLabel('Save it in').fill(home);
  await app.press('Save');
  await expect(window.getByText(/^Exported /)).toBeVisible();

  await test.step('the replay bar starts the case', async () => {
    await app.open('Captures');
    await app.pages.filter({ hasText: 'Tides' }).click();
    await expect(app.replayed.getByRole('heading')).toHaveText('Tides');
    await goTo(app, `${site.url}staff/jo.html`);
    await expect(app.replayed.getByRole('heading')).toHaveText('Jo Marlin');
    await choose('More to do with this page', 'Take down…');
    await dialog.getByLabel('How much').selectOption('The folder, and all in it');
    await expect(dialog.getByRole('textbox', { name: 'Address' })).toHaveValue(`${site.url}staff/`);
    await expect(dialog).toContainText('This covers 1 version of 1 address.');
    await expect(dialog.getByRole('checkbox')).toHaveCount(3);
    await expect(dialog).toContainText('1 earlier export holds it.');
    for (const name of [/jo\.svg/, /cv\.pdf/]) await dialog.getByRole('checkbox', { name }).check();
    await dialog.getByLabel('Who asked').fill('Jo Marlin');
    await dialog.getByLabel('Why').fill('It gives a home address');
    await snapshot(app, 'takedown-dialog');
    await app.press('Hide');
    await expect(app.pane).toContainText('Taken down. Only this window shows it.');
    await snapshot(app, 'takedown-replay');
    await app.press('Close replay');
  });

  await test.step('access:restricted finds the records, which cannot be opened', async () => {
    await search('access:restricted');
    await expect(window.getByRole('main')).toContainText('3 records');
    await snapshot(app, 'takedown-search');
    await app.open('Captures');
    await app.pages.filter({ hasText: 'staff/jo' }).click();
    await app.press('Show its record');
    await expect(window.getByText('Restricted, as it was taken down.')).toBeVisible();
    await choose('More to do with this record', 'Erase for good…');
    await expect(dialog).toContainText('What goes: 1 version');
    await snapshot(app, 'takedown-erase-address');
    await app.press('Cancel');
    await snapshot(app, 'takedown-record');
  });

  await test.step('the register lifts the case, and puts it in force again', async () => {
    await app.open('Takedowns');
    await expect(card).toContainText('Asked by Jo Marlin: It gives a home address');
    await expect(card).toContainText('3 versions hidden.');
    await app.press('Lift…');
    await app.press('Lift');
    await expect(card).toContainText('Lifted by');
    await search('access:open');
    await expect(window.getByRole('main')).toContainText('Jo Marlin');
    await app.open('Takedowns');
    await app.press('Hide again');
  });

  await test.step('what is erased still names its export, and is hidden when it is captured again', async () => {
    expect(warcs()).toContain('Cormorant');
    await app.press('Erase…');
    await expect(dialog).toContainText('What goes: 3 versions');
    await confirmErasure();
    expect(warcs()).not.toContain('Cormorant');
    await captureAgain();
    await app.open('Takedowns');
    await expect(card).toContainText('3 versions erased. 3 versions hidden.');
    await expect(card).toContainText('1 earlier export holds it.');
  });

  await test.step('a new case can erase at once', async () => {
    await app.press('Take down…');
    await dialog.getByRole('textbox', { name: 'Address' }).fill(`${site.url}tides`);
    await expect(dialog).toContainText('This covers 2 versions');
    await dialog.getByLabel('Who asked').fill('The harbour master');
    await dialog.getByLabel('Why').fill('The table is wrong');
    await dialog.getByRole('radio', { name: /^Erase/ }).check();
    await dialog.getByRole('button', { name: 'Erase…' }).click();
    await confirmErasure();
    await expect(card).toHaveCount(2);
    await expect(card.first()).toContainText('2 versions erased.');
    await snapshot(app, 'takedown-register');
  });

  await test.step('a copy goes with its page, and a view is not taken for a page of its own', async () => {
    await app.open('Captures');
    await expect(app.pane).toBeHidden();
    // The frame's first message is held back, so that the address is entered before the pane has opened its page.
    const held = await window.evaluateHandle(() => ({
      message: new Promise((resolve) => {
        const hold = (event) => {
          event.stopImmediatePropagation();
          resolve(event);
        };
        addEventListener('message', hold, { capture: true, once: true });
      }),
    }));
    await app.pages.filter({ hasText: 'Harbour Society' }).click();
    await goTo(app, `${site.url}rules#/fees`);
    await held.evaluate(async ({ message }) => {
      const { data, origin, source } = await message;
      dispatchEvent(new MessageEvent('message', { data, origin, source }));
    });
    await expect(app.replayed.getByRole('link', { name: 'Print' })).toBeVisible();
    await choose('More to do with this page', 'Take down…');
    await expect(dialog).toContainText('This address covers all of them.');
    await expect(dialog.getByRole('checkbox', { name: /print/ })).toBeChecked();
    await dialog.getByLabel('Who asked').fill('The secretary');
    await dialog.getByLabel('Why').fill('They were never agreed');
    await snapshot(app, 'takedown-copies');
    await app.press('Hide');
    await expect(window.getByText('4 versions are hidden.')).toBeVisible();
    await app.press('Close replay');
  });

  await test.step('a record that is erased just after an edit gives way to another', async () => {
    await app.press('Catalog');
    await window.getByRole('option', { name: /crest\.svg/ }).click();
    await expect(record.locator('[data-element="title"]')).toHaveValue('crest.svg');
    await record.locator('[data-element="title"]').fill('The crest');
    await choose('More to do with this record', 'Erase for good…');
    await dialog.getByLabel('Why').fill('Not ours to keep');
    await confirmErasure();
    await expect(window.getByRole('option', { name: /crest\.svg/ })).toBeHidden();
    await expect(record.locator('[data-element="title"]')).toHaveValue('Harbour Society');
  });

  await test.step('the last day of an embargo follows an undo', async () => {
    const day = record.getByLabel('Last day of the embargo');
    await record.getByRole('combobox', { name: 'Access' }).selectOption('Embargoed until');
    for (const last of ['2090-05-01', '2091-06-02']) {
      await day.fill(last);
      await window.keyboard.press('Control+S');
      await expect(record.getByRole('status')).toHaveText('Saved');
    }
    await window.getByRole('option', { name: /Harbour Society/ }).click();
    await window.keyboard.press('Control+Z');
    await expect(day).toHaveValue('2090-05-01');
    await app.press('Close archive');
    await expect(window.getByRole('button', { name: /^Harbour/ })).toBeVisible();
  });
});
