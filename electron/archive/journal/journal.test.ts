import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../../e2e/harness/scratch.ts';
import { Archive } from '../archive.ts';
import { formatLine, parseLine } from './entry.ts';

const note = (key, value: unknown = 'line\nbreak') => ({ kind: 'note', key, value, replaced: null });
const keysIn = ({ journal }) => journal.entries.withKeyPrefix('note', '').map(({ key }) => key);

async function archiveWith(...runs) {
  const archive = await Archive.create(scratch());
  for (const keys of runs) archive.journal.append(keys.map((key) => note(key)));
  return archive;
}

function follower(journal, name?) {
  const keys = [];
  const feed = journal.feed({ name, kinds: ['note'], reset: () => keys.splice(0), apply: ({ key }) => keys.push(key) });
  return () => {
    feed.deliver();
    return [...keys];
  };
}

test('a line gives back its entry, and no flipped bit makes it another', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.jsonValue(), fc.nat(), fc.nat(7), (key, value, at, bit) => {
      const entry = { id: 'a', at: 'b', author: 'c', ...note(key, JSON.parse(JSON.stringify(value))) };
      const bytes = Buffer.from(formatLine(entry).slice(0, -1));
      expect(JSON.stringify(parseLine(bytes.toString()))).toBe(JSON.stringify(entry));
      bytes[at % bytes.length] ^= 1 << bit;
      expect(parseLine(bytes.toString())).toBeUndefined();
    }),
    { numRuns: 3000 },
  );
});

test('whichever byte of the file is flipped, no entry is lost or changed in silence', async () => {
  const archive = await archiveWith(['first', 'second'], ['third']);
  const { path } = archive.journal;
  const sound = readFileSync(path);
  archive.close();
  for (let at = 0; at < sound.length; at += at < sound.length - 30 ? 11 : 1) {
    const bytes = Buffer.from(sound);
    bytes[at] ^= 1 << (at % 8);
    writeFileSync(path, bytes);
    for (const mode of ['read', 'write']) {
      const again = await Archive[mode](archive.path);
      if (again.journal.damage().length === 0) expect(keysIn(again)).toEqual(['first', 'second', 'third']);
      again.close();
    }
  }
});

test('a crash that cuts a run of lines short takes the whole run, and the next entry is whole', async () => {
  let archive = await archiveWith(['first'], ['second', 'third']);
  const { path } = archive.journal;
  archive.close();
  writeFileSync(path, readFileSync(path).subarray(0, -20));
  archive = await Archive.write(archive.path);
  archive.journal.append([note('fourth')]);
  expect(keysIn(archive)).toEqual(['first', 'fourth']);
  expect(archive.journal.damage()).toEqual([]);
  archive.close();
});

test('a damaged line hides no other, and a line without a checksum is read', async () => {
  const archive = await archiveWith(['first']);
  const { journal } = archive;
  appendFileSync(
    journal.path,
    'noise\n{ "kind": "note", "key": "old", "id": "", "at": "", "author": "", "value": 1 }\r\n',
  );
  journal.append([note('last')]);
  expect(keysIn(archive)).toEqual(['first', 'old', 'last']);
  expect(journal.damage()).toMatchObject([{ place: 2 }]);
  journal.rewrite((line) => line);
  expect(readFileSync(journal.path, 'utf8').match(/"sum"|noise/g)).toEqual(['"sum"', 'noise', '"sum"', '"sum"']);
  archive.close();
});

test.each([undefined, 'named'])(
  'a feed (%s) starts anew when the file is restored, however long that is',
  async (name) => {
    const archive = await archiveWith(['first']);
    const { journal } = archive;
    const keys = follower(journal, name);
    const backup = readFileSync(journal.path);
    journal.append([note('lost')]);
    expect(keys()).toEqual(['first', 'lost']);
    writeFileSync(
      journal.path,
      Buffer.concat([
        backup,
        Buffer.from(formatLine({ id: '', at: '', author: '', ...note('a longer line', 'x'.repeat(200)) })),
      ]),
    );
    journal.refresh();
    expect(keys()).toEqual(['first', 'a longer line']);
    rmSync(journal.path);
    journal.append([note('alone')]);
    expect(keys()).toEqual(['alone']);
    archive.close();
  },
);

test('a reader beside the writer sees what is appended', async () => {
  const writer = await archiveWith(['first']);
  const reader = await Archive.read(writer.path);
  const keys = follower(reader.journal);
  expect(keys()).toEqual(['first']);
  writer.journal.append([note('second')]);
  reader.journal.refresh();
  expect(keys()).toEqual(['first', 'second']);
  reader.close();
  writer.close();
});
