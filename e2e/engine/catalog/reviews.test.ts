import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { undo } from '../../../electron/catalog/editing/editor.ts';
import { mergeHistories } from '../../../electron/catalog/editing/merge-history.ts';
import { answerSuggestions } from '../../../electron/catalog/editing/reviews.ts';
import { fullRecordOf } from '../../../electron/catalog/full-record.ts';
import { listRecords } from '../../../electron/catalog/record-list.ts';
import { writeChanges } from '../../../electron/exchange/hand-over/write.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { plainElements } from '../../../shared/metadata/elements.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { capture } from '../../harness/capture.ts';
import { withCatalog } from '../../harness/catalog.ts';
import { stillweb } from '../../harness/command.ts';
import { copyOf, scratch } from '../../harness/scratch.ts';
import { links, page, serve } from '../../harness/site.ts';

const REVIEW = { 'admin.reviewed': ['yes'] };
const written = (title, author, more = '') =>
  page(`<title>${title}</title><meta name="author" content="${author}">${more}`);
let site;
let once;
let twice;
let second;

beforeAll(async () => {
  site = await serve({
    '/': written('Home', 'First Webmaster', links('/own', '/heir')),
    '/own': written('Own', 'Ann Early'),
    '/heir': page('<title>Heir</title>'),
  });
  once = (await capture(site.url)).folder;
  twice = copyOf(once);
  await withCatalog(twice, async ({ edit }) => {
    for (const path of ['/own', '/heir']) await edit(path, REVIEW);
  });
  site.routes['/'] = written('Home', 'Next Webmaster', links('/own', '/heir'));
  site.routes['/own'] = written('Own', 'Bo Late', '<meta name="description" content="New here">');
  second = (await capture(site.url, { folder: twice })).summary.id;
});

test('a site’s extent counts its captures, also once it is reviewed', () =>
  withCatalog(copyOf(twice), async ({ workspace, catalog, values, edit }) => {
    await edit('/', REVIEW);
    expect(values('/')['format.extent']).toEqual([expect.stringMatching(/^1 archived web site, 2 captures, \d{4}/)]);
    const [, first] = workspace.summaries();
    catalog.archive.journal.append([{ kind: 'trash', key: `${first.id} ${site.url}`, value: true }]);
    await catalog.catchUp();
    expect(values('/')['format.extent']).toEqual([expect.stringMatching(/^1 archived web site, 1 capture, \d{4}$/)]);
    expect(values('/own')['format.extent']).toEqual([expect.stringMatching(/^\d+ B$/)]);
  }));

test('a recapture only suggests values to a reviewed record, and History has the answers', async () => {
  const folder = copyOf(twice);
  rmSync(join(folder, 'cache'), { recursive: true });
  await withCatalog(folder, async ({ workspace, catalog, at, values, find, edit }) => {
    const full = (path) => fullRecordOf(catalog, at(path));
    const suggested = () => listRecords(workspace, { query: {}, hasSuggestions: true, kept: [] }).groups;
    expect([values('/own').creator, values('/own').description]).toEqual([['Ann Early'], undefined]);
    expect([values('/heir').creator, values('/').creator]).toEqual([['First Webmaster'], ['Next Webmaster']]);
    expect(find('creator:early')).toEqual(['Own']);
    expect(plainElements(full('/own').suggestions)).toMatchObject({ creator: ['Bo Late'], description: ['New here'] });
    expect(suggested()).toMatchObject([{ title: 'Home', site: null, numbers: { length: 2 } }]);

    await answerSuggestions(catalog, at('/heir'), ['creator'], false);
    expect([values('/heir').creator, full('/heir').suggestions]).toEqual([['First Webmaster'], {}]);
    expect(suggested()[0].numbers).toEqual([at('/own').number]);
    const { step } = await answerSuggestions(catalog, at('/own'), ['creator'], true);
    expect(full('/own').history).toMatchObject([
      { element: 'creator', before: ['Ann Early'], after: ['Bo Late'] },
      { element: 'admin.reviewed' },
    ]);
    await undo(catalog, step);
    expect([values('/own').creator, full('/own').suggestions.creator.length]).toEqual([['Ann Early'], 1]);
    await edit('/own', { 'admin.reviewed': [] });
    expect([values('/own').creator, suggested()]).toEqual([['Bo Late'], []]);
  });
});

test('a review from before values were fixed keeps what the record showed', async () => {
  const folder = copyOf(once);
  await withCatalog(folder, ({ workspace, catalog, all }) => {
    workspace.changeSeeds([], [{ ...blankRow(site.url), extra: { Creator: 'The row’s' } }]);
    const value = [{ text: 'yes', origin: 'entered' }];
    catalog.archive.journal.append(all().map(({ id }) => ({ kind: 'element', key: `${id} admin.reviewed`, value })));
  });
  rmSync(join(folder, 'cache'), { recursive: true });
  await capture(site.url, { folder });
  await withCatalog(folder, ({ catalog, at, values }) => {
    const creators = ['/', '/own', '/heir'].flatMap((path) => values(path).creator);
    expect(creators).toEqual(['First Webmaster', 'Ann Early', 'The row’s']);
    expect(fullRecordOf(catalog, at('/'))).toMatchObject({
      suggestions: { creator: [{ text: 'The row’s' }] },
      history: { length: 1 },
    });
  });
});

test('such a review in a colleague’s changes fixes what the record inherits from those changes', () =>
  withCatalog(copyOf(once), async ({ catalog, at, values, edit }) => {
    const changed = (path, element, text) => {
      const entry = {
        id: path,
        at: '2020-01-01T00:00:00Z',
        author: 'Jo',
        value: [{ text, origin: 'entered' }],
        replaced: null,
      };
      return { field: { record: at(path).id, element, entries: [entry] } };
    };
    const fields = [changed('/heir', 'admin.reviewed', 'yes'), changed('/', 'rights', 'CC0')];
    const { step } = await mergeHistories(catalog, fields, UNWATCHED);
    await edit('/', { rights: ['Reserved'] });
    expect([values('/heir').rights, values('/own').rights]).toEqual([['CC0'], ['Reserved']]);
    await undo(catalog, step);
    expect(at('/heir').isReviewed).toBe(false);
  }));

test('a review keeps nothing of a page that is taken down or erased', async () => {
  const [hidden, erased] = [copyOf(twice), copyOf(twice)];
  const run = async (...words) => expect(await stillweb([...words, '--reason', 'Asked'])).toMatchObject({ code: 0 });
  await withCatalog(hidden, ({ catalog, at }) => answerSuggestions(catalog, at('/heir'), ['creator'], false));
  await run('takedown', '--url', site.url, '--asked-by', 'Its author', '--archive', hidden);
  await withCatalog(hidden, ({ values }) => expect(values('/heir').creator).toBeUndefined());

  const first = await withCatalog(erased, ({ workspace }) => workspace.summaries().find(({ id }) => id !== second).id);
  await run('erase', '--seed', site.url, '--capture', first, '--archive', erased);
  expect(readFileSync(join(erased, 'journal.jsonl'), 'utf8')).not.toMatch(/Ann Early|First Webmaster/);
  await withCatalog(erased, ({ values }) =>
    expect(values('/own')).toMatchObject({ title: ['Own'], creator: ['Bo Late'] }),
  );
});

test('an edit keeps nothing of a page that is taken down, here or in a file of changes', async () => {
  const [folder, changes] = [copyOf(once), join(scratch(), 'changes')];
  await withCatalog(folder, ({ edit }) => edit('/heir', { creator: ['First Webmaster', 'Cy Added'] }));
  await withCatalog(folder, ({ edit }) => edit('/heir', { creator: ['First Webmaster'] }));
  await stillweb(['takedown', '--url', site.url, '--asked-by', 'Jo', '--reason', 'Asked', '--archive', folder]);
  await withCatalog(folder, async ({ catalog, values }) => {
    expect(values('/heir').creator).toBeUndefined();
    await writeChanges(catalog, changes);
  });
  const [{ entries }] = JSON.parse(readFileSync(changes, 'utf8')).fields;
  expect(entries.map(({ value }) => value)).toMatchObject([[{ text: 'Cy Added' }], null]);
});

test('a review lapses while its content is withdrawn, and holds if another capture has the same', () =>
  withCatalog(copyOf(twice), async ({ workspace, catalog, at, values }) => {
    const first = workspace.summaries().find(({ id }) => id !== second).id;
    const setTrashed = async (value) => {
      catalog.archive.journal.append([{ kind: 'trash', key: `${first} ${site.url}`, value }]);
      await catalog.catchUp();
      return [values('/own').creator, at('/own').isReviewed, at('/heir').isReviewed];
    };
    expect(await setTrashed(true)).toEqual([['Bo Late'], false, true]);
    expect(await setTrashed(null)).toEqual([['Ann Early'], true, true]);
  }));
