import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { catalogMethods } from '../../../shared/api/catalog.ts';
import type { Handlers } from '../../../shared/api/contract.ts';
import type { searchMethods } from '../../../shared/api/search.ts';
import { objectPath, viewerFor } from '../../../shared/metadata/viewing.ts';
import { Problem } from '../../../shared/problem.ts';
import { checkFileSize } from '../../../shared/sheet/file-size.ts';
import { editInBulk, previewBulk } from '../../catalog/editing/bulk-edit.ts';
import { editRecord, undo } from '../../catalog/editing/editor.ts';
import { answerSuggestions } from '../../catalog/editing/reviews.ts';
import { Projection } from '../../catalog/projection.ts';
import { listRecords } from '../../catalog/record-list.ts';
import type { Finder } from '../../catalog/finder.ts';
import { fullRecordOf } from '../../catalog/full-record.ts';
import { addObject } from '../../catalog/local-files.ts';
import { removeLanguageFile } from '../../catalog/ocr/languages.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { importRecordSheet, previewRecordSheet } from '../../catalog/sheet/read-records.ts';
import type { Task } from '../../task.ts';
import type { Engine } from '../engine.ts';
import { asDataUrl } from '../../replay/thumbnails.ts';

export function withSmallFile<Result>(
  engine: Engine,
  upload: string,
  use: (name: string, bytes: Buffer) => Promise<Result>,
): Promise<Result> {
  return engine.session.uploads.takeOne(upload, async (path) => {
    checkFileSize(basename(path), (await stat(path)).size);
    return use(basename(path), await readFile(path));
  });
}

export function catalogHandlers(
  engine: Engine,
): Pick<Handlers, keyof typeof catalogMethods | keyof typeof searchMethods> {
  const workspace = () => engine.session.workspace;
  const catalog = () => workspace().catalog;
  const job = <Result>(label: string, work: (task: Task) => Promise<Result>) => engine.jobs.run(label, work);

  async function finder(): Promise<Finder> {
    const { workspace: own, closed } = engine.session;
    await own.catalog.finder.prepare(closed.signal);
    return own.catalog.finder;
  }

  function record(wanted: { id: string } | { number: number }): CatalogRecord {
    const found = 'id' in wanted ? catalog().records.byId(wanted.id) : catalog().records.byNumber(wanted.number);
    if (!found) throw new Problem(`This archive has no record ${'id' in wanted ? wanted.id : wanted.number}.`);
    return found;
  }

  return {
    'catalog.record': (wanted) => fullRecordOf(catalog(), record(wanted)),
    'catalog.records': ({ numbers }) => {
      const projection = new Projection(catalog());
      const found = numbers.flatMap((number) => catalog().records.byNumber(number) ?? []);
      return found.map((one) => fullRecordOf(catalog(), one, projection));
    },
    'catalog.list': (wanted) => finder().then(() => listRecords(workspace(), wanted)),
    'catalog.numberAt': ({ url }) => catalog().records.byUrl(url)?.number ?? null,
    'catalog.edit': ({ id, values }) =>
      job('Saving', async () => {
        const edited = await editRecord(catalog(), record({ id }), values);
        return { ...edited, record: fullRecordOf(catalog(), record({ id })) };
      }),
    'catalog.answerSuggestions': ({ id, elements, isTaken }) =>
      job('Saving', () => answerSuggestions(catalog(), record({ id }), elements, isTaken)),
    'catalog.previewBulk': ({ numbers, change }) =>
      job('Previewing', (task) => previewBulk(catalog(), numbers, change, task)),
    'catalog.applyBulk': ({ numbers, change }) =>
      job('Changing records', (task) => editInBulk(catalog(), numbers, change, task)),
    'catalog.undo': ({ step }) => job('Undoing', () => undo(catalog(), step)),
    'catalog.thumbnail': async (wanted) => {
      const found = record(wanted);
      const viewer = viewerFor(found);
      if (viewer === 'image') return objectPath(found.id, 'file');
      return viewer === 'none' ? null : asDataUrl(await engine.session.thumbnails.ofCapture(found.capture ?? 0));
    },
    'catalog.addFile': ({ upload }) =>
      engine.session.uploads.takeOne(upload, (path) =>
        job(`Adding ${basename(path)}`, async (task) => {
          const added = await addObject(workspace(), path, task);
          await catalog().catchUp(task);
          return added;
        }),
      ),
    'catalog.redraft': ({ id }) => {
      catalog().redraft(id);
      return job('Cataloging', (task) => catalog().catchUp(task));
    },
    'catalog.previewSheet': ({ upload }) =>
      withSmallFile(engine, upload, (name, bytes) =>
        job(`Reading ${name}`, (task) => previewRecordSheet(catalog(), name, bytes, task)),
      ),
    'catalog.importSheet': ({ upload }) =>
      withSmallFile(engine, upload, (name, bytes) =>
        job(`Importing ${name}`, (task) => importRecordSheet(catalog(), name, bytes, task)),
      ),

    'search.find': async (search) => (await finder()).search(search),
    'search.hits': ({ numbers }) => catalog().finder.hits(numbers),
    'search.facets': async (query) => (await finder()).facets(query),
    'search.timeline': async (query) => (await finder()).timeline(query),
    'search.scanning': () => engine.session.ocr.state,
    'search.pauseScanning': ({ isPaused }) => {
      engine.session.ocr.isPaused = isPaused;
      engine.announceChange();
    },
    'search.addLanguage': ({ upload }) =>
      engine.session.uploads.takeOne(upload, (path) =>
        job(`Adding ${basename(path)}`, async () => ({ code: await catalog().scans.addLanguage(path) })),
      ),
    'search.removeLanguage': ({ code }) => {
      workspace().write(() => removeLanguageFile(catalog().archive, code));
      engine.announceChange();
    },
    'search.titles': ({ limit }) => catalog().index.latestTitles(limit),
  };
}
