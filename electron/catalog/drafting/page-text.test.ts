import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readHtml } from '../../documents/html/html.ts';
import { rejoined } from '../../documents/print/lines.ts';
import { renderedText, sentText, withoutShared } from './page-text.ts';

const partsOf = (html) => sentText(readHtml({ bytes: Buffer.from(html), mime: 'text/html' }));
const STORY = 'The story of the mill, told at some length.';
const LINKS = '<a href="/a">Maps</a><a href="/b">Songs</a> | <a href="/c">Letters</a>';

test.each([
  ['marked menus', `<header>Town</header><nav>Maps</nav><p>${STORY}<footer>Imprint</footer>`, 'Town Maps Imprint'],
  ['roles', `<div role="navigation"><div>Maps</div>Songs</div><p>${STORY}`, 'Maps Songs'],
  ['a main part', `<div>Town</div><main><p>${STORY}<nav>Next</nav></main><div>Imprint</div>`, 'Town Next Imprint'],
  ['names', `<div id="sidebar">Maps</div><div class="has-sidebar">${STORY}</div>`, 'Maps'],
  ['a row of links', `<table><tr><td>${LINKS}<td>${STORY}</table>`, 'Maps Songs | Letters'],
  ['an article’s own header', `<article><header>${STORY}</header></article><aside>Maps</aside>`, 'Maps'],
  ['a link that skips', `<main><a href="#top">Skip to content</a><p>${STORY}</main>`, 'Skip to content'],
  ['a misleading name', `<div class="menu">${STORY}</div>`, ''],
  ['a menu that is not closed', `<nav><p>${STORY}`, ''],
  ['a main part inside a menu', `<div class="nav"><main>${STORY}</main></div>`, ''],
  ['an empty main part', `<main></main><p>${STORY}`, ''],
])('a page’s own text is found by %s', (_, html, menus) => {
  expect(partsOf(html)).toEqual({ own: STORY, menus: expect.any(String) });
  expect(partsOf(html).menus.replaceAll('\n', ' ')).toBe(menus);
});

test('a line with a word of its own is no menu, however many links it has', () => {
  expect(partsOf(`See ${LINKS}`)).toEqual({ own: 'See Maps Songs | Letters', menus: '' });
});

test('every word of any markup is in the page’s own text or in its menus, once', () => {
  const tags = 'nav main article div p a h1 footer select ul'.split(' ').flatMap((tag) => [`<${tag}>`, `</${tag}>`]);
  const piece = fc.constantFrom(...tags, '<div class="menu">', '<div role="main">', 'word', 'word', 'word');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const numbered = pieces.map((one, at) => (one === 'word' ? ` w${at} ` : one));
      const { own, menus } = partsOf(numbered.join(''));
      const wordsIn = (text) => (text.match(/w\d+/g) ?? []).sort();
      expect(wordsIn(`${own} ${menus}`)).toEqual(wordsIn(numbered.join('')));
    }),
  );
});

test('what the browser showed is parted by the markup, and else by what other pages show', () => {
  const sent = partsOf(`<nav><ul><li>Maps<li>Songs</ul></nav><main><p>${STORY}<p>${LINKS}<p hidden>Hidden</main>`);
  const shown = `MAPSSONGS\n${STORY}\nMapsSongs | Letters\nBy a script`;
  expect(renderedText(shown, sent, true)).toEqual({
    own: `${STORY}\nMaps Songs | Letters\nBy a script\nHidden`,
    menus: 'Maps\nSongs',
    isScripted: false,
  });
  const scripted = { own: `Home\nMaps\nSongs\n${STORY}\nMaps`, menus: '' };
  expect(withoutShared(scripted, ['Home\nMaps\nSongs\nWelcome'])).toEqual({
    own: `${STORY}\nMaps`,
    menus: 'Home\nMaps\nSongs',
  });
});

test('a compound that breaks at a line’s end keeps its hyphen where the text shows that it has one', () => {
  expect(rejoined('a tele-\nscope, state-of-the-\nart, Higher-\norder and higher-order')).toBe(
    'a telescope, state-of-the-art, Higher-order and higher-order',
  );
});
