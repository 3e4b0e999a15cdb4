import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { installedBrowser } from '../../../electron/capture/browser/installed-browser.ts';
import { restoreCrawls } from '../../../electron/crawl/holdings/restore.ts';
import { upgradeArchive } from '../../../electron/engine/upgrade.ts';
import { Workspace } from '../../../electron/engine/workspace.ts';
import { checkReplay } from '../../../electron/quality/check/check-replay.ts';
import { compareCaptures } from '../../../electron/quality/compare/comparison.ts';
import { capturesOfSite } from '../../../electron/quality/compare/site-capture.ts';
import { timelineOf } from '../../../electron/quality/compare/timeline.ts';
import { AssessedCrawl } from '../../../electron/quality/findings/assessed-crawl.ts';
import { Findings } from '../../../electron/quality/findings/findings.ts';
import { readPages } from '../../../electron/quality/findings/page-signs.ts';
import { ContactSheet } from '../../../electron/quality/review/contact-sheet.ts';
import { Reviews } from '../../../electron/quality/review/reviews.ts';
import { qualityOfSeeds } from '../../../electron/quality/review/seed-quality.ts';
import { signOffSeeds } from '../../../electron/quality/review/sign-off.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { describeReason } from '../../../shared/reasons.ts';
import { capture, newProfile } from '../../harness/capture.ts';
import { cutOff, picture } from '../../harness/faulty-site.ts';
import { links, page, redirect, serve } from '../../harness/site.ts';

async function withWorkspace(folder, work) {
  const workspace = await Workspace.open(await Archive.write(folder), newProfile());
  return work(workspace).finally(() => workspace.close());
}

async function findingsOf(archive, id) {
  const assessed = new AssessedCrawl(archive, id);
  await readPages(assessed, UNWATCHED);
  return new Findings(assessed, new Reviews(archive.journal));
}

test('a download that is cut short is no fault of the live site, whatever its host is called', async () => {
  const site = await serve({ '/': page('<img src="a.svg">'), '/a.svg': cutOff });
  const network = { names: { 'certificates.example.org': '127.0.0.1' }, proxiesFor: async () => [undefined] };
  const { folder, summary } = await capture(`http://certificates.example.org:${site.port}/`, { network, retries: 0 });
  await withWorkspace(folder, async ({ archive }) => {
    expect((await findingsOf(archive, summary.id)).all).toMatchObject([
      { cause: 'cutShort', title: '1 file was cut short' },
    ]);
  });
});

/** Rewrites an archive as format 1 had it: with sentences, and with journal lines that have no checksum. */
function downgrade(folder, file, known) {
  const lines = gunzipSync(readFileSync(file)).toString().trim().split('\n');
  const old = lines.map((json) => {
    const line = JSON.parse(json);
    if (!line.learned) return { ...line, reason: line.reason && describeReason(line.reason) };
    const learned = JSON.parse(line.learned);
    const warnings = [...learned.warnings.map(describeReason), 'An unknown warning.'];
    return { ...line, learned: JSON.stringify({ ...learned, warnings }) };
  });
  const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
  writeFileSync(file, gzipSync(jsonLines(old)));
  const common = { at: '2026-01-02T03:04:05.000Z', author: 'ann', kind: 'knownGap', replaced: null };
  const entries = known.map((key) => ({ id: crypto.randomUUID(), ...common, key, value: { title: '', count: 1 } }));
  writeFileSync(join(folder, 'journal.jsonl'), jsonLines(entries));
  writeFileSync(join(folder, 'stillweb.json'), '{"format":1,"name":"Old"}');
  rmSync(join(folder, 'cache'), { recursive: true });
}

test('an archive of format 1 shows the same when it is only read, half upgraded or upgraded', async () => {
  const site = await serve({
    '/': page(`<img src="a.svg">${links('loop', 'news')}`),
    '/a.svg': cutOff,
    '/loop': redirect('/loop'),
    '/news': page('<title>Page not found</title>'),
  });
  const { folder, summary } = await capture(site.url, { retries: 0 });
  const { id } = summary;
  const file = join(folder, 'crawls', id, 'frontier.jsonl.gz');
  const { warnings } = summary.seeds[0];
  const loop = warnings.find((warning) => warning.includes('redirect loop'));
  expect(warnings).toHaveLength(2);
  expect(loop).toMatch(/^A redirect loop was left\. Suggested rule: exclude /);
  const known = [`${id} trap ${site.url} ${loop}`, `${id} errorPage ${site.url} are error pages that answer 200`];
  downgrade(folder, file, known);
  const old = { frontier: readFileSync(file), manifest: readFileSync(join(folder, 'stillweb.json')) };
  const view = async (archive) => {
    const findings = await findingsOf(archive, id);
    return { ...findings.assessment(), warnings: findings.assessed.summary.seeds[0].warnings };
  };

  const reader = await Archive.read(folder);
  await restoreCrawls(reader);
  const expected = await view(reader).finally(() => reader.close());
  expect(expected.warnings).toEqual([...warnings, 'An unknown warning.']);
  expect(expected.findings.map(({ kind, cause, isKnown }) => [kind, cause, isKnown])).toEqual([
    ['missing', 'cutShort', false],
    ['errorPage', null, true],
    ['trap', null, true],
  ]);
  expect(readFileSync(file)).toEqual(old.frontier);

  // The second round is what a kill before the last step leaves.
  for (let round = 0; round < 2; round++) {
    writeFileSync(join(folder, 'stillweb.json'), old.manifest);
    writeFileSync(`${file}.new`, 'torn');
    rmSync(join(folder, 'cache'), { recursive: true });
    expect(await withWorkspace(folder, ({ archive }) => view(archive))).toEqual(expected);
    const stored = gunzipSync(readFileSync(file)).toString() + readFileSync(join(folder, 'journal.jsonl'), 'utf8');
    expect(stored).toContain('"trap":"redirectLoop"');
    expect(stored).not.toMatch(/Suggested rule|cut short|error pages/);
  }

  // A damaged file must not become a sound one that lacks its end.
  for (const lost of [4, 60]) {
    writeFileSync(join(folder, 'stillweb.json'), old.manifest);
    writeFileSync(file, old.frontier.subarray(0, -lost));
    const archive = await Archive.write(folder);
    await upgradeArchive(archive).finally(() => archive.close());
    expect(readFileSync(file)).toEqual(old.frontier.subarray(0, -lost));
  }
});

test('a page that two seeds reach is judged, listed and compared under both', async () => {
  const site = await serve({
    '/a': page(links('shared')),
    '/b': page(links('shared')),
    '/shared': page('<title>Page not found</title><img src="a.svg">'),
    '/a.svg': cutOff,
  });
  const seeds = [`${site.url}a`, `${site.url}b`];
  const { folder, summary } = await capture(seeds, { retries: 0 });
  site.routes['/shared'] = page('Gone', {}, 404);
  const later = [];
  for (const seed of seeds) later.push((await capture(seed, { folder })).summary.id);

  await withWorkspace(folder, async ({ archive }) => {
    const assessed = new AssessedCrawl(archive, summary.id);
    await checkReplay(assessed, assessed.pages, installedBrowser, UNWATCHED);
    const quality = { pages: 2, pagesChecked: 2, findings: [{ kind: 'missing', pageCount: 1 }, { kind: 'errorPage' }] };
    expect(await qualityOfSeeds(archive, summary.id, () => true)).toMatchObject([quality, quality]);
    const sheet = new ContactSheet(await findingsOf(archive, summary.id));
    for (const [at, seed] of seeds.entries()) {
      expect(sheet.list([seed], 0, 9).proofs).toMatchObject([
        { faults: ['Error page', 'Lacks 1 file'] },
        { url: seed },
      ]);
      expect(await compareCaptures(archive, { earlier: summary.id, later: later[at] }, UNWATCHED)).toMatchObject([
        { kind: 'vanished', url: `${site.url}shared` },
        { kind: 'same', url: seed },
      ]);
    }

    const stopping = new AbortController();
    const work = qualityOfSeeds(archive, summary.id, () => true, { signal: stopping.signal, report() {} });
    stopping.abort(new Error('stopped'));
    await expect(work).rejects.toThrow('stopped');
  });
});

test('a rejected crawl is judged by its own captures, and fills no gap of another', async () => {
  const site = await serve({ '/': page('<img src="a.svg">'), '/a.svg': picture('red') });
  const { folder, summary: rejected } = await capture(site.url);
  const { summary: kept } = await capture(site.url, {
    folder,
    rules: [{ type: 'extension', accept: false, value: 'svg' }],
  });
  await withWorkspace(folder, async ({ archive, reviews, catalog }) => {
    const judgement = { verdict: 'rejected', name: 'Ann', note: '' };
    signOffSeeds(await findingsOf(archive, rejected.id), reviews, [site.url], judgement);
    await catalog.catchUp();
    const titles = async ({ id }) => {
      const assessed = new AssessedCrawl(archive, id);
      await checkReplay(assessed, assessed.pages, installedBrowser, UNWATCHED);
      return (await findingsOf(archive, id)).all.map(({ title }) => title);
    };
    expect(await titles(rejected)).toEqual([]);
    expect(await titles(kept)).toEqual(['1 file is out of scope by a rule']);
    expect(timelineOf(archive, site.url)).toHaveLength(1);
    expect(timelineOf(archive, site.url, rejected.id)).toHaveLength(2);
    expect(capturesOfSite(archive, kept.id)).toMatchObject([{ id: kept.id }]);
    expect(capturesOfSite(archive, rejected.id)).toMatchObject([{ id: kept.id }, { id: rejected.id }]);
  });
});
