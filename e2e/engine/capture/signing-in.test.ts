import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { SessionSecrets } from '../../../electron/crawl/folder/echoes.ts';
import { ExactWindows } from '../../../electron/engine/exact-windows.ts';
import { signIn } from '../../../electron/engine/sign-in.ts';
import { Workspace } from '../../../electron/engine/workspace.ts';
import { findCapture } from '../../../electron/replay/lookup.ts';
import { Fields } from '../../../electron/warc/http-head.ts';
import { seedSettings } from '../../../shared/api/settings.ts';
import { capture, newProfile, readRecords, testNetwork } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { person, until } from '../../harness/person.ts';
import { scratch } from '../../harness/scratch.ts';
import { anything, links, page, redirect, scripted, serve, wordsFor } from '../../harness/site.ts';

const PASSWORD = 'canary-password';

function filesThatHold(folder, ...secrets) {
  return readdirSync(folder, { recursive: true }).filter((name) => {
    if (!statSync(join(folder, name)).isFile()) return false;
    const bytes = readFileSync(join(folder, name));
    return secrets.some((secret) => (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).includes(secret));
  });
}

function member() {
  const { evaluate, sees, ...rest } = person();
  async function logIn() {
    await sees('Who are you');
    await evaluate(`document.forms[0].x.value = '${PASSWORD}'; document.forms[0].submit()`);
    await sees('Welcome');
  }
  return { evaluate, sees, logIn, ...rest };
}

/** Its password field has a name that gives nothing away. A session is good for so many `visits`. */
async function membersSite({ visits = Infinity, method = 'post' } = {}) {
  const paths = Array.from({ length: 20 }, (_, number) => `/${number}`);
  const state = { session: 0, left: 0 };
  const guarded = (answer) => (request) => {
    return request.headers.cookie?.includes(`canary-cookie-${state.session}`) && state.left-- > 0
      ? answer(request)
      : redirect('/login');
  };
  const site = await serve({
    '/login': page(`Who are you<form method="${method}" action="/enter"><input type="password" name="x"></form>`),
    '/enter': ({ body, path }) => {
      Object.assign(state, { session: state.session + 1, left: state.session === 0 ? visits : Infinity });
      return (body + path).includes(PASSWORD)
        ? redirect('/', { 'Set-Cookie': `id=canary-cookie-${state.session}; HttpOnly` })
        : redirect('/login');
    },
    '/': guarded(() =>
      scripted(
        `Welcome ${links(...paths)}`,
        `get('token-' + (localStorage.token ? 'known' : 'new')); localStorage.token = 1`,
      ),
    ),
    '/token-new': anything,
    '/token-known': anything,
    '*': guarded(({ path }) => page(wordsFor(Number(path.slice(1))), { 'Set-Cookie': 'seen=canary-cookie-seen' })),
  });
  return site;
}

async function signInTo(site, profile) {
  const { browser, logIn, leave } = member();
  const done = new AbortController();
  const signing = signIn(
    [{ url: site.url, settings: seedSettings.parse({}) }],
    { browser, network: testNetwork() },
    profile.secrets,
    done.signal,
  );
  await logIn();
  done.abort();
  expect(await signing).toBe(true);
  await leave();
}

test('a sign-in from the browser is used, stays out of the archive, and restricts what it captures', async () => {
  const site = await membersSite();
  const profile = newProfile();
  await signInTo(site, profile);
  const { seed, folder, stored, responses, pages } = await capture(site.url, { profile, signIn: true });
  expect(seed).toMatchObject({ status: 'complete', counts: { pages: 21 } });
  expect(stored).toContain('/token-known');
  expect(filesThatHold(folder, PASSWORD, 'canary-cookie')).toEqual([]);
  expect(responses.find(({ url }) => url.endsWith('/3')).fields['Stillweb-Removed-Fields']).toBe('Set-Cookie');
  expect(pages.every(({ isRestricted }) => isRestricted)).toBe(true);
  if (process.platform !== 'win32') expect(statSync(join(profile.folder, 'secrets.json')).mode & 0o077).toBe(0);

  const archive = await Archive.read(folder);
  const find = (allows) =>
    findCapture(archive.captures, { url: site.url, method: 'GET', fields: new Fields() }, Date.now(), allows);
  expect([find()?.url, find(({ restricted }) => !restricted)]).toEqual([site.url, undefined]);
  archive.close();
});

test('a session that lapses holds its seed back, and signing in again finishes it', async () => {
  const site = await membersSite({ visits: 9 });
  const profile = newProfile();
  await signInTo(site, profile);
  const first = await capture(site.url, { profile, signIn: true });
  expect(first.seed).toMatchObject({
    status: 'blocked',
    needsSignIn: true,
    warnings: [expect.stringContaining('Sign in again')],
  });
  expect(first.pages.map(({ url }) => url)).not.toContain(`${site.url}login`);

  const elsewhere = await capture(site.url, { folder: first.folder, resume: first.summary.id });
  expect(elsewhere.seed.warnings).toEqual([expect.stringContaining('holds no sign-in')]);

  await signInTo(site, profile);
  const second = await capture(site.url, { profile, folder: first.folder, resume: first.summary.id });
  expect(second.seed).toMatchObject({ status: 'complete', needsSignIn: false, counts: { pages: 21 } });
});

test.each(['post', 'get'])('recording by hand keeps what was browsed, but no log-in sent by %s', async (method) => {
  const site = await membersSite({ method });
  const { browser, logIn, evaluate, sees, leave } = member();
  const folder = scratch();
  const workspace = await Workspace.open(await Archive.create(folder), newProfile());
  workspace.addSeeds([site.url], {});
  const tools = () => ({ browser, network: testNetwork() });
  await new ExactWindows(workspace, tools, () => {}).recordByHand(site.url);
  const { done } = workspace.running;
  await logIn();
  await evaluate('document.links[4].click()');
  await sees(wordsFor(4));
  await leave();
  const summary = await done;
  const { pages } = workspace.archive.pages.list({ filter: '', order: 'url', offset: 0, limit: 10 });
  await workspace.close();
  expect(summary.state).toBe('finished');
  expect(pages.map(({ url, isRestricted }) => [url.slice(site.origin.length), isRestricted])).toEqual([
    ['/', true],
    ['/4', true],
    ['/login', false],
  ]);
  expect(filesThatHold(folder, PASSWORD, 'canary-cookie')).toEqual([]);
});

test('a password in a seed is HTTP authentication for that origin alone, and moves to the profile', async () => {
  const basic = btoa(`ann@example:${PASSWORD}`);
  const other = await serve({ '*': anything }, { host: '127.0.0.2' });
  const inside = scripted(`<img src="${other.url}photo">`, `get('data')`);
  const site = await serve({
    '*': ({ headers }) =>
      headers.authorization === `Basic ${basic}` ? inside : page('', { 'WWW-Authenticate': 'Basic' }, 401),
  });
  const archive = join(scratch(), 'archive');
  const { code, errors } = await stillweb([
    'capture',
    site.url.replace('//', `//ann%40example:${PASSWORD}@`),
    '--archive',
    archive,
  ]);
  expect({ code, errors }).toEqual({ code: 0, errors: [] });
  expect(readRecords(archive).find(({ type, url }) => type === 'response' && url.endsWith('/data')).head).toContain(
    '200 OK',
  );
  expect(other.log.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  expect(filesThatHold(archive, PASSWORD, basic)).toEqual([]);
});

/** A site behind HTTP authentication, and a profile that holds an account for each of the paths. */
async function passwordSite(answer, accounts = { '': 'ann' }) {
  const site = await serve({
    '*': (request) => {
      const [user] = atob(request.headers.authorization?.slice(6) ?? '').split(':');
      return (user && answer({ ...request, user })) || page('', { 'WWW-Authenticate': 'Basic' }, 401);
    },
  });
  const profile = newProfile();
  for (const [path, user] of Object.entries(accounts))
    profile.secrets.update(site.url + path, { account: { user, password: PASSWORD } });
  return { site, options: { profile, signIn: true } };
}

test.each([
  ['markup', page('<img src="/photo">')],
  ['a script', scripted('', `get('/pho' + 'to')`)],
])('a sign-in that lapses at a file named by %s is noticed, and resuming gets the file', async (_by, home) => {
  let state = 'first';
  const { site, options } = await passwordSite((request) => {
    if (request.path === '/photo' && state === 'first') state = 'shut';
    return state !== 'shut' && (request.path === '/' ? home : anything(request));
  });
  const first = await capture(site.url, options);
  expect(first.seed).toMatchObject({ status: 'blocked', needsSignIn: true });
  state = 'open';
  const second = await capture(site.url, { ...options, folder: first.folder, resume: first.summary.id });
  expect([second.seed.status, second.stored.includes('/photo')]).toEqual(['complete', true]);
});

test('two seeds on one site are each captured with their own account', async () => {
  const { site, options } = await passwordSite(({ user }) => page(user), { 'a/': 'ann', 'b/': 'bob' });
  const { responses } = await capture([`${site.url}a/`, `${site.url}b/`], options);
  const bodyOf = (path) => String(responses.find(({ url }) => url === site.url + path).body);
  expect([bodyOf('a/'), bodyOf('b/')]).toEqual(['<!doctype html>ann', '<!doctype html>bob']);
});

test('a form to change the password is no lapse, and a redirect does not carry the password into the archive', async () => {
  const { site, options } = await passwordSite(({ path, headers }) =>
    path === '/away'
      ? redirect(`http://ann:${PASSWORD}@${headers.host}/there`)
      : page(`<input type="password">${links('/away')}`),
  );
  const { seed, folder } = await capture(site.url, options);
  expect(seed).toMatchObject({ status: 'complete', counts: { pages: 2 } });
  expect(filesThatHold(folder, PASSWORD)).toEqual([]);
});

test('an open seed gets its own copy of a file that a signed-in seed fetched first', async () => {
  const shared = await serve({ '*': anything }, { host: '127.0.0.2' });
  const home = page(`<img src="${shared.url}logo">`);
  const open = await serve({ '/': () => until(() => shared.asked().includes('/logo')).then(() => home) });
  const { site, options } = await passwordSite(() => home);
  const seeds = [{ url: site.url, signIn: true }, open.url];
  const { responses } = await capture(seeds, { profile: options.profile });
  const copies = responses.filter(({ url }) => url.endsWith('/logo'));
  expect(copies.map(({ fields }) => fields['Stillweb-Access'])).toEqual(['restricted', undefined]);
});

test('what an open seed gets by the session of a signed-in one is restricted, and no visit of it is kept', async () => {
  const site = await serve({
    '/staff/': ({ headers }) =>
      headers.authorization
        ? page('Staff', { 'Set-Cookie': 'session=ann; Path=/' })
        : page('Who?', { 'WWW-Authenticate': 'Basic realm="x"' }, 401),
    '/open/': () =>
      until(() => site.asked().filter((path) => path === '/staff/').length > 1).then(() =>
        sleep(300, page(links('list'))),
      ),
    '/open/list': ({ headers }) => scripted(headers.cookie ? 'Members' : 'Guests', ''),
  });
  const profile = newProfile();
  profile.secrets.update(`${site.url}staff/`, { account: { user: 'ann', password: PASSWORD } });
  const seeds = [{ url: `${site.url}staff/`, signIn: true }, `${site.url}open/`];
  const { responses, folder } = await capture(seeds, { profile });
  const { body, fields } = responses.find(({ url }) => url.endsWith('/list'));
  expect([String(body).includes('Members'), fields['Stillweb-Access']]).toEqual([true, 'restricted']);
  expect(
    readdirSync(folder, { recursive: true }).filter(
      (name) => name.startsWith('visits/') && statSync(join(folder, name)).size > 0,
    ),
  ).toEqual([]);
});

test('a password is looked for however many cookies have come since', () => {
  const secrets = new SessionSecrets();
  secrets.addSignIn({ cookies: [], storage: {}, account: { user: 'ann', password: PASSWORD } });
  for (let at = 0; at < 500; at++) secrets.addExchange(new Fields(), Fields.of({ 'Set-Cookie': `id=renewed-${at}` }));
  expect([PASSWORD, 'renewed-499', 'renewed-0'].map((text) => secrets.areIn(text))).toEqual([true, true, false]);
});
