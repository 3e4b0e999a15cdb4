import fc from 'fast-check';
import { expect, test } from 'vitest';
import { harmOf, isHarmfulLink, mentionsHarm } from './harm.ts';
import { carryScope, inScope } from './scope.ts';

const KINDS = ['page', 'prefix', 'host', 'domain'];
const SEED = 'http://example.org/news/index.html';

test.each([
  ['https://www.example.org/news/index.html', 'page'],
  ['http://example.org/news', 'prefix'],
  ['http://example.org/news/2026/a', 'prefix'],
  ['http://example.org/newsletter', 'host'],
  ['http://blog.example.org/news/', 'domain'],
  ['http://example.org:8080/news/', 'domain'],
  ['http://example.org.evil.example/news/', undefined],
])('the narrowest scope that holds %s is %s', (url, narrowest) => {
  expect(KINDS.find((kind) => inScope({ kind, roots: [SEED] }, url))).toBe(narrowest);
});

test('each scope holds its seed and all that a narrower one holds', () => {
  const hosts = fc.constantFrom('a.org', 'www.a.org', 'b.a.org', 'b.org');
  const url = fc
    .tuple(hosts, fc.array(fc.constantFrom('/', 'x', 'y'), { maxLength: 4 }))
    .map(([host, path]) => `http://${host}/${path.join('')}`);
  fc.assert(
    fc.property(url, url, (seed, other) => {
      expect(KINDS.every((kind) => inScope({ kind, roots: [seed] }, seed))).toBe(true);
      expect(KINDS.map((kind) => Number(inScope({ kind, roots: [seed] }, other))).join('')).toMatch(/^0*1*$/);
    }),
  );
});

test('a section that moves takes its scope along, but one that is gone does not become the whole site', () => {
  const scope = { kind: 'prefix', roots: [SEED] };
  expect(inScope(carryScope(scope, SEED, 'https://example.org/press/'), 'https://example.org/press/a')).toBe(true);
  expect(carryScope(scope, SEED, 'http://example.org/')).toBeUndefined();
});

test.each([
  ['/logout', ''],
  ['/user/sign_out.php', ''],
  ['/posts/7/delete', ''],
  ['/del.php?id=4', ''],
  ['/shop?add-to-cart=3', ''],
  ['/cart/add/3', ''],
  ['/u/1', 'Abmelden'],
  ['/u/1', 'Log out Ann'],
  ['/sign-out-everywhere', 'Sign out everywhere'],
  ['/u/1', 'Sign out of your account'],
  ['/u/1', 'Delete this photo'],
  ['/u/1', 'Buy now for $5'],
  ['/u/1', 'ログアウト'],
  ['/del_photo.php?id=4', ''],
  ['/remove-photo/4', 'Remove'],
  ['/p?id=4&token=f00', 'Send reminder'],
  ['/vote?id=4', ''],
  ['/w?id=start&rev=7&do=revert', ''],
])('%s “%s” acts', (path, label) => {
  for (const isSignedIn of [true, false]) expect(harmOf(`http://a.org${path}`, label, isSignedIn)).toBe('harmful');
});

test.each([
  ['/w.php?id=start&do=edit', ''],
  ['/index.php?title=A&veaction=edit', ''],
  ['/Front?action=edit&editor=text', 'Change'],
  ['/wiki.cgi?edit=Front', ''],
  ['/node/7/edit', ''],
  ['/wiki/Front/edit', 'Edit'],
  ['/bin/edit/Main/Front', 'Seite bearbeiten'],
  ['/wiki/Front/_edit', ''],
  ['/pages/editpage.action?pageId=4', ''],
  ['/w?e=Front', 'Edit this page'],
])('%s “%s” opens an edit form', (path, label) => expect(harmOf(`http://a.org${path}`, label, false)).toBe('editForm'));

test.each([
  ['/research/purchase/', 'Purchase'],
  ['/conference/submit?id=3', 'Submit'],
  ['/news?id=5', 'Remove barriers'],
  ['/news?id=6', 'Pay your fees by the end of May'],
])('%s “%s” can act only for someone who is signed in', (path, label) => {
  expect([false, true].map((isSignedIn) => harmOf(`http://a.org${path}`, label, isSignedIn))).toEqual([
    undefined,
    'harmful',
  ]);
});

test.each([
  ['/sql-delete.html', 'DELETE'],
  ['/api/Array/remove', 'remove()'],
  ['/docs/git/checkout', 'git checkout'],
  ['/donate/', 'Support us'],
  ['/help/logout-problems/', 'Logout problems'],
  ['/2026/05/buy-local', 'Why we buy local food'],
  ['/post?id=5', 'Cancel culture explained'],
  ['/find?q=delete&submit=Go', 'Search'],
  ['/js/checkout.js', ''],
  ['/news?id=5', 'Pay scales'],
  ['/news?id=5&lang=en', 'Submit abstracts'],
  ['/news/submit-abstracts/12', 'Submit abstracts'],
  ['/faculty/del-rio/123', 'Ana del Rio'],
  ['/people?id=3', 'Del Rio'],
  ['/manual/edit.html', 'Edit'],
  ['/docs/tool/edit', 'tool edit'],
  ['/wiki/Edit_distance', 'Edit distance'],
  ['/find?q=edit&edition=2', ''],
])('%s “%s” only talks', (path, label) => expect(isHarmfulLink(`http://a.org${path}`, label)).toBe(false));

test('a harmful word is found in any case and among any others', () => {
  const harmful = fc.mixedCase(fc.constant('d')).map((first) => `${first}elete`);
  fc.assert(fc.property(fc.lorem(), harmful, fc.lorem(), (...parts) => mentionsHarm(parts.join(' '))));
});
