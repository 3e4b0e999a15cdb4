import fc from 'fast-check';
import { expect, test } from 'vitest';
import { signsIn } from './page-signs.ts';

const MENU = `<nav>${'<a href="/x">A section of the site</a> '.repeat(200)}</nav>`;
const titled = (title) => ({ title, url: 'http://a.test/' });
const ARTICLE = `<p>${'The server tells the client that it has no such resource. '.repeat(40)}</p>`;

test.each([
  ['404 Not Found', ''],
  ['Page not found – Harbour Trust', MENU],
  ['Error 404: Page Not Found', ''],
  ['Harbour Trust', `${MENU}<h1>Harbour Trust</h1><h2>Oops! That page can’t be found.</h2>`],
  ['Harbour Trust', `${MENU}<p>Sorry, the page you requested could not be found.</p>`],
  ['Harbour Trust', '<p>Sorry, we couldn’t find that page. Try the search.</p>'],
  ['Database Error', '<h1>Error establishing a database connection</h1>'],
  ['Hafen', '<h1>Fehler 404 - Seite nicht gefunden</h1>'],
  ['Página no encontrada', ''],
  ['ページが見つかりません', ''],
  ['Just a moment...', ''],
])('an error page: %s', (title, html) => expect(signsIn(html, titled(title)).errorMessage).not.toBeNull());

test.each([
  ['404 Not Found - HTTP', `<h1>404 Not Found</h1>${ARTICLE}`],
  ['How to fix a page not found error', '<p>Check the address.</p>'],
  ['Room 404', '<h1>Room 404</h1>'],
  ['Lost property', '<p>The wreck was not found until 1985.</p>'],
  ['Errors and exceptions', '<h1>Errors</h1>'],
  ['Harbour', '<a href="/404">Page not found</a><script>show("Page not found.")</script>'],
])('no error page: %s', (title, html) => expect(signsIn(html, titled(title)).errorMessage).toBeNull());

test('what the scripts showed decides', () => {
  expect(signsIn('<div id="app"></div>', titled('Shop'), 'Page not found\nBack to the shop').errorMessage).toBe(
    'Page not found',
  );
  expect(signsIn('<h1 hidden>Page not found</h1>', titled('Shop'), 'Ropes and sails').errorMessage).toBeNull();
});

test.each([
  ['<embed src="a.swf">', 'http://a.test/a.swf'],
  ['<applet code="Tide.class"></applet>', 'http://a.test/Tide.class'],
  ['<script>swfobject.embedSWF("b.swf", "game")</script>', 'http://a.test/b.swf'],
  ['<video src="a.mp4"><object data="player.swf"></object></video>', null],
  ['<object data="map.svg"></object><a href="tool.jar">Get it</a>', null],
])('%s needs %s', (html, plugIn) => expect(signsIn(html, titled('')).plugIn).toBe(plugIn));

test('a long page is no error page, whatever it is headed', () => {
  const heading = fc.oneof(fc.string(), fc.constantFrom('404', 'Not Found', 'Access denied'));
  const property = fc.property(heading, heading, (title, said) => {
    expect(signsIn(`<h1>${said.replaceAll('<', '')}</h1>${ARTICLE}`, titled(title)).errorMessage).toBeNull();
  });
  fc.assert(property);
});
