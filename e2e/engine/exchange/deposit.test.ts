import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { undepositedCrawls } from '../../../electron/exchange/export-log/deposits.ts';
import { addTakedown, liftCase } from '../../../electron/takedowns/register.ts';
import { capture } from '../../harness/capture.ts';
import { exportedFrom, reimported } from '../../harness/exports.ts';
import { openArchive } from '../../harness/foreign.ts';
import { freePort, links, page, reply, serve } from '../../harness/site.ts';

test('a deposit holds the accepted captures alone, and any bag tells which of its captures are not', async () => {
  const shop = await serve({ '/': page(links('/old')), '/old': page('<title>Withdrawn</title>') });
  const mill = await serve({ '/': page(`<title>Mill</title>${links('/wheel')}`), '/wheel': page('millrace') });
  const { folder, summary: first } = await capture([shop.url, mill.url]);
  shop.routes['/'] = page(`<title>Shop</title>${links('/new')}`);
  shop.routes['/new'] = page('<title>Arrivals</title>');
  const { summary: second } = await capture([shop.url, mill.url], { folder });
  const own = await openArchive(folder);
  await own.catalog.catchUp();
  const sign = ({ id }, { url: seed }, verdict) => {
    const signOff = {
      capture: id,
      seed,
      at: new Date().toISOString(),
      verdict,
      name: 'Curator',
      note: '',
      findings: [],
    };
    own.workspace.reviews.sign(id, new Map([[seed, signOff]]));
  };
  const verdicts = ({ files }) =>
    parse(files['data/metadata/submissionDocumentation/sign-offs.csv'], { columns: true }).map(
      ({ Capture, Seed, Verdict }) => [Capture, Seed, Verdict],
    );
  await expect(exportedFrom(own, 'bagit', { accepted: {} })).rejects.toThrow('Sign a capture off first');
  sign(first, shop, 'rejected');
  sign(second, shop, 'accepted');
  sign(second, mill, 'gaps');

  // The mill did not change, so its second capture consists of revisits of the first.
  const deposit = await exportedFrom(own, 'bagit', { accepted: {} });
  expect(verdicts(deposit)).toEqual([
    [second.id, shop.url, 'Accepted'],
    [second.id, mill.url, 'Accepted with known gaps'],
  ]);
  for (const part of ['Arrivals', 'millrace']) expect(deposit.text).toContain(part);
  for (const part of ['Withdrawn', '/old', first.id]) expect(deposit.text).not.toContain(part);
  expect(deposit.notes).toEqual([]);
  await (await reimported({ path: join(deposit.path, 'data/objects/warcs') })).close();

  const crates = await exportedFrom(own, 'crate', { accepted: {} });
  expect(crates.text).toContain(`${shop.url}new`);
  expect(crates.text).not.toContain(`${shop.url}old`);

  const whole = await exportedFrom(own, 'bagit', {});
  expect(verdicts(whole).slice(2)).toEqual([[first.id, mill.url, 'Not signed off']]);
  expect(whole.notes).toEqual([
    expect.stringMatching(/^Left out as rejected or in the trash: \d+ captures\.$/),
    'It holds 3 captures of seeds, of which 1 is not signed off.',
  ]);

  sign(first, mill, 'accepted');
  const earlier = await exportedFrom(own, 'bagit', { accepted: { capture: first.id } });
  expect(verdicts(earlier)).toEqual([[first.id, mill.url, 'Accepted']]);
  for (const part of [shop.url, second.id]) expect(earlier.text).not.toContain(part);
  await own.close();
});

test('a deposit has what its pages borrow, and tells of a seed whose capture changed after the sign-off', async () => {
  const shop = await serve({
    '/': page(`<link rel=stylesheet href=/shop.css>${links('/old')}`),
    '/old': page('<title>Withdrawn</title>'),
    '/shop.css': reply('text/css', 'body { background: url(/awning.png) }'),
    '/awning.png': reply('image/png', 'striped canvas'),
  });
  // Resuming tries the mill's picture again too, and gains nothing.
  const mill = await serve({ '/': page(`<img src=http://127.0.0.1:${await freePort()}/wheel.png>`) });
  // What is borrowed is then a revisit, whose original is in a third capture.
  const { folder } = await capture(shop.url);
  await capture(shop.url, { folder });
  shop.routes['/'] = page('<link rel=stylesheet href=/shop.css><img src=/sign.png>');
  shop.routes['/shop.css'] = page('Busy', {}, 500);
  const { summary } = await capture([shop.url, mill.url], { folder, retries: 0 });
  const deposit = async (...toSign) => {
    const own = await openArchive(folder);
    await own.catalog.catchUp();
    const at = new Date().toISOString();
    const signOff = { capture: summary.id, at, verdict: 'accepted', name: 'Curator', note: '', findings: [] };
    own.workspace.reviews.sign(summary.id, new Map(toSign.map((seed) => [seed, { ...signOff, seed }])));
    const bag = await exportedFrom(own, 'bagit', { accepted: {} }).finally(own.close);
    const rows = parse(bag.files['data/metadata/submissionDocumentation/sign-offs.csv'], { columns: true });
    return { ...bag, verdicts: rows.map(({ Verdict }) => Verdict) };
  };

  const reviewed = await deposit(shop.url, mill.url);
  expect(reviewed.verdicts).toEqual(['Accepted', 'Accepted']);
  expect(reviewed.text).not.toContain('Withdrawn');
  const copy = await reimported({ path: join(reviewed.path, 'data/objects/warcs') });
  expect(await copy.replayed(`${shop.url}shop.css`)).toContain('awning.png');
  expect(await copy.replayed(`${shop.url}awning.png`)).toBe('striped canvas');
  await copy.close();

  shop.routes['/shop.css'] = reply('text/css', 'body { color: green }');
  await capture([], { folder, resume: summary.id });
  expect(await deposit()).toMatchObject({
    verdicts: ['Accepted, but changed after the sign-off', 'Accepted'],
    notes: ['It holds 2 captures of seeds, of which 1 changed after the sign-off.'],
  });
  expect(await deposit(shop.url)).toMatchObject({ verdicts: ['Accepted', 'Accepted'], notes: [] });
});

test('a bag’s findings quote nothing that is closed, and it is outdated once that opens', async () => {
  const site = await serve({
    '/': page(`<title>Games</title><embed src="janedoe.swf">${links('news')}`),
    '/janedoe.swf': reply('application/x-shockwave-flash', 'FWS'),
    '/news': page('<title>News</title>The mill has reopened'),
  });
  const { folder } = await capture(site.url);
  site.routes['/news'] = page('<title>News</title><h1>Page not found</h1>');
  const { summary } = await capture(site.url, { folder });
  const own = await openArchive(folder);
  await own.catalog.catchUp();
  const findingsIn = ({ files }) => String(files[`data/metadata/submissionDocumentation/${summary.id}/quality.json`]);
  const whole = await exportedFrom(own, 'bagit');
  const quoted = /janedoe|It says/g;
  expect(findingsIn(whole).match(quoted)).toHaveLength(2);
  rmSync(join(folder, 'export-log'), { recursive: true });

  const hide = (path, from) =>
    addTakedown(own.archive, {
      target: { url: site.url + path, isPrefix: false, from },
      also: [],
      askedBy: 'Jo',
      reason: 'Privacy',
    });
  hide('janedoe.swf');
  const { id } = hide('news', summary.startedAt);
  await own.catalog.catchUp();
  expect(findingsIn(await exportedFrom(own, 'bagit'))).not.toMatch(quoted);
  expect(undepositedCrawls(own.catalog)).toEqual([]);
  liftCase(own.archive, id, true);
  await own.catalog.catchUp();
  expect(undepositedCrawls(own.catalog)).toMatchObject([{ crawl: summary.id }]);
  await own.close();
});
