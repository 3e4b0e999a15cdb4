// What the fuzzing drill has found. With its fault, each long input takes from half a minute to hours.
import { appendFileSync, mkdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readVocabulary } from '../../electron/catalog/vocabularies/read-vocabulary.ts';
import { headerMentions } from '../../electron/crawl/extract/headers.ts';
import { parseLogLine } from '../../electron/crawl/folder/log-line.ts';
import { openFile } from '../../electron/spreadsheet/open-file.ts';
import { codingsOf } from '../../electron/warc/content-coding.ts';
import { Fields } from '../../electron/warc/http-head.ts';
import { openArchive, response, saved } from '../harness/foreign.ts';

test('a table with a million empty lines is read, and its rows keep their numbers', () => {
  const rows = (text) => openFile('a.csv', Buffer.from(text)).table.rows.map(({ number }) => number);
  expect(rows(`URL,Notes${'\n'.repeat(1_000_000)}example.org,a`)).toEqual([1, 1_000_001]);
  expect(() => rows('URL,Notes\n\n\nexample.org,"a')).toThrow(/^Row 4 /);
});

test('a pick list with a long run of empty lines is read', async () => {
  const { terms } = await readVocabulary('a.csv', Buffer.from(`Term,Note\nOptics,a${'\n'.repeat(500_000)}`));
  expect(terms).toEqual([{ label: 'Optics', also: 'a' }]);
});

test('damage that looks like countless gzip members is passed over', async () => {
  const [first, last] = ['a', 'b'].map((name) => gzipSync(response(`http://example.org/${name}`, 'Text')));
  const damage = Buffer.alloc(65_536 * 20 + 1, '\0\0\x1f\x8b\b', 'latin1');
  const opened = await openArchive();
  expect(await opened.import(saved('a.warc.gz', first, damage, last))).toMatchObject({ captures: 2, errors: 1 });
  await opened.close();
});

test.each(['seed', 'defaults', 'element', 'received', 'catalog'])(
  'a faulty %s entry names the journal',
  async (kind) => {
    const opened = await openArchive();
    await opened.close();
    const entry = { id: 'a', at: '', author: '', kind, key: 'a title', value: 7, replaced: null };
    appendFileSync(opened.archive.journal.path, `${JSON.stringify(entry)}\n`);
    const again = await openArchive(opened.folder);
    expect(again.archive.warnings).toEqual([
      expect.stringMatching(/^Line 2 of .*journal\.jsonl is damaged, .* backup/),
    ]);
    await again.close();
  },
);

test('a line of the register with an absurd number costs no other record its number', async () => {
  const opened = await openArchive();
  const facts = { datestamp: 1, fingerprint: 'a', wasOpen: 1, closedUntil: 0, seeds: '[]', mime: '', collection: null };
  const { catalog: folder } = opened.archive.paths;
  mkdirSync(folder, { recursive: true });
  appendFileSync(`${folder}/register.jsonl`, `${JSON.stringify({ ...facts, id: 'a', number: 2 ** 53 - 1 })}\n`);
  await opened.import(saved('a.warc', response('http://example.org/', 'Text')));
  await opened.catalog.catchUp();
  expect(opened.catalog.records.byUrl('http://example.org/').number).toBe(1);
  await opened.close();
});

test('a line of a log with a long gap in it is read, with or without its type', () => {
  const line = (...middle) => `2026-05-04T09:12:45.120Z 200 5 http://example.org/ L - ${middle.join(' ')} - - - -`;
  const gap = '\t'.repeat(500_000);
  expect(parseLogLine(line(gap, 'text/html', '#1'))).toMatchObject({ status: 200, mime: 'text/html' });
  expect(parseLogLine(line(gap, '#1'))).toMatchObject({ status: 200 });
  expect(parseLogLine(line(gap, 'a', 'b', 'c', 'd', 'e'))).toBeUndefined();
});

test('header fields with long gaps in them are read', () => {
  const gap = ' '.repeat(1_000_000);
  const fields = Fields.of({ 'Content-Encoding': `x${gap}y ,${gap}GZIP`, Refresh: `5${gap}next.html` });
  expect(codingsOf(fields)).toEqual(['gzip']);
  expect(headerMentions(fields)).toEqual([{ text: 'next.html', kind: 'redirect' }]);
});
