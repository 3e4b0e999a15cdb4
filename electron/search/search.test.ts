import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { FOREVER } from '../../shared/metadata/access.ts';
import { Problem } from '../../shared/problem.ts';
import { Database } from '../archive/cache/database.ts';
import { ACCESS_FILTER, parseQuery, wantedPhrases } from './query.ts';
import { SearchIndex } from './tables/search-index.ts';
import { snippetOf } from './snippet.ts';
import { matchOf } from './terms.ts';
import { wordsOf } from './words.ts';

const NO_FACETS = { subject: [], creator: [], code: [], format: [], year: [], seed: [], collection: [] };
const ELEMENTS = new Map([
  ['title', 'title'],
  ['text', 'text'],
  ['access', ACCESS_FILTER],
]);
const parse = (text) => parseQuery(text, (name) => ELEMENTS.get(name));

function searchOver(records) {
  const cache = new Database(':memory:', 0);
  cache.exec(SearchIndex.schema);
  const index = new SearchIndex(cache);
  for (const [at, { title = '', text = '', closedUntil = 0 }] of records.entries())
    index.put([
      {
        number: at + 1,
        kind: 'page',
        elements: { title: [title] },
        text,
        facets: NO_FACETS,
        isReviewed: false,
        time: 0,
        closedUntil,
      },
    ]);
  return (text) => index.all({ match: matchOf(parse(text), { text, facets: [] }), isOpenOnly: false });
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

test('a query finds exactly the records of which it is true', () => {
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
  const records = fc.sample(fc.record({ title: words, text: words }), 60);
  const search = searchOver(records.map(({ title, text }) => ({ title: title.join(' '), text: text.join(', ') })));
  fc.assert(
    fc.property(query, ([typed, holds]) => {
      expect(search(typed)).toEqual(records.flatMap((record, at) => (holds(record) ? at + 1 : [])));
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
