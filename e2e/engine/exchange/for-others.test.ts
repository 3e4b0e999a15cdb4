// What researchers, finding aids and other players get.
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { saveAccessAddress } from '../../../electron/exchange/access-address.ts';
import { formatNamed, runExport } from '../../../electron/exchange/export/export.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { sweep } from '../../../electron/exchange/sweep/sweep.ts';
import { saveCollection } from '../../../electron/seeds/collection-edits.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { analyser } from '../../../shared/api/analysers.ts';
import { capture, newProfile } from '../../harness/capture.ts';
import { exportedFrom } from '../../harness/exports.ts';
import { openArchive } from '../../harness/foreign.ts';
import { ROOT, scratch } from '../../harness/scratch.ts';
import { edit, setSeedAccess } from '../../harness/serving.ts';
import { links, page, reply, serve } from '../../harness/site.ts';
import { elementsOf, named, texts, validate } from '../../harness/xml.ts';

const EAD_SCHEMA = join(ROOT, '..', 'shared', 'samples', 'schemas', 'ead.xsd');
const FIRST = page('<title>=Minutes</title><p>First draft. Home phone: 020 7946 0958');
const SECOND = page('<title>=Minutes</title><p>Second draft');

let site;
let opened;
let between;

async function single(format, choice = {}) {
  const path = join(scratch(), 'out');
  await runExport(new Selection(opened.catalog, choice), formatNamed(format), path, UNWATCHED);
  return readFileSync(path, 'utf8');
}

beforeAll(async () => {
  site = await serve({
    '/': page(`<title>Board & <friends></title>${links('/minutes', '/CON.exe?..%2F..', '/staff', '/closed/')}`),
    '/robots.txt': reply('text/plain', 'User-agent: *\nDisallow: /closed/'),
    '/minutes': FIRST,
    '/CON.exe': reply('application/x-msdownload', gzipSync('a program'), { 'Content-Encoding': 'gzip' }),
    '/staff': page('<title>Staff</title>staffword'),
  });
  const { folder } = await capture(site.url);
  between = Date.now();
  site.routes['/minutes'] = SECOND;
  await capture(site.url, { folder });
  opened = await openArchive(folder);
  setSeedAccess(opened.workspace, site.url, '');
  const record = { description: 'What the board published', subject: 'Governance; Minutes', identifier: 'WA-7' };
  saveCollection(opened.workspace.seeds, {
    name: 'Board',
    record,
    access: '',
    settings: {},
    join: [site.url],
    leave: [],
  });
  saveAccessAddress(opened.archive, 'https://archive.test/web');
  await opened.catalog.catchUp();
  await edit(opened.workspace, `${site.url}staff`, { 'admin.access': ['Restricted'] });
  await opened.catalog.catchUp();
});

afterAll(() => opened?.close());

test('files come as the site sent them, under safe names, with a manifest that is true', async () => {
  const { files } = await exportedFrom(opened, 'files');
  const read = (name) => files[join(name)];
  const rows = parse(files['manifest.csv'], { columns: true, bom: true });
  expect(rows.map(({ address }) => address.slice(site.origin.length)).sort()).toEqual([
    '/',
    '/CON.exe?..%2F..',
    '/minutes',
  ]);
  for (const { file, sha256, bytes } of rows) {
    expect(file).toMatch(/^files\/[a-z\d-]+\/[a-z\d-]+\.(?:html|bin)$/);
    expect([hash('sha256', read(file)), String(read(file).length)]).toEqual([sha256, bytes]);
  }
  const minutes = rows.find(({ address }) => address.endsWith('minutes'));
  expect([minutes.title, String(read(minutes.file)), String(read(minutes.text))]).toEqual([
    "'=Minutes",
    SECOND.body,
    'Second draft',
  ]);
  expect(String(read(rows.find(({ file }) => file.endsWith('.bin')).file))).toBe('a program');
  expect(parse(files['links.csv'], { bom: true })).toContainEqual([
    site.url,
    expect.any(String),
    `${site.url}minutes`,
    'link',
  ]);
});

test('files and crates are of the latest version, of a date, or of all', async () => {
  const drafts = async (choice) => {
    const { files, text } = await exportedFrom(opened, 'files', choice);
    return [
      ['First', 'Second'].filter((word) => text.includes(`${word} draft`)),
      parse(files['manifest.csv']).length - 1,
    ];
  };
  expect(await drafts({ versions: between })).toEqual([['First'], 3]);
  expect(await drafts({ versions: 'all' })).toEqual([['First', 'Second'], 6]);
  expect(await drafts({ versions: 'all', query: { text: 'first' } })).toEqual([['First', 'Second'], 2]);
  const crates = await single('crate', { versions: between, records: [`${site.url}minutes`] });
  expect(crates).toContain(Buffer.from(FIRST.body).toString('base64'));
});

test('the finding aid has the site with its link and provenance, and the sheet fits it', async () => {
  const xml = await single('ead', { collections: ['Board'] });
  if (existsSync(EAD_SCHEMA)) validate(EAD_SCHEMA, [xml, await single('ead')]);
  const elements = elementsOf(xml);
  const [component] = named(elements, 'c');
  expect(texts(elements, 'unittitle')).toEqual(['Board', 'Board & <friends>']);
  expect(texts(component.inside, 'extent')).toEqual(['1 website', '2 captures']);
  expect(texts(component.inside, 'p').join(' ')).toMatch(
    /in its folder.*obeyed robots\.txt.*1 address closed to crawlers.*not been reviewed/,
  );
  const link = named(elements, 'dao')[0].attributes['xlink:href'];
  expect(link).toMatch(new RegExp(`^https://archive.test/web/replay.html#\\d{14}/${site.url}$`));
  const [, row] = parse(await single('archivesspace', { collections: ['Board'] }), { columns: true });
  expect(row).toMatchObject({ ead: 'WA-7', ao_ref_id: component.attributes.id, nonrep_file_uri: link });
});

test('a WACZ has each page’s text, and its collection’s title and description', async () => {
  const { files, lines } = await exportedFrom(opened, 'wacz', { collections: ['Board'] });
  const pages = lines('pages/pages.jsonl').map((line) => JSON.parse(line));
  const ofMinutes = pages.filter(({ url }) => url?.endsWith('minutes'));
  expect(ofMinutes.map(({ text }) => text.slice(0, 5)).sort()).toEqual(['First', 'Secon']);
  expect(JSON.parse(files['datapackage.json'])).toMatchObject({
    title: 'Board',
    description: 'What the board published',
  });
});

test('pywb gets a rule for what is closed and was included, and no file otherwise', async () => {
  const rulesOf = ({ files }) =>
    Object.entries(files).flatMap(([name, bytes]) => (name.endsWith('.aclj') ? String(bytes) : []));
  expect(rulesOf(await exportedFrom(opened, 'warc'))).toEqual([]);
  expect(rulesOf(await exportedFrom(opened, 'warc', { include: [`${site.url}staff`] }))).toEqual([
    `1,0,0,127:${site.port})/staff### - {"access":"exclude","url":"${site.url}staff"}\n`,
  ]);
});

test('a bag has what the analysers say of each different version', async () => {
  const profile = newProfile();
  profile.update({ analysers: [analyser.parse({ label: 'Kind', command: 'file --brief', mimePattern: 'text/html' })] });
  const path = join(scratch(), 'bag');
  await runExport(new Selection(opened.catalog, {}, profile), formatNamed('bagit'), path, UNWATCHED);
  const xml = readFileSync(join(path, 'data', 'metadata', 'analyses.xml'), 'utf8');
  expect(xml.match(/HTML document/g)).toHaveLength(3);
  expect(readFileSync(join(path, 'manifest-sha256.txt'), 'utf8')).toContain('analyses.xml');
});

test('the sweep finds what only an earlier version has', async () => {
  const [found, ...others] = await sweep(new Selection(opened.catalog, { versions: 'all' }), UNWATCHED);
  expect([found.url, found.signs[0].kind, others]).toEqual([`${site.url}minutes`, 'telephone', []]);
});
