import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { effectiveSettings } from '../../../shared/api/settings.ts';
import { patternFault, patternFinds } from '../../../shared/scope/pattern.ts';
import { decide, refuseFile } from '../../../shared/scope/rules.ts';
import { toSurt } from '../../../shared/url/surt.ts';
import { browsertrixConfig } from './browsertrix.ts';
import { CrawlConfig } from './crawl-config.ts';
import { heritrixJob } from './heritrix.ts';
import { portablePattern } from './portable-pattern.ts';

const one = fc.constantFrom;
const joined = (parts, most, glue = '') => fc.array(parts, { maxLength: most }).map((all) => all.join(glue));

const host = one(
  'example.org',
  'www.example.org',
  'shop.example.org',
  'example.org:8080',
  'myexample.org',
  '127.0.0.1',
);
const path = joined(one('news', 'newsletter', 'a+b', 'x.ZIP', 'y.pdf;v=1', ''), 3, '/');
const address = fc
  .tuple(one('http', 'https'), host, path, one('', '', '?sort=up&amp;', '?f=a.zip'))
  .map(([scheme, name, rest, query]) => `${scheme}://${name}/${rest}${query}`);
const valued = (type, value) => fc.record({ type: fc.constant(type), accept: fc.boolean(), value });
const rule = fc.oneof(
  valued('host', fc.oneof(host, one('example.org:443', 'a.test, *.example.org'))),
  valued('domain', host),
  valued('extension', one('zip', '*.pdf, iso')),
  valued('regex', one('[?&]sort=', '(?i)NEWS$', '^https:', 'a\\+b|&amp;', '\\.\\pL{3}\\z')),
  valued('surt', fc.oneof(host, address)),
  valued(
    'surt',
    fc.tuple(address, fc.integer({ min: 10, max: 40 })).map(([url, end]) => toSurt(url).slice(0, end)),
  ),
);
const seed = fc.record({
  url: address,
  settings: fc
    .record({
      scope: one('page', 'prefix', 'host', 'domain'),
      depth: one(null, 0, 2),
      embedsFromAnywhere: fc.boolean(),
      maxPathSegments: one(null, 2, 20),
      rules: fc.array(rule, { maxLength: 4 }),
    })
    .map(effectiveSettings),
});
const addresses = fc.array(address, { minLength: 30, maxLength: 30 });

const jobOf = (given) =>
  Object.fromEntries(Object.entries(heritrixJob(given)).map(([name, text]) => [name, [...text].join('')]));
const isTaken = ({ url, settings }, candidate) => decide(settings, [url], candidate).refusal === null;
const seedAt = (url, own = {}) => ({ url, settings: effectiveSettings(own) });
const order = (...seeds) => new CrawlConfig('Harbour & <co>', seeds, { url: 'https://example.org/us', email: '' });

test('an expression finds the same addresses in the other crawlers’ syntax', () => {
  const pieces = [
    'a',
    'B',
    '.',
    '/',
    '\\d',
    '\\W',
    '[^a-c]',
    '[]&&[]',
    '[[:upper:]]',
    '\\pL',
    '\\x41',
    '\\Q+.\\E',
    '{',
  ];
  const syntax = ['(?i)', '(?-i)', '(?i:', '(', '(?P<n>', ')', ')', '|', '*', '+?', '{2}', '^', '\\z', '\\b', 'é'];
  const pattern = joined(one(...pieces, ...syntax), 7).filter((text) => !patternFault(text));
  const texts = fc.array(joined(one(...'aAbB1/+.[&{'.split('')), 5), { minLength: 20, maxLength: 20 });
  fc.assert(
    fc.property(pattern, texts, (written, all) => {
      const portable = new RegExp(portablePattern(written));
      for (const text of all) expect(portable.test(text), text).toBe(patternFinds(written, text));
    }),
    { numRuns: 500 },
  );
});

describe('Browsertrix', () => {
  test('takes the pages and the embeds that Stillweb takes', () => {
    fc.assert(
      fc.property(seed, addresses, (given, urls) => {
        const { seeds, blockRules } = load(browsertrixConfig(order(given)));
        const [{ include, exclude }] = seeds;
        for (const url of urls) {
          const finds = (pattern) => new RegExp(pattern).test(url);
          expect(include.some(finds) && !exclude.some(finds), url).toBe(isTaken(given, { url, as: 'link', depth: 0 }));
          const isBlocked = blockRules
            .filter(({ inFrameUrl = '' }) => new RegExp(inFrameUrl).test(given.url))
            .some((block) => finds(block.url) !== (block.type === 'allowOnly'));
          expect(!isBlocked, url).toBe(isTaken(given, { url, as: 'embed', depth: 0 }));
        }
      }),
    );
  });

  test('gets the gentlest pace and the sum of the quotas, and is told what it cannot do', () => {
    const given = order(
      seedAt('http://a.test/', { delayMs: 2000, maxPages: 10, maxBytes: 5, depth: null }),
      seedAt('http://b.test/', { maxPages: 30, rules: [{ type: 'mime', accept: false, value: 'video/*\nseeds: []' }] }),
    );
    const text = browsertrixConfig(given);
    expect(load(text)).toMatchObject({ pageExtraDelay: 2, pageLimit: 40, seeds: [{ depth: -1 }, { depth: 3 }] });
    expect(load(text)).not.toHaveProperty('sizeLimit');
    expect(text).toMatch(/# - The rule “Exclude files of the type video.*” has no equivalent \(http:\/\/b.test\/\)/);
    expect(text).toMatch(/# - A limit of size for each seed has no equivalent.* \(http:\/\/a.test\/\)/);
  });
});

describe('Heritrix', () => {
  const children = (node, name) => node.children.filter((child) => child.name === name);
  const property = (node, name) => children(node, 'property').find(({ attribs }) => attribs.name === name);

  function setting(job, key) {
    return DomUtils.findOne(
      ({ attribs }) => attribs.key === key,
      parseDocument(job['crawler-beans.cxml'], { xmlMode: true }),
    );
  }

  /** Reads the written rules as Heritrix does: whole matches, and the last opinion decides. */
  function decision(holder, { url, hops, type }) {
    const matches = (pattern, text) => new RegExp(`^(?:${pattern.replace('(?i)', '')})$`).test(text);
    const opinions = children(children(holder, 'list')[0], 'bean').map((node) => {
      const value = (name) => property(node, name).attribs.value;
      const listed = () => children(children(property(node, 'regexList'), 'list')[0], 'value');
      return {
        Reject: () => 'REJECT',
        MatchesListRegex: () => listed().some((item) => matches(DomUtils.textContent(item), url)) && value('decision'),
        HopsPathMatchesRegex: () => matches(value('regex'), hops) && value('decision'),
        ContentTypeMatchesRegex: () => matches(value('regex'), type) && value('decision'),
      }[node.attribs.class.match(/(\w+)DecideRule$/)[1]]?.();
    });
    return opinions.findLast(Boolean);
  }

  test('takes the links, embeds and redirects that Stillweb takes', () => {
    fc.assert(
      fc.property(seed, addresses, one('L', 'LRL', 'LLL', 'E', 'EE', 'R'), (given, urls, hops) => {
        const rules = setting(jobOf(order(given)), 'scope.rules');
        const reached = {
          as: { L: 'link', E: 'embed', R: 'redirect' }[hops.at(-1)],
          depth: hops.split('L').length - 1,
        };
        for (const url of urls) {
          expect(decision(rules, { url, hops }) === 'ACCEPT', url).toBe(isTaken(given, { url, ...reached }));
        }
      }),
      { numRuns: 100 },
    );
  });

  test('leaves out the types of file that Stillweb leaves out', () => {
    const rules = [
      { type: 'mime', accept: false, value: 'video/*, image, application/zip' },
      { type: 'mime', accept: true, value: 'image/svg+xml' },
    ];
    const given = seedAt('http://a.test/', { rules });
    const [sequence] = children(setting(jobOf(order(given)), 'fetchHttp.shouldFetchBodyRule'), 'bean');
    for (const mime of [
      'video/mp4',
      'image/png',
      'image/svg+xml',
      'application/zip',
      'application/zipper',
      'text/html',
    ]) {
      const isLeftOut = decision(property(sequence, 'rules'), { type: `${mime}; a=b` }) === 'REJECT';
      expect(isLeftOut, mime).toBe(refuseFile(given.settings, mime, 1) !== undefined);
    }
  });

  test('gets a sheet for each seed, and is told what it cannot do', () => {
    const job = jobOf(order(seedAt('http://a.test/#/crew', { maxPages: 5 }), seedAt('http://b.test/?a&b;')));
    expect(job['seeds.txt']).toBe('http://a.test/\nhttp://b.test/?a&b;\n');
    expect(job['crawler-beans.cxml']).toContain('<value>http://b.test/?a&amp;b;</value>');
    expect(job['crawler-beans.cxml']).toContain('value="Harbour &amp; &lt;co&gt;"');
    expect(job['notes.txt']).toContain('A limit of pages has no equivalent (http://a.test/#/crew).');
  });
});

test('no password is handed over', () => {
  const seeds = [
    seedAt('http://ann:hunter2@a.test/', { signIn: true }),
    seedAt('http://b.test/in?password=hunter2'),
    seedAt('http://c.test/', { rules: [{ type: 'regex', accept: true, value: 'http://ann:hunter2@c.test/' }] }),
  ];
  const given = () => new CrawlConfig('A', seeds, { url: 'http://ann:hunter2@d.test/', email: '' });
  for (const text of [browsertrixConfig(given()), Object.values(jobOf(given())).join('')]) {
    expect(text).not.toContain('hunter2');
    expect(text).toContain('Your sign-in is not handed over');
    expect(text).toContain('A seed whose address holds a password is left out (http://b.test/in)');
  }
});
