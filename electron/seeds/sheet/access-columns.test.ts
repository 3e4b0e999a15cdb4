import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSeedFile } from './read-seed-file.ts';

function read(headings, ...rows) {
  const lines = [`URL,${headings}`, ...rows.map((cells, at) => `http://example.org/${at}/,${cells}`)];
  const { seeds, findings } = readSeedFile('seeds.csv', Buffer.from(lines.join('\n')));
  return {
    access: seeds.map(({ columns }) => columns.access ?? ''),
    warnings: findings.map((one) => one.warnings.length),
  };
}

test.each(['Access', 'Access level', 'ACCESS RIGHTS', 'accessCondition', 'Visibility', 'Zugang', 'Accès'])(
  'under “%s”, all that is not plainly open is closed, with a message',
  (heading) => {
    expect(
      read(heading, 'Restricted', 'Staff only', 'Ask the donor', 'Yes', 'Embargo to 1/2/2040', 'public', ''),
    ).toEqual({
      access: [...Array(5).fill('Restricted'), 'Open', ''],
      warnings: [0, 1, 1, 1, 1, 0, 0],
    });
  },
);

test('yes and no mean what the heading says', () => {
  expect(read('Restricted?', 'yes', 'no').access).toEqual(['Restricted', 'Open']);
  expect(read('Public', 'yes', 'no').access).toEqual(['Open', 'Restricted']);
  expect(read('Embargo', '2040-01-02', 'none').access).toEqual(['Embargoed until 2040-01-02', 'Open']);
});

test('the strictest of several columns and of repeated rows holds', () => {
  const { access } = read(
    'Access,Embargo date,Status',
    'Open,2040-01-02,',
    'Open,,Reading room only',
    'Restricted,none,',
    'Open,,Done',
  );
  expect(access).toEqual(['Embargoed until 2040-01-02', 'Restricted', 'Restricted', 'Open']);
  const twice = Buffer.from('URL,Access\nhttp://example.org/,Restricted\nhttp://example.org/,Open');
  expect(readSeedFile('seeds.csv', twice).seeds).toMatchObject([{ columns: { access: 'Restricted' } }]);
});

test.each(['Date accessed', 'Access date', 'Accession number', 'Accessibility', 'Sector'])(
  '“%s” closes nothing',
  (heading) => {
    expect(read(heading, '2020-01-02', 'Private').access).toEqual(['', '']);
  },
);

test('no unknown word under Access leaves a seed open', () => {
  const unknown = fc
    .stringMatching(/^[a-z]{2,12}( [a-z]{2,12})?$/)
    .filter((text) => !/^(?:open|public|unrestricted|no restr|na$)/.test(text));
  fc.assert(fc.property(unknown, (text) => void expect(read('Access', text).access).toEqual(['Restricted'])));
});
