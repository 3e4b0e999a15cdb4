import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROOT, scratch } from '../../../e2e/harness/scratch.ts';
import { elementsOf, named, STANDARD_SCHEMAS, texts, validate } from '../../../e2e/harness/xml.ts';
import { dublinCore } from './dublin-core.ts';
import { goddardCore } from './goddard-core.ts';
import { marc } from './marc.ts';
import { mods } from './mods.ts';
import { recordFile } from './record-file.ts';
import { strictUri, uriSpellingsOf } from './uri.ts';
import { element } from './xml.ts';

const GODDARD_XSD = join(ROOT, 'resources', 'schemas', 'goddard-core.xsd');
const NAMES = named(elementsOf(readFileSync(GODDARD_XSD, 'utf8')), 'element')
  .filter(({ attributes }) => attributes.type === 'xs:string')
  .map(({ attributes }) => attributes.name);

const awkward = fc.constantFrom(
  ...'<>&"\'%#[]|:/?@\\ \r\n\t\0\x1b\ud800\uffff'.split(''),
  '&amp;',
  ']]>',
  '//',
  'http://',
  'en',
);
const text = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 4 }))).map((parts) => parts.join(''));
const url = fc.oneof(
  text,
  text.map((path) => `http://example.org/${path}`),
);
const record = fc.record(
  {
    id: text,
    mime: fc.oneof(text, fc.constantFrom('text/html', 'image/png', 'video/mp4', 'audio/ogg')),
    datestamp: fc.integer({ min: 0, max: 4e12 }),
    elements: fc.dictionary(
      fc.oneof(fc.constantFrom(...NAMES, 'date.modified', 'format.extent', 'constructor'), text),
      fc.array(fc.oneof(text, url), { maxLength: 3 }),
    ),
    url,
    replayUrl: url,
    capturedAt: fc.integer({ min: 0, max: 4e12 }),
  },
  { requiredKeys: ['id', 'mime', 'datestamp', 'elements'] },
);

const PAGE = {
  id: 'abc',
  mime: 'text/html',
  datestamp: Date.UTC(2026, 4, 5, 6, 7, 8),
  capturedAt: Date.UTC(2026, 4, 4),
  url: 'http://example.org/a?b[]=1',
  replayUrl: 'http://archive.example.org/replay/20260504000000/http://example.org/a',
  elements: {
    title: ['R&D <notes>', 'Second title'],
    'creator.employee': ['A. Writer'],
    'creator.code': ['661'],
    'subject.competencies': ['Optics'],
    'subject.uncontrolled': ['Optics', ' '],
    'date.created': ['2003-06-01'],
    language: ['de-AT'],
    audience: ['Engineers'],
  },
};
const write = (format, described) => format.write(described, format.schema).xml;

test('text and attributes read back as they were, but for what XML cannot hold', () => {
  fc.assert(
    fc.property(text, (value) => {
      const [read] = elementsOf(element('a', { b: value }, value).xml);
      const kept = value.toWellFormed().replace(/[\0-\b\v\f\x0e-\x1f\ufffe\uffff]/g, '\ufffd');
      expect([read.text, read.attributes.b]).toEqual([kept, kept]);
    }),
  );
});

test('any address becomes an anyURI, and one that is already so stays as it is', () => {
  const schema = join(scratch(), 'uri.xsd');
  writeFileSync(schema, '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a" type="anyURI"/></schema>');
  const uris = fc.sample(url, 500).map(strictUri);
  validate(
    schema,
    uris.map((uri) => element('a', {}, uri).xml),
  );
  expect(uris.map(strictUri)).toEqual(uris);
  expect(strictUri('http://[::1]:80/a?b=c#d')).toBe('http://[::1]:80/a?b=c#d');
  for (const loose of ['http://example.org/?a[]=1|2', 'http://example.org/100%?a={b}'])
    expect(uriSpellingsOf(strictUri(loose))).toContain(loose);
});

test('Goddard Core is valid for any text, and knows each element of its schema', () => {
  const whole = { ...PAGE, elements: Object.fromEntries(NAMES.map((name) => [name, ['x']])) };
  validate(GODDARD_XSD, [[...recordFile(goddardCore, [whole, ...fc.sample(record, 200)])].join('')]);
  expect(NAMES).toHaveLength(40);
  expect(named(elementsOf(write(goddardCore, whole)), 'local')).toEqual([]);
});

test.runIf(STANDARD_SCHEMAS)('Dublin Core, MODS and MARCXML are valid for any text', () => {
  const records = [PAGE, ...fc.sample(record, 500)];
  for (const format of [dublinCore, mods, marc])
    validate(STANDARD_SCHEMAS, [[...recordFile(format, records)].join('')]);
});

test('MODS has no empty wrapper, and MARC has its fixed lengths, one title and its fields in order', () => {
  fc.assert(
    fc.property(record, (described) => {
      const empty = elementsOf(write(mods, described)).filter(({ text, inside }) => !text && inside.length === 0);
      expect(empty.filter(({ name }) => !['recordIdentifier', 'url'].includes(name))).toEqual([]);
      const read = elementsOf(write(marc, described));
      const tags = named(read, 'datafield').map(({ attributes }) => attributes.tag);
      expect([texts(read, 'leader')[0].length, texts(read, 'controlfield')[3].length]).toEqual([24, 40]);
      expect(tags.filter((tag) => tag === '245')).toHaveLength(1);
      expect(tags).toEqual(tags.toSorted());
    }),
  );
});

test('Dublin Core takes each value once, under the name before the dot', () => {
  const read = elementsOf(write(dublinCore, PAGE));
  expect(texts(read, 'creator')).toEqual(['A. Writer', '661']);
  expect(texts(read, 'subject')).toEqual(['Optics']);
  expect(texts(read, 'identifier')).toEqual([PAGE.url, PAGE.replayUrl]);
  expect(texts(read, 'audience')).toEqual([]);
});

test('MODS keeps the capture apart from the content, and the archived address from the live one', () => {
  const read = elementsOf(write(mods, PAGE));
  expect([texts(read, 'dateCreated'), texts(read, 'dateCaptured')]).toEqual([['2003-06-01'], ['2026-05-04T00:00:00Z']]);
  expect(texts(read, 'url')).toEqual([PAGE.replayUrl, 'http://example.org/a?b%5B%5D=1']);
  expect(named(read, 'name').map(({ attributes }) => attributes.type)).toEqual(['personal', 'corporate']);
});

test('MARC has the fields that a cataloger expects', () => {
  const read = elementsOf(write(marc, PAGE));
  const lines = named(read, 'datafield').map(({ attributes: { tag, ind1, ind2 }, inside }) => {
    return `${tag} ${ind1}${ind2} ${inside.map(({ attributes, text }) => `$${attributes.code}${text}`).join('')}`;
  });
  expect(texts(read, 'controlfield')[3]).toBe('260504s2003    xx |||||o|||||||||||ger d');
  expect(lines).toEqual(
    expect.arrayContaining([
      '041  7 $ade-AT$2rfc5646',
      '245 00 $aR&D <notes>',
      '246 3  $aSecond title',
      '720 1  $aA. Writer$ecreator',
      `856 40 $3Archived copy$u${PAGE.replayUrl}$qtext/html`,
    ]),
  );
});
