import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { FOREVER } from '../../shared/metadata/access.ts';
import { Problem } from '../../shared/problem.ts';
import { Database } from '../archive/cache/database.ts';
import { Listings, LISTINGS_AT_ONCE } from './listings.ts';
import { ACCESS_FILTER, parseQuery, wantedPhrases } from './query.ts';
import { Searcher } from './searcher.ts';
import { snippetOf } from './snippet.ts';
import { languageOf } from './stems.ts';
import { SearchIndex } from './tables/search-index.ts';
import { TextIndex } from './tables/text-index.ts';
import { wordsOf } from './words.ts';

const NO_FACETS = { subject: [], creator: [], code: [], format: [], year: [], seed: [], collection: [] };
const ELEMENTS = new Map([
  ['title', 'title'],
  ['text', 'text'],
  ['access', ACCESS_FILTER],
]);
const findElement = (name) => ELEMENTS.get(name);
const parse = (text) => parseQuery(text, findElement);

/** A record's versions are from the times 1, 2 and so on. */
function searcherOf(records) {
  const cache = new Database(':memory:', 0);
  cache.exec(SearchIndex.schema + TextIndex.schema);
  const [index, textIndex] = [new SearchIndex(cache), new TextIndex(cache)];
  for (const [at, record] of records.entries()) {
    const { title = '', text = '', versions = [text], menus = '', language = 'en', closedUntil = 0 } = record;
    const texts = versions.map((own) => textIndex.add({ title, heading: '', own, menus, language, isOcr: false }));
    for (const id of texts) {
      const added = textIndex.takeUnindexed(id);
      if (added) textIndex.index(new Map([[id, added]]));
    }
    const times = texts.map((_, place) => place + 1);
    const listing = { times, texts, captures: times, closed: [], current: texts.at(-1), goneAt: 0, language };
    index.put([
      {
        number: at + 1,
        kind: 'page',
        elements: { title: [title], ...record.elements },
        facets: { ...NO_FACETS, ...record.facets },
        seeds: [],
        isReviewed: false,
        closedUntil,
        listing: { ...listing, titleWords: wordsOf(title).length, remoteness: 0, original: 0, isDistinctive: false },
      },
    ]);
  }
  return new Searcher(index, textIndex, () => findElement);
}

const numbersOf = (hits) => hits.map(({ listing }) => listing.number);

function searchOver(records) {
  const searcher = searcherOf(records);
  return (text, more = {}) => numbersOf(searcher.find({ text, facets: [], ...more }).hits);
}

test('any text is searched, or refused with its place', () => {
  const search = searchOver([{ title: 'One', text: 'two' }]);
  const piece = fc.oneof(
    fc.constantFrom(...'"()*-: “”§^{}+'.split(''), 'OR', 'AND', 'NOT', 'NEAR', 'title:', 'text:', 'one'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      try {
        expect([[], [1]]).toContainEqual(search(pieces.join('')));
      } catch (error) {
        expect(error).toBeInstanceOf(Problem);
        expect(error.message).toMatch(/at character \d+/);
      }
    }),
    { numRuns: 2000 },
  );
});

test('a query finds exactly the records with a version of which it is true', () => {
  const word = fc.constantFrom('sun', 'sunset', 'moon', 'star', 'dust');
  const words = fc.array(word, { maxLength: 4 });
  const { query } = fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      word.map((one) => [one, ({ title, text }) => [...title, ...text].includes(one)]),
      word.map((one) => [`title:${one}*`, ({ title }) => title.some((found) => found.startsWith(one))]),
      fc
        .tuple(word, word)
        .map(([one, two]) => [`text:"${one} ${two}"`, ({ text }) => ` ${text.join(' ')} `.includes(` ${one} ${two} `)]),
      tie('query').map(([typed, holds]) => [`-(${typed})`, (record) => !holds(record)]),
      fc
        .tuple(tie('query'), tie('query'))
        .map(([one, two]) => [`(${one[0]} ${two[0]})`, (record) => one[1](record) && two[1](record)]),
      fc
        .tuple(tie('query'), tie('query'))
        .map(([one, two]) => [`(${one[0]} OR ${two[0]})`, (record) => one[1](record) || two[1](record)]),
    ),
  }));
  const records = fc.sample(fc.record({ title: words, texts: fc.array(words, { minLength: 1, maxLength: 4 }) }), 60);
  const search = searchOver(
    records.map(({ title, texts }) => ({ title: title.join(' '), versions: texts.map((text) => text.join(', ')) })),
  );
  fc.assert(
    fc.property(query, fc.integer({ min: 1, max: 4 }), ([typed, holds], time) => {
      const where = (test) =>
        records.flatMap(({ title, texts }, at) => (test(texts.map((text) => holds({ title, text }))) ? at + 1 : []));
      const found = (versions) => search(typed, { versions });
      expect(found({})).toEqual(where((all) => all.includes(true)));
      expect(found({ from: time })).toEqual(where((all) => all.slice(time - 1).includes(true)));
      expect(found({ to: time })).toEqual(where((all) => all.slice(0, time).includes(true)));
      expect(found({ removedSince: time })).toEqual(
        where((all) => !all.at(-1) && all.includes(true, Math.max(0, time - 2))),
      );
      expect(found({ addedSince: time })).toEqual(
        where((all) => all.some((is, at) => is && at + 1 >= time && !all[at - 1])),
      );
    }),
  );
});

test('any run of a text finds it in quotes, and is marked in its snippet', () => {
  const word = fc.constantFrom(
    'Núñez',
    'ŒUVRE',
    'x-ray',
    'Ωmega',
    'ёлка',
    '望遠鏡',
    'ｶﾞｲﾄﾞ',
    'ﬁnal',
    'हिन्दी',
    '661',
    'C++',
    'the',
    '한국어',
  );
  fc.assert(
    fc.property(fc.nat(1200), fc.array(word, { minLength: 1, maxLength: 3 }), (lead, run) => {
      const text = `${'filler '.repeat(lead)}${run.join(' ')} end`;
      const typed = `"${run.join(' ').normalize('NFD').toUpperCase()}"`;
      expect(searchOver([{ text }, { text: 'filler' }])(typed)).toEqual([1]);
      const marked = snippetOf([text], wantedPhrases(parse(typed))).filter(({ isMatch }) => isMatch);
      expect(wordsOf(marked.map((part) => part.text).join(' '))).toEqual(wordsOf(run.join(' ')));
    }),
  );
});

test.each([
  ['to be or not to be', [1]],
  ['the telescope of a giant', [2]],
  ['"the telescope"', []],
  ['the -giant', [1]],
  ['std::map print() 10:30', [3]],
  ['https://example.org/a?b=c', [3]],
  ['Note: giant - telescope', [2]],
])('%s is searched as people mean it', (typed, found) => {
  const texts = [
    'To be, or not to be: the question',
    'Note the giant telescope',
    'std::map print() at 10:30 https://example.org/a?b=c',
  ];
  expect(searchOver(texts.map((text) => ({ text })))(typed)).toEqual(found);
});

test.each([
  ['fellowships', [1]],
  ['"fellowships"', []],
  ['study', [1]],
  ['connect', [1]],
  ['higher-order', [1]],
  ['Haus', [2]],
  ['université', [3]],
  ['новая', [4]],
  ['kinder', [2]],
  ['京都', [6]],
  ['"東京、都市"', [5]],
  ['photograph', [7]],
  ['page', []],
])('%s finds its forms, in the language of each page', (typed, found) => {
  const records = [
    { text: 'A fellowship for studies of higherorder connections, which is kind' },
    { text: 'Die Häuser für das Kind', language: 'de' },
    { text: 'Les universités', language: 'fr' },
    { text: 'новый дом', language: 'ru' },
    { text: '東京、都市 と 東京, 都市' },
    { text: '京都の寺' },
    { elements: { 'type.information': ['Web page', 'Photograph'] } },
  ];
  expect(searchOver(records)(typed)).toEqual(found);
});

test('a text’s words tell its language, and what it declares counts where they do not', () => {
  expect(languageOf('Das Archiv ist für die Stadt und nicht mit einem Museum zu verwechseln', 'en')).toBe('de');
  expect(['fr-CA', 'nb', 'tlh', 'constructor'].map((tag) => languageOf('Index', tag))).toEqual([
    'fr',
    'no',
    'en',
    'en',
  ]);
});

test('the page of that name comes first, and every page of results continues the one before', () => {
  const searcher = searcherOf([
    { text: `mill ledgers ${'and more '.repeat(50)}` },
    { text: 'mill ledgers, mill ledgers' },
    { text: 'a mill ledger' },
    { title: 'Pages that link to Mill Ledgers', text: 'mill ledgers' },
    { title: 'Mill Ledgers: revision history', text: 'mill ledgers' },
    { title: 'Mill Ledgers', text: 'mill ledgers' },
  ]);
  const page = (offset, limit) =>
    numbersOf(searcher.page(searcher.find({ text: 'mill ledgers', facets: [] }), 'relevance', offset, limit));
  expect(page(0, 9)).toEqual([6, 5, 4, 2, 1, 3]);
  for (const size of [1, 2, 4])
    for (let at = 0; at < 7; at++) expect(page(at, size)).toEqual(page(0, 9).slice(at, at + size));
});

test('menus count only on a site where no page’s own text matches, and then once', () => {
  const site = (seed, texts) => texts.map((text) => ({ text, menus: 'Mill Ledgers', facets: { seed: [seed] } }));
  const search = searchOver([...site('a', ['home', 'the ledgers', 'maps']), ...site('b', ['home', 'maps', 'songs'])]);
  expect(search('ledgers')).toEqual([2, 4]);
  expect(search('ledgers', { isUnfolded: true })).toEqual([1, 2, 3, 4, 5, 6]);
  expect(search('ledgers maps')).toEqual([3, 5]);
  expect(search('home -ledgers')).toEqual([1, 4]);
});

test('values of one facet widen a search, and those of two narrow it', () => {
  const rows = ['2001 pdf', '2002 pdf', '2002 html', '2003 pdf'].map((row) => row.split(' '));
  const searcher = searcherOf(rows.map(([year, format]) => ({ facets: { year: [year], format: [format] } })));
  const facets = ['year 2001', 'year 2002', 'format pdf']
    .map((one) => one.split(' '))
    .map(([name, value]) => ({ name, value }));
  expect(numbersOf(searcher.find({ text: '', facets }).hits)).toEqual([1, 2]);
  const counts = searcher.facets({ text: '', facets }).flatMap(({ values }) => values.map(Object.values).map(String));
  expect(counts).toEqual(['pdf,2', 'html,1', '2001,1', '2002,1', '2003,1']);
});

test.each([
  ['sun "moon', /character 5 .*quotation mark/],
  ['sun OR', /character 5 .*needs something after/],
  ['titel:sun', /character 1 .*no element “titel”/],
  ['sun (moon', /character 5 .*bracket/],
  ['('.repeat(50), /character 11 .*deep/],
  ['a'.repeat(3000), /at most 2000/],
])('%s is refused', (typed, cause) => expect(() => parse(typed)).toThrow(cause));

test('access: follows the clock, with no change to the index', () => {
  const DAY_MS = 86_400_000;
  const day = fc.oneof(fc.integer({ min: 19_990, max: 20_110 }), fc.integer({ min: 1, max: 2_932_896 }));
  vi.useFakeTimers({ toFake: ['Date'] });
  try {
    fc.assert(
      fc.property(day, day, fc.nat(DAY_MS - 1), (end, today, hour) => {
        const search = searchOver([{}, { closedUntil: FOREVER }, { closedUntil: end * DAY_MS }]);
        vi.setSystemTime(today * DAY_MS + hour);
        const [embargoed, ended] = end * DAY_MS > Date.now() ? [[3], []] : [[], [3]];
        expect(search('access:embargoed')).toEqual(embargoed);
        expect(search('access:restricted')).toEqual([2, ...embargoed]);
        expect(search('access:Open')).toEqual([1, ...ended]);
        expect(search('-access:restricted')).toEqual([1, ...ended]);
      }),
    );
  } finally {
    vi.useRealTimers();
  }
  expect(() => searchOver([])('access:secret')).toThrow('Write access:open, access:restricted or access:embargoed');
});

test('a search waits for a full load of the listings, but not for the end of indexing', async () => {
  const batches = [LISTINGS_AT_ONCE, LISTINGS_AT_ONCE, 30, 30, 30];
  const changedAfter = (after) =>
    Array.from({ length: batches.shift() ?? 0 }, (_, at) => ({ number: at, revision: after + at + 1, listing: null }));
  const listings = new Listings({ changedAfter });
  await listings.updateInTurns(new AbortController().signal);
  expect(listings.revision).toBe(2 * LISTINGS_AT_ONCE + 30);
});
