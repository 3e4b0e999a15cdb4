import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Fields } from '../../warc/http-head.ts';
import { cssMentions } from './css.ts';
import { srcsetUrls } from './elements.ts';
import { extractContent } from './content.ts';
import { combinations, MAX_COMBINATIONS } from './forms.ts';
import { headerMentions } from './headers.ts';

const BASE = 'http://a.org/d/';

function extract(format, content, contentType) {
  return extractContent(Buffer.from(content, 'latin1'), { url: BASE, format, contentType, searchTerms: [] });
}

function found(format, content, contentType) {
  return extract(format, content, contentType).references.map(({ kind, url }) => `${kind} ${url.replace(BASE, '')}`);
}

test.each([
  ['<a href=" x#top ">A</a><a href="#top">B</a><a href="mailto:a@b">C</a>', ['link x']],
  ['<img src=a><base href="/e/"><base href="/f/">', ['embed http://a.org/e/a']],
  ['<A HREF=x?a=1&amp;b=2&copy=3>', ['link x?a=1&b=2&copy=3']],
  ['<td background=a><bgsound src=b><img lowsrc=c longdesc=d>', ['embed a', 'embed b', 'embed c', 'link d']],
  [
    '<applet codebase=java code=org.Clock.class></applet><object><param name=movie value=m.swf>',
    ['embed java/org/Clock.class', 'embed m.swf'],
  ],
  [
    '<embed src=p.swf?skin=s.zip flashvars="file=a%2Fb.mp3|c.mp3&amp;loop=1.5&amp;site=a.org">',
    ['guessedEmbed a/b.mp3', 'guessedEmbed c.mp3', 'guessedEmbed s.zip', 'embed p.swf?skin=s.zip'],
  ],
  [
    `<object><param name=FlashVars value='config={"clip":{"url":"c.flv"}}'><param name=movie value=f/p.swf>`,
    ['guessedEmbed c.flv', 'guessedEmbed f/c.flv', 'embed f/p.swf'],
  ],
  ['<video poster=p><source src=a><source src=b><track src=t></video>', ['embed p', 'embed a', 'embed b', 'embed t']],
  ['<link rel=preconnect href=/><link rel="shortcut icon" href=i><link rel=next href=n>', ['embed i', 'link n']],
  [
    '<noframes><a href=x>A</a></noframes><!--[if IE]><link rel=stylesheet href=ie><![endif]--><!-- <a href=no> -->',
    ['link x', 'embed ie'],
  ],
  ['<svg><use xlink:href="s.svg#i"/><rect fill="url(g.svg#a)"/></svg>', ['embed s.svg', 'embed g.svg']],
  [`<meta http-equiv=Refresh content="3;URL='n'">`, ['redirect n']],
  [`<img onmouseover="this.src='b.gif'"><b onclick="location.href='p?id='+id">`, ['guessedEmbed b.gif']],
  ['<script>play({ file: "v\\/a.m3u8" })</script><textarea><a href=no></textarea>', ['guessedEmbed v/a.m3u8']],
  ['<select onchange="go(this)"><option>Choose<option value="p.html">P</select>', ['guessedLink p.html']],
])('HTML: %s', (html, expected) => expect(found('html', html)).toEqual(expected));

test('a path is escaped as UTF-8 and a query in the page’s encoding, wherever that is declared', () => {
  const link = '<a href="\xe9?q=\xe9">';
  expect(found('html', link, 'text/html; charset=iso-8859-1')).toEqual(['link %C3%A9?q=%E9']);
  expect(found('html', `<!--${' '.repeat(2000)}--><meta charset=koi8-r>${link}`)).toEqual(['link %D0%98?q=%E9']);
});

test.each([
  [
    'css',
    `@import "a"; @import url(b) print; @namespace url(no); /* url(no) */ p { content: "url(no)"; background: image-set("c" 1x, url('d') 2x) }`,
    ['embed a', 'embed b', 'embed c', 'embed d'],
  ],
  [
    'css',
    String.raw`@font-face { src: local("no"), url(f\(1\).woff) format("woff"), url(data:x) }`,
    ['embed f(1).woff'],
  ],
  ['json', '{"start_url": "s", "icons": [{"src": "i"}], "screenshots": 7}', ['embed i', 'link s']],
  [
    'xml',
    '<rss><channel><item><link>a</link><enclosure url="e"/><description><![CDATA[<img src=i>]]></description></item></channel></rss>',
    ['link a', 'link e', 'embed i'],
  ],
  ['xml', '<feed xml:base="b/"><link rel="self" href="no"/><entry><link href="a"/></entry></feed>', ['link b/a']],
  ['xhtml', '<?xml-stylesheet href="s.css"?><svg><image href="i"/></svg>', ['embed s.css', 'embed i']],
])('%s: %s', (format, content, expected) => expect(found(format, content)).toEqual(expected));

test('Link and Refresh headers', () => {
  const fields = Fields.of({
    Link: '<a,b.css>; rel=preload, <n>; title="x, y"; rel="next", <//cdn>; rel=preconnect',
    Refresh: '0;r',
  });
  expect(headerMentions(fields).map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    'embed a,b.css',
    'link n',
    'redirect r',
  ]);
});

describe('forms', () => {
  test.each([
    [
      '<form action="f?old"><input type=hidden name=h value="a b"><select name=s><option disabled>0<option>1<option selected value=2></select>',
      ['f?h=a+b&s=2', 'f?h=a+b&s=1'],
    ],
    [
      '<form action=f><input type=radio name=r value=a><input type=radio name=r value=b><input type=checkbox name=c>',
      ['f?r=a', 'f?r=b', 'f?r=a&c=on', 'f?r=b&c=on'],
    ],
    ['<form action=f><button name=v value=1>A</button><button name=v value=2 formmethod=post>B</button>', ['f?v=1']],
    ['<form action=f method=POST><select name=s><option>1</select>', []],
    ['<form action=f><input name=q><select name=s><option>1</select>', []],
  ])('%s', (html, expected) => expect(found('html', html)).toEqual(expected.map((url) => `form ${url}`)));

  test('past the limit, every value still comes once, and the limit is named', () => {
    const select = (name) =>
      `<select name=${name}>${Array.from({ length: 40 }, (_, value) => `<option>${value}`).join('')}</select>`;
    const { references, notes } = extract('html', `<form>${['a', 'b', 'c'].map(select).join('')}</form>`);
    expect(references).toHaveLength(MAX_COMBINATIONS);
    expect(new Set(references.flatMap(({ url }) => url.match(/\w=\d+/g))).size).toBe(120);
    expect(notes).toEqual([expect.objectContaining({ code: 'tooManyCombinations', limit: MAX_COMBINATIONS })]);
  });

  test('each combination comes exactly once', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 4 }), (sizes) => {
        const all = [...combinations(sizes)].map(String);
        expect(all).toHaveLength(sizes.reduce((product, size) => product * size, 1));
        expect(new Set(all).size).toBe(all.length);
      }),
    );
  });
});

const file = fc.stringMatching(/^[a-z][a-z0-9,./_-]{0,12}[a-z]$/);

test('a srcset gives back its candidates, commas in them or not', () => {
  const candidate = fc.tuple(file, fc.constantFrom(', ', ' 2x,', ' 640w , ', '\n1.5x,\n'));
  fc.assert(
    fc.property(
      fc.array(candidate),
      (all) => void expect(srcsetUrls(all.flat().join(''))).toEqual(all.map(([url]) => url)),
    ),
  );
});

test('a style sheet gives back its addresses, however they are quoted', () => {
  const rule = fc.tuple(file, fc.constantFrom('', '"', "'"), fc.constantFrom('', ' ', '\n'));
  fc.assert(
    fc.property(fc.array(rule), (rules) => {
      const css = rules
        .map(([url, quote, space]) => `p{background:URL(${space}${quote}${url}${quote}${space})}`)
        .join('');
      expect(cssMentions(css).map(({ text }) => text)).toEqual(rules.map(([url]) => url));
    }),
  );
});

test('whatever the bytes, only whole web addresses come out', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom(
      '<a href=',
      '<form ',
      '<base href="',
      '<MPD>',
      '#EXTM3U\n#EXT-X-',
      'url(',
      '"',
      '>',
      '</',
      '\\',
      '&#',
      '\xff',
      '<constructor __proto__=',
    ),
  );
  fc.assert(
    fc.property(
      fc.constantFrom('html', 'xhtml', 'xml', 'css', 'json', 'playlist', 'sitemap'),
      fc.array(piece, { maxLength: 30 }),
      (format, pieces) => {
        for (const { url } of extract(format, pieces.join('')).references)
          expect(new URL(url).protocol).toMatch(/^https?:$/);
      },
    ),
  );
});
