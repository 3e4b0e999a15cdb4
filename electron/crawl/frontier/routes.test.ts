import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAnotherPage } from '../../capture/browser/routes.ts';
import { Routes } from './routes.ts';

const APP = 'http://example.org/app';
const home = { url: APP, text: 'Menu\nWelcome' };

function pagesAmong(views, left = []) {
  const shown = views.map((view) => ({ ...view, isAnotherPage: isAnotherPage(home.text, view.text) }));
  return new Routes().pagesAmong(home, { before: home.text, shown, left });
}

test('each text that replaces the page is one page, under the first address that showed it', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5), { minLength: 1 }), (articles) => {
      const shown = articles.map((article, at) => ({ url: `${APP}#/${at}`, text: `Menu\nArticle ${article}` }));
      const firsts = [...new Set(articles)].map((article) => `${APP}#/${articles.indexOf(article)}`);
      expect(pagesAmong(shown)).toEqual({ pages: firsts, isShort: false });
    }),
    { seed: 15 },
  );
});

test('views beyond the budget become pages of a routed document, and are a shortfall of any other', () => {
  const left = [`${APP}#/b`, `${APP}#/`];
  expect(pagesAmong([{ url: `${APP}#/a`, text: 'Menu\nA' }], left)).toEqual({
    pages: [`${APP}#/a`, `${APP}#/b`, APP],
    isShort: false,
  });
  expect(pagesAmong([{ url: `${APP}#/a`, text: `${home.text}\nA` }], left)).toEqual({ pages: [], isShort: true });
});
