import { beforeAll, expect, test } from 'vitest';
import { readCheckOf } from '../../../electron/quality/check/check-file.ts';
import { ContactSheet } from '../../../electron/quality/review/contact-sheet.ts';
import { capture } from '../../harness/capture.ts';
import { cutOff, picture, prose } from '../../harness/faulty-site.ts';
import { withRepairs } from '../../harness/repairs.ts';
import { links, page, reply, scripted as withScript, serve } from '../../harness/site.ts';

/** The capture has a cookie that a new reader lacks, and only the viewer has wombat. */
const NEW_READER = `!document.cookie.includes('known')`;
const IN_VIEWER = `'_wb_wombat' in self`;
/** A page that meets what an earlier one has stored wipes itself out, which would be a finding. */
const REMEMBER = `if (${NEW_READER}) {
  if (localStorage.seen || sessionStorage.seen || document.cookie.includes('seen')) document.body.textContent = '';
  localStorage.seen = sessionStorage.seen = 1;
  document.cookie = 'seen=1';
}`;

const scripted = (body, code) => withScript(body, `${REMEMBER} ${code}`);

const pages = {
  '/throws': scripted(prose(2), `if (${NEW_READER}) missing();`),
  '/always': scripted(`${prose(3)}<iframe src="/track/telemetry"></iframe>`, 'missing();'),
  '/viewer': scripted(prose(4), `if (${IN_VIEWER}) document.body.textContent = 'Nothing';`),
  '/junk': scripted(`${prose(5)}<img src="junk.png"><img src="junk.png?pixel" width="1" height="1">`, ''),
  '/lazy': scripted(
    `${prose(6)}<p style="height: 9000px"></p><img id="far" loading="lazy" width="90" height="90">`,
    `if (${NEW_READER}) far.src = 'fa' + 'r';`,
  ),
  '/control': scripted(
    `${prose(7)}<button id="tide">Tide</button>`,
    `tide.onclick = () => ${NEW_READER} && get('ti' + 'de').then(show);`,
  ),
  '/ahead': scripted(
    prose(8),
    `if (${NEW_READER}) document.head.append(Object.assign(document.createElement('link'), { rel: 'prefetch', href: 'ne' + 'xt' }));`,
  ),
  '/scrolled': scripted(`${prose(11)}<p style="height: 3000px; background: navy"></p>`, 'scrollTo(0, 1500);'),
  '/gate': page('<title>Gate</title><link rel="stylesheet" href="gate.css"><input type="password">'),
  '/mended': scripted(
    '<title>Tides</title>',
    `get('tides').then(JSON.parse).then(show, () => show('An error occurred. ${prose(9, 12)}'));`,
  ),
};

let site;
let folder;
let found;

beforeAll(async () => {
  site = await serve({
    ...pages,
    '/robots.txt': reply('text/plain', '', { 'Set-Cookie': 'known=1' }),
    '/': page(links(...Object.keys(pages))),
    '/junk.png': reply('image/png', prose(10)),
    '/far': picture('red'),
    '/tide': reply('text/plain', 'High water'),
    '/gate.css': reply('text/css', '', {}, 403),
    '/tides': cutOff,
    '/track/telemetry': ({ response }) => void response.destroy(),
  });
  ({ folder } = await capture(site.url, { retries: 0 }));
  await withRepairs(folder, async ({ repairs }) => {
    await repairs.check();
    const findings = await repairs.findings();
    const ofViewer = readCheckOf(findings.assessed, `${site.url}viewer`)?.viewer;
    found = { ofViewer, all: findings.all, proofs: new ContactSheet(findings).list(null, 0, 99).proofs };
  });
});

const pathOf = ({ url }) => url.slice(site.origin.length);
const listed = (all) => all.map(({ severity, title, items }) => [severity, title, ...items(0, 9).map(pathOf).sort()]);

test('a check tells gaps, new errors and the viewer’s faults from what no reader misses', () => {
  expect(listed(found.all).sort()).toEqual([
    ['fault', '1 file was cut short', '/tides'],
    ['fault', '1 file was never asked for', '/far'],
    ['fault', '1 page has a script error that it did not have at capture', '/throws'],
    ['fault', '1 page is shown wrongly by the viewer', '/viewer'],
    ['gap', '1 file that a control asks for is not stored', '/tide'],
    ['gap', '1 page has a broken picture', '/junk'],
    ['gap', '1 page is an error page that answers 200', '/mended'],
    ['note', '2 files that no reader misses are not stored', '/gate.css', '/next'],
  ]);
  expect(found.ofViewer).toEqual({ fault: '100% of its text is wrong' });
  expect(found.proofs.find((proof) => pathOf(proof) === '/viewer').faults).toEqual(['Wrong in the viewer']);
});

test('a mended page is not faulted for the error message that it no longer shows', async () => {
  site.routes['/tides'] = reply('application/json', '"High water at noon"');
  await withRepairs(folder, async ({ repairs }) => {
    const { id } = (await repairs.findings()).all.find(({ cause }) => cause === 'cutShort');
    expect(await repairs.apply(id, 'patch')).toBe('Patched 1 address.');
    expect(listed((await repairs.findings()).all).flat()).not.toContain('/mended');
  });
});
