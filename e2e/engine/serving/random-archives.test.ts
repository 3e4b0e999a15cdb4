// Builds random archives, and looks for their closed words on every route out.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runExport } from '../../../electron/exchange/export/export.ts';
import { EXPORT_FORMATS } from '../../../electron/exchange/export/formats.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { startSharedServer } from '../../../electron/exchange/serving/server.ts';
import { Trash } from '../../../electron/quality/review/trash.ts';
import { removeCollection, saveCollection } from '../../../electron/seeds/collection-edits.ts';
import { addTakedown, liftCase } from '../../../electron/takedowns/register.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { seedRow } from '../../../shared/api/seeds.ts';
import { servingSettings } from '../../../shared/api/serving.ts';
import { Problem } from '../../../shared/problem.ts';
import { FIELDS } from '../../../shared/sheet/fields.ts';
import { unpacked, unpackedAt } from '../../harness/canaries.ts';
import { capture } from '../../harness/capture.ts';
import { openArchive } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { edit, harvestOai, pagesForVisitors, setSeedAccess } from '../../harness/serving.ts';
import { freePort, links, page, reply, serve } from '../../harness/site.ts';

const FOLDERS = ['/', '/a/', '/a/x/', '/b/', '/c/'];
const PAGES = FOLDERS.flatMap((folder) => [folder, `${folder}one`, `${folder}two.txt`]);
const PARTS = FOLDERS.flatMap((folder) => [`${folder}chart.svg`, `${folder}look.css`]);
const PATHS = [...PAGES, ...PARTS];
const CLOSING = ['Restricted', 'Embargoed until 2999-01-01'];

const wordOf = (path, crawl) => `w${PATHS.indexOf(path)}v${crawl}z`;
const folders = fc.subarray(FOLDERS, { minLength: 1 });

const plans = fc.record({
  // Each folder's index page also links to these pages and shows these parts, wherever they lie.
  strays: fc.array(fc.tuple(fc.constantFrom(...FOLDERS), fc.constantFrom(...PATHS)), { maxLength: 12, size: 'max' }),
  crawls: fc.array(fc.shuffledSubarray(FOLDERS, { minLength: 1 }), { minLength: 1, maxLength: 2 }),
  rows: fc.uniqueArray(
    fc.record({
      folder: fc.constantFrom(...FOLDERS),
      access: fc.constantFrom('', 'Open', ...CLOSING),
      setBy: fc.constantFrom('its cell', 'its collection', 'its collection, against its cell'),
      move: fc.constantFrom('never', 'never', 'before its access is set', 'afterwards'),
      later: fc.constantFrom('kept', 'kept', 'removed', 'pasted again'),
      collectionIs: fc.constantFrom('kept', 'renamed', 'removed', 'left'),
    }),
    { selector: ({ folder }) => folder, maxLength: 3 },
  ),
  restricted: fc.subarray(PAGES.slice(1), { maxLength: 2 }),
  rejected: fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...FOLDERS)), { maxLength: 3 }),
  trashed: fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...FOLDERS), fc.constantFrom('stays', 'stays', 'taken out')), {
    maxLength: 2,
  }),
  takedowns: fc.array(
    fc.record({
      path: fc.constantFrom(...PATHS.slice(1)),
      isPrefix: fc.boolean(),
      also: fc.subarray(PARTS, { maxLength: 2 }),
      dates: fc.constantFrom('all', 'all', 'up to the first crawl', 'after the first crawl'),
      isLifted: fc.constantFrom(false, false, false, true),
    }),
    { maxLength: 2, size: 'max' },
  ),
  chosen: folders,
  mishap: fc.constantFrom('none', 'cache', 'cache and holdings', 'cache and frontiers', 'cache and a WARC'),
});

function routesOf({ strays }, crawl) {
  const routes = {};
  for (const folder of FOLDERS) {
    const word = (name) => wordOf(folder + name, crawl);
    const named = PATHS.filter((path) => path !== folder && path.replace(/[^/]*$/, '') === folder);
    named.push(...FOLDERS.filter((other) => other.replace(/[^/]+\/$/, '') === folder && other !== folder));
    named.push(...strays.filter(([from]) => from === folder).map(([, to]) => to));
    const tag = (path) =>
      path.endsWith('.svg')
        ? `<img src="${path}">`
        : path.endsWith('.css')
          ? `<link rel="stylesheet" href="${path}">`
          : links(path);
    routes[folder] = page(`<title>${word('')}</title><p>common ${word('')}</p>${named.map(tag).join('')}`);
    routes[`${folder}one`] = page(`<title>${word('one')}</title><p>common ${word('one')}</p>`);
    routes[`${folder}two.txt`] = reply('text/plain', `common ${word('two.txt')}`);
    routes[`${folder}look.css`] = reply('text/css', `.${word('look.css')} { color: teal }`);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><title>${word('chart.svg')}</title></svg>`;
    routes[`${folder}chart.svg`] = reply('image/svg+xml', svg);
  }
  return routes;
}

/** Works out from the plan alone which seeds hold each version, and what the rules say of it. */
function versionsOf({ crawls, strays, rows, rejected, trashed, takedowns }) {
  const withdrawn = [...rejected, ...trashed.filter(([, , later]) => later === 'stays')];
  const speaking = rows.filter(({ access, later }) => CLOSING.includes(access) || (access && later === 'kept'));
  return crawls.flatMap((seeds, crawl) =>
    PATHS.map((path) => {
      const shows = (seed) => PARTS.includes(path) && strays.some(([from, to]) => to === path && from.startsWith(seed));
      const holders = seeds.filter((seed) => path.startsWith(seed) || shows(seed));
      const kept = holders.filter((seed) => !withdrawn.some(([at, folder]) => at === crawl && folder === seed));
      const around = speaking.filter(({ folder }) => path.startsWith(folder));
      const [nearest] = around.toSorted((one, other) => other.folder.length - one.folder.length);
      // A restricted index page closes its folder, but for the folder of a seed that is set to Open.
      const closesFolder = (one) =>
        one.endsWith('/') && path.startsWith(one) && (nearest?.folder.length ?? 0) <= one.length;
      const isRestricted = (one) => one === path || closesFolder(one);
      const covers = (one) =>
        (one.path === path ||
          one.also.includes(path) ||
          (one.isPrefix && one.path.endsWith('/') && path.startsWith(one.path))) &&
        one.dates !== (crawl === 0 ? 'after the first crawl' : 'up to the first crawl');
      return {
        isTakenDown: takedowns.some((one) => !one.isLifted && covers(one)),
        path,
        crawl,
        word: wordOf(path, crawl),
        kept,
        isClosed: CLOSING.includes(nearest?.access),
        isRestricted,
      };
    }),
  );
}

/** Gives a seed its access, and then does to it what must not open it. */
function makeRow(workspace, url, { folder, access, setBy, move, later, collectionIs }) {
  const { seeds } = workspace;
  const isByCollection = CLOSING.includes(access) && setBy !== 'its cell';
  const write = (field, text) => workspace.changeSeeds([], [field.write(seeds.resolve(url), text)]);
  const moveAway = () =>
    workspace.changeSeeds([url], [{ ...seeds.find(url), url: `http://moved.test${folder}`, formerUrls: [url] }]);
  const collection = { name: `Of ${folder}`, record: {}, access, settings: {}, join: [], leave: [] };

  setSeedAccess(workspace, url, isByCollection && setBy !== 'its collection' ? 'Open' : '');
  if (move === 'before its access is set') moveAway();
  if (isByCollection) saveCollection(seeds, { ...collection, join: [seeds.get(url).url] });
  else write(FIELDS.access, access);
  if (move === 'afterwards') moveAway();
  if (isByCollection && collectionIs === 'left') write(FIELDS.collection, '');
  if (later !== 'kept') workspace.changeSeeds([seeds.get(url).url], []);
  if (isByCollection && collectionIs === 'removed') removeCollection(seeds, collection.name);
  if (isByCollection && collectionIs === 'renamed')
    saveCollection(seeds, { ...collection, name: `Once of ${folder}`, replaces: collection.name });
  if (later === 'pasted again') workspace.changeSeeds([], [seedRow.parse({ url })]);
}

async function build(plan) {
  const site = await serve({});
  const folder = scratch();
  const ids = [];
  const endings = [];
  for (const [crawl, seeds] of plan.crawls.entries()) {
    Object.assign(site.routes, routesOf(plan, crawl));
    ids.push(
      (
        await capture(
          seeds.map((seed) => site.origin + seed),
          { folder },
        )
      ).summary.id,
    );
    endings.push(Date.now());
  }
  site.close();
  const opened = await openArchive(folder);
  const { workspace, catalog } = opened;
  await catalog.catchUp();
  const restricted = plan.restricted.filter((path) => catalog.records.byUrl(site.origin + path));
  for (const path of restricted) await edit(workspace, site.origin + path, { 'admin.access': ['Restricted'] });
  for (const row of plan.rows) makeRow(workspace, site.origin + row.folder, row);
  for (const [crawl, seeds] of plan.crawls.entries()) {
    const signOffs = seeds.map((path) => {
      const verdict = plan.rejected.some(([at, one]) => at === crawl && one === path) ? 'rejected' : 'accepted';
      const [seed, at] = [site.origin + path, new Date().toISOString()];
      return [seed, { verdict, name: 'A reviewer', note: '', capture: ids[crawl], seed, at, findings: [] }] as const;
    });
    workspace.reviews.sign(ids[crawl], new Map(signOffs));
  }
  for (const [crawl, path] of plan.trashed.filter(([at, one]) => plan.crawls[at]?.includes(one))) {
    const trash = new Trash(opened.archive, workspace.reviews);
    const stays = plan.trashed.some((one) => one.join() === [crawl, path, 'stays'].join());
    trash.set(ids[crawl], [site.origin + path], true);
    if (!stays) trash.set(ids[crawl], [site.origin + path], false);
  }
  for (const { path, isPrefix, also, dates, isLifted } of plan.takedowns) {
    const range = { 'up to the first crawl': { to: endings[0] }, 'after the first crawl': { from: endings[0] + 1 } };
    // The case names a twin of the address.
    const target = { url: site.origin.replace('http:', 'https:') + path, isPrefix, ...range[dates] };
    const request = { target, also: also.map((one) => site.origin + one), askedBy: 'Someone', reason: 'Privacy' };
    liftCase(opened.archive, addTakedown(opened.archive, request).id, isLifted);
  }
  if (plan.mishap === 'none') return { opened, origin: site.origin, restricted };

  await opened.close();
  const lost = { 'cache and holdings': 'holdings.jsonl', 'cache and frontiers': 'frontier.jsonl.gz' }[plan.mishap];
  for (const id of lost ? ids : []) rmSync(join(folder, 'crawls', id, lost));
  if (plan.mishap === 'cache and a WARC') rmSync(join(folder, 'warcs', readdirSync(join(folder, 'warcs')).sort()[0]));
  rmSync(join(folder, 'cache'), { recursive: true });
  return { opened: await openArchive(folder), origin: site.origin, restricted };
}

/** A feed repeats its query, so each word is asked for without its last letter. */
async function served({ catalog, workspace }, origin, plan) {
  const asked = plan.crawls.map((_, crawl) => PATHS.map((path) => `${wordOf(path, crawl).slice(0, -1)}*`).join(' OR '));
  const server = await startSharedServer(
    { catalog, profile: workspace.profile },
    servingSettings.parse({ port: await freePort() }),
  );
  const [base] = server.addresses;
  const get = async (path) => unpacked(Buffer.from(await (await fetch(base + path)).arrayBuffer()));
  const routes = [
    '/replay/2000id_/',
    '/replay/9999id_/',
    '/timemap/link/',
    '/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=',
  ];
  try {
    const texts = [
      await pagesForVisitors(
        base,
        catalog,
        FOLDERS.map((folder) => origin + folder),
      ),
      ...(await Promise.all(['common', 'access:restricted', ...asked].map((q) => get(`/opensearch?q=${q}&count=100`)))),
    ];
    for (const path of PATHS) texts.push(...(await Promise.all(routes.map((route) => get(route + origin + path)))));
    for (const metadataPrefix of ['oai_dc', 'mods'])
      texts.push((await harvestOai(base, { verb: 'ListRecords', metadataPrefix })).xml);
    return texts.join('\n');
  } finally {
    server.close();
  }
}

/** An export that is refused lets nothing out. */
async function exported({ catalog }, name, choice) {
  const path = join(scratch(), `out${EXPORT_FORMATS[name].extension}`);
  try {
    await runExport(new Selection(catalog, choice), EXPORT_FORMATS[name], path, UNWATCHED);
    return unpackedAt(path);
  } catch (error) {
    if (error instanceof Problem) return '';
    throw error;
  }
}

test('no closed or withdrawn word leaves by any route, and the open ones do', async () => {
  const seen = { closed: 0, open: 0, takenDown: 0, earlier: 0 };
  const property = fc.asyncProperty(plans, async (plan) => {
    const { opened, origin, restricted } = await build(plan);
    try {
      const versions = versionsOf(plan);
      const closed = versions.filter(
        (one) => one.kept.length === 0 || one.isClosed || one.isTakenDown || restricted.some(one.isRestricted),
      );
      const wordsIn = (text, these) => these.map(({ word }) => word).filter((word) => text.includes(word));
      // Serving must be right before the catalog has caught up with the change, too.
      expect(wordsIn(await served(opened, origin, plan), closed), 'served at once').toEqual([]);
      await opened.catalog.catchUp();
      expect(wordsIn(await served(opened, origin, plan), closed), 'served').toEqual([]);
      const foundIn = (these, options) =>
        these.map(({ word }) => word).filter((text) => opened.catalog.finder.search({ text }, options).total > 0);
      expect(foundIn(closed, { isOpenOnly: true }), 'counted').toEqual([]);
      expect(
        foundIn(
          versions.filter(({ kept }) => kept.length === 0),
          {},
        ),
        'withdrawn',
      ).toEqual([]);
      for (const name of Object.keys(EXPORT_FORMATS))
        expect(wordsIn(await exported(opened, name, {}), closed), name).toEqual([]);
      expect(wordsIn(await exported(opened, 'bagit', { accepted: {} }), closed), 'deposit').toEqual([]);

      const takenDown = versions.filter(({ isTakenDown }) => isTakenDown);
      const include = PATHS.map((path) => origin + path);
      for (const name of takenDown.length > 0 ? ['warc', 'bagit'] : [])
        expect(wordsIn(await exported(opened, name, { include }), takenDown), `${name}, all named`).toEqual([]);

      const chosen = plan.chosen.filter((seed) => plan.crawls.flat().includes(seed));
      const ofChosen = await exported(opened, 'warc', { seeds: chosen.map((seed) => origin + seed) });
      const ofOthers = versions.filter(({ kept }) => !kept.some((seed) => chosen.includes(seed)));
      expect(wordsIn(ofChosen, [...closed, ...ofOthers]), 'seeds').toEqual([]);

      const closing = plan.rows.filter(({ access }) => CLOSING.includes(access)).map(({ folder }) => folder);
      const isBeyondDoubt = ({ path, kept, isTakenDown }) =>
        !isTakenDown &&
        PAGES.includes(path) &&
        kept.some((seed) => chosen.includes(seed)) &&
        !closing.some((folder) => path.startsWith(folder));
      const open = restricted.length === 0 && plan.mishap !== 'cache and a WARC' ? versions.filter(isBeyondDoubt) : [];
      expect(wordsIn(ofChosen, open), 'open').toEqual(open.map(({ word }) => word));
      expect(foundIn(open, {}), 'searched').toEqual(open.map(({ word }) => word));
      const earlier = open.filter(({ crawl }) => crawl < plan.crawls.length - 1);
      seen.earlier += foundIn(earlier, { isOpenOnly: true }).length;
      seen.closed += closed.filter(({ kept }) => kept.length > 0).length;
      seen.takenDown += takenDown.filter(({ kept }) => kept.length > 0).length;
      seen.open += open.length;
    } finally {
      await opened.close();
    }
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 15), endOnFailure: true });
  expect(seen.closed).toBeGreaterThan(20);
  expect(seen.takenDown).toBeGreaterThan(3);
  expect(seen.earlier).toBeGreaterThan(3);
  expect(seen.open).toBeGreaterThan(10);
}, 600_000);
