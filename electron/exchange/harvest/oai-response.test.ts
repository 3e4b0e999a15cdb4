import fc from 'fast-check';
import { expect, test } from 'vitest';
import { element } from '../formats/xml.ts';
import { crosswalk } from './crosswalk.ts';
import { parseOaiResponse, recordsOf } from './oai-response.ts';

const record = (id, values) =>
  `<record><header><identifier>${id}</identifier></header><metadata><dc>${values}</dc></metadata></record>`;
const list = (...records) => `<OAI-PMH><ListRecords>${records.join('')}</ListRecords></OAI-PMH>`;
const read = (xml) =>
  recordsOf(parseOaiResponse(Buffer.from(xml), 'ListRecords')).map(({ metadata }) => crosswalk(metadata));

test('any text comes through as text', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('<', '&amp;', ']]>', '"', 'é', '火', '😀', 'a b', '</dc>'), minLength: 1 }),
      (title) => {
        expect(read(list(record('a', element('dc:title', {}, title).xml)))[0].elements).toEqual({ title: [title] });
      },
    ),
  );
});

test('a reply that is cut anywhere is not taken for whole', () => {
  const xml = Buffer.from(list(record('a', '<title>One</title>'), '<resumptionToken>next</resumptionToken>'));
  expect(parseOaiResponse(xml, 'ListRecords')).toMatchObject({ isWhole: true, token: 'next' });
  for (let end = 0; end < xml.length - 1; end++)
    expect(parseOaiResponse(xml.subarray(0, end), 'ListRecords')?.isWhole).toBeFalsy();
});

test('a faulty record costs no other', () => {
  const faults = [
    'R&D \x0b\0',
    'a <br> b <i>c',
    '<b>'.repeat(100_000),
    '</p></div>',
    '1 < 2',
    '&unknown; &#0;',
    '<title>x</title>',
  ];
  fc.assert(
    fc.property(fc.subarray(faults), (chosen) => {
      const records = read(
        list(record('a', `<dc:description>${chosen.join('')}</dc:description>`), record('b', '<title>Two</title>')),
      );
      expect(records[1].elements).toEqual({ title: ['Two'] });
    }),
    { numRuns: 12 },
  );
});

test('prefixes, warnings in front and wrong labels of the encoding make no difference', () => {
  const xml = list(record('a', '<title>Poème</title>'));
  const forms = [
    [Buffer.from(xml.replace(/<(\/?)/g, '<$1oai:'))],
    [Buffer.from(`<br><b>Warning</b>: line 3\n${xml}`)],
    [Buffer.from(`\ufeff${xml}`), 'text/xml; charset=ISO-8859-1'],
    [Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${xml}`, 'latin1')],
    [Buffer.from(`\ufeff${xml}`, 'utf16le')],
  ];
  for (const [bytes, type] of forms) {
    expect(crosswalk(recordsOf(parseOaiResponse(bytes, 'ListRecords', type))[0].metadata).elements.title).toEqual([
      'Poème',
    ]);
  }
});

test('Dublin Core becomes the catalog’s elements, and a repository cannot set access', () => {
  const values = `<dc:identifier>javascript:alert(1)</dc:identifier><dc:identifier>https://films.test/1</dc:identifier>
    <dc:date>2022-02-24T20:08:20Z</dc:date><dc:date>1984-10</dc:date><dc:format>12 min</dc:format><dc:format>Video/MP4</dc:format>
    <dct:abstract>A launch</dct:abstract><creator.missionsProjects>Landsat</creator.missionsProjects>
    <local name="note.shelf">B2</local><local name="admin.access">open</local><local name="constructor">x</local>`;
  expect(read(list(record('a', values)))).toEqual([
    {
      url: 'https://films.test/1',
      mime: 'video/mp4',
      elements: {
        identifier: ['javascript:alert(1)', 'https://films.test/1'],
        'date.created': ['1984-10'],
        'format.medium': ['12 min', 'Video/MP4'],
        description: ['A launch'],
        'creator.missionsProjects': ['Landsat'],
        'note.shelf': ['B2'],
      },
    },
  ]);
});
