import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizeValues } from '../../shared/metadata/elements.ts';
import { cellsOf, isRespelled, textsIn } from './sheet/cells.ts';
import { readVocabulary } from './vocabularies/read-vocabulary.ts';

const labelsOf = async (name, content) =>
  (await readVocabulary(name, Buffer.from(content))).terms.map(({ label }) => label);

test('any values come back from their cells', () => {
  const text = fc.string({ unit: fc.constantFrom('|', ' ', 'a', '\n', '\\') });
  fc.assert(
    fc.property(fc.array(text).map(normalizeValues), (texts) => {
      expect(normalizeValues(cellsOf(texts).flatMap(textsIn))).toEqual(texts);
    }),
    { numRuns: 2000 },
  );
});

test('Excel’s respelling is told from a person’s correction', () => {
  for (const typed of ['6/30/2004', '30.06.04']) expect(isRespelled(typed, '2004-06-30')).toBe(true);
  expect([isRespelled('61', '061'), isRespelled('061', '61'), isRespelled('2004-07-06', '2004-06-07')]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['list.txt', 'Optics, applied\r\n\r\nCryogénie\r\nOptics, applied\r\n'],
  ['list.csv', '"Optics, applied"\nCryogénie'],
  ['list.csv', '\ufeffOur competencies\n\nCode;TERM\n1;Optics, applied\n2;Cryogénie\n'],
  ['list.txt', Buffer.from('\ufeffid\tprefLabel\n1\tOptics, applied\n2\tCryogénie\n', 'utf16le')],
  [
    'list.ttl',
    `@prefix s: <http://www.w3.org/2004/02/skos/core#> . <all> a s:ConceptScheme ; s:prefLabel "All" .
     <a> s:prefLabel "Optique"@fr, "Optics, applied"@en . <b> a s:Concept ; s:prefLabel "Cryogénie"@fr ; s:broader <a> .`,
  ],
  [
    'list.rdf',
    `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#">
     <Concept rdf:about="#a"><prefLabel>Optics, applied</prefLabel></Concept>
     <rdf:Description rdf:about="#b"><prefLabel>Cryog&#233;nie</prefLabel></rdf:Description></rdf:RDF>`,
  ],
])('a pick list is read from %s', async (name, content) => {
  expect(await labelsOf(name, content)).toEqual(['Optics, applied', 'Cryogénie']);
});

test.each([
  ['Poster\nTitle\nLabel\nMap', ['Poster', 'Title', 'Label', 'Map'], []],
  ['Genre\nPoster\nTerm', ['Poster', 'Term'], ['Genre']],
  ['Our list\n\nTerm\nPoster', ['Poster'], ['Our list', 'Term']],
  ['```csv\n# From May\nTerm\nPoster\n```', ['Poster'], ['# From May', 'Term']],
  ['Name\nSmith, John\nDoe,Jane\nNASA', ['Smith, John', 'Doe,Jane', 'NASA'], ['Name']],
  ['Smith, John\n"Doe, ""J"""\nNASA', ['Smith, John', 'Doe, "J"', 'NASA'], []],
  ['Subjects\nCode,Name\n1,"Smith, John"', ['Smith, John'], ['Subjects', 'Code, Name']],
])('the pick list %j loses no term, and tells what it took for a heading', async (content, labels, heading) => {
  const { terms, leftOut } = await readVocabulary('list.csv', Buffer.from(content));
  expect([terms.map(({ label }) => label), leftOut]).toEqual([labels, heading]);
});

test.each([
  ['a.csv', '1,Poster\n2,Title\n3,Map', /none is headed “Term”/],
  ['a.csv', '1,x\n2,y', /none is headed “Term”/],
  ['a.csv', Buffer.from('Cryogénie', 'latin1'), /not UTF-8/],
  ['a.ttl', '<a> nonsense', /cannot be read as SKOS/],
  ['a.txt', '\n', /no terms/],
])('a faulty list is refused with its cause', (name, content, cause) =>
  expect(labelsOf(name, content)).rejects.toThrow(cause),
);
