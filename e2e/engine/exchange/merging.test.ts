import { statSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { editInBulk } from '../../../electron/catalog/editing/bulk-edit.ts';
import { editRecord, undo } from '../../../electron/catalog/editing/editor.ts';
import { historiesOf, mergeHistories } from '../../../electron/catalog/editing/merge-history.ts';
import { fullRecordOf } from '../../../electron/catalog/full-record.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { textsOf } from '../../../shared/metadata/elements.ts';
import { openArchive, response, saved } from '../../harness/foreign.ts';

const URL = 'http://example.org/';
let archives;
let elements = 0;

async function withPages(count = 1) {
  const opened = await openArchive();
  const pages = Array.from({ length: count }, (_, at) => response(URL + (at || ''), `<title>Page ${at}</title>`));
  await opened.import(saved('a.warc', ...pages));
  await opened.catalog.catchUp();
  return opened;
}

beforeAll(async () => {
  archives = [await withPages(), await withPages(), await withPages()];
});
afterAll(() => Promise.all(archives.map((one) => one.close())));

/** One element of the record, as the person with this archive sees it. */
function person({ catalog }, element) {
  const record = () => catalog.records.byUrl(URL);
  const choose = (...choices) => mergeHistories(catalog, choices, UNWATCHED);
  return {
    choose,
    texts: () => textsOf(record().elements[element]),
    type: (...texts) => editRecord(catalog, record(), { [element]: texts }),
    undo: async (step) => (await undo(catalog, step)).step,
    history: () => fullRecordOf(catalog, record()).history.filter((change) => change.element === element),
    send: () => historiesOf(catalog, record().id).find((field) => field.element === element),
    take: async (field, keep) => (await choose({ field, keep })).conflicts,
  };
}

function people(base) {
  const element = `${base}.n${++elements}`;
  return archives.map((archive) => person(archive, element));
}

test('however files cross and in whatever order they are opened, no value is lost or revived, and nobody is asked', () => {
  const step = fc.tuple(fc.nat(2), fc.constantFrom('add', 'add', 'remove', 'take', 'take', 'take'), fc.nat(30));
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 16 }), async (steps) => {
    const all = people('subject').map((one) => ({ ...one, added: [], removed: [] }));
    const files = [];
    const removed = new Set();
    for (const [at, [who, action, choice]] of steps.entries()) {
      const one = all[who];
      const file = files[choice % files.length];
      const text = one.texts()[choice % one.texts().length];
      if (action === 'take' && file) {
        expect(await one.take(file.field)).toEqual([]);
        one.added = [...new Set([...one.added, ...file.added])];
        one.removed = [...one.removed, ...file.removed];
      } else if (action === 'remove' && text && !removed.has(text)) {
        await one.type(...one.texts().filter((other) => other !== text));
        one.removed = [...one.removed, text];
        removed.add(text);
      } else {
        await one.type(...one.texts(), `value ${at}`);
        one.added = [...one.added, `value ${at}`];
      }
      expect(one.texts().sort()).toEqual(one.added.filter((other) => !one.removed.includes(other)).sort());
      files.push({ field: one.send(), added: one.added, removed: one.removed });
    }
  });
  return fc.assert(property, { numRuns: 25, endOnFailure: true });
});

test.each(['title', 'subject'])('two who settle one conflict in %s differently are asked again', async (element) => {
  const [one, other] = people(element);
  await one.type('Old');
  await other.take(one.send());
  await one.type('One');
  await other.type('Other');
  const crossing = [one.send(), other.send()];
  await one.take(crossing[1], 'mine');
  await other.take(crossing[0], 'mine');
  expect(await one.take(other.send())).toMatchObject([{ mine: ['One'], theirs: ['Other'] }]);
  await one.take(other.send(), 'theirs');
  expect(await other.take(one.send())).toEqual([]);
  await other.type('Last');
  expect(await one.take(other.send())).toEqual([]);
  expect(one.texts()).toEqual(['Last']);
});

test('conflicts with two colleagues over one field can be settled together', async () => {
  const [owner, ...colleagues] = people('title');
  for (const [at, one] of [owner, ...colleagues].entries()) await one.type(`Title ${at}`);
  await owner.choose(...colleagues.map((one) => ({ field: one.send(), keep: 'both' })));
  expect(owner.texts()).toEqual(['Title 0', 'Title 1', 'Title 2']);
});

test('a merge that is undone can be made again, and takes nothing from the colleague meanwhile', async () => {
  const [owner, colleague] = people('subject');
  await owner.type('Mine');
  await colleague.type('Theirs');
  const file = { field: colleague.send() };
  for (let round = 0; round < 2; round++) {
    const { step, records } = await owner.choose(file);
    expect([records, owner.texts()]).toEqual([1, ['Mine', 'Theirs']]);
    const redone = await owner.undo(await owner.undo(step));
    expect(await owner.choose(file)).toMatchObject({ records: 0 });
    await owner.undo(redone);
    expect(owner.texts()).toEqual(['Mine']);
  }
  await colleague.take(owner.send());
  expect(colleague.texts()).toEqual(['Theirs', 'Mine']);
});

test.each(['mine', 'theirs', 'both'])(
  'after choosing %s, History tells only of values that have been',
  async (keep) => {
    const [owner, colleague] = people('title');
    await owner.type('Mine');
    await colleague.type('Theirs');
    const file = colleague.send();
    const { step } = await owner.choose({ field: file, keep });
    expect(owner.history()[0]).toMatchObject({ before: ['Mine'], after: owner.texts(), isChoice: true });
    await colleague.take(owner.send());
    const befores = [owner, colleague].flatMap((one) => one.history()).map(({ before }) => before?.length ?? 1);
    expect(new Set(befores)).toEqual(new Set([1]));
    await owner.undo(step);
    expect(await owner.take(file)).toHaveLength(1);
  },
);

test('an edit that is saved while a long change is being worked out is kept', async () => {
  const opened = await withPages(250);
  const { catalog } = opened;
  const cataloger = person(opened, 'subject');
  const [colleague] = archives.map((archive) => person(archive, 'subject'));
  const whileTyping = (text) => ({ ...UNWATCHED, report: () => void cataloger.type(...cataloger.texts(), text) });
  await editInBulk(
    catalog,
    catalog.finder.numbers({}),
    { element: 'subject', action: 'add', text: 'Bulk' },
    whileTyping('First'),
  );
  await colleague.type('Theirs');
  const fields = Array.from({ length: 250 }, (_, at) => ({ ...colleague.send(), ...(at > 0 && { record: `r${at}` }) }));
  await mergeHistories(
    catalog,
    fields.map((field) => ({ field })),
    whileTyping('Second'),
  );
  expect(cataloger.texts()).toEqual(['First', 'Bulk', 'Second', 'Theirs']);
  await opened.close();
});

test('a merge that a crash cut short leaves one’s own values, and can be made again', async () => {
  const [colleague] = people('subject');
  const element = `subject.n${elements}`;
  const before = await withPages();
  await colleague.type('Theirs');
  await person(before, element).type('Mine');
  await person(before, element).take(colleague.send());
  const { path } = before.archive.journal;
  await before.close();
  truncateSync(path, statSync(path).size - 10);

  const after = await openArchive(before.folder);
  await after.catalog.catchUp();
  expect(person(after, element).texts()).toEqual(['Mine']);
  await person(after, element).take(colleague.send());
  expect(person(after, element).texts()).toEqual(['Mine', 'Theirs']);
  await after.close();
});
