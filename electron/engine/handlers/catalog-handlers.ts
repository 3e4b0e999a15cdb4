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
import { fullRecordOf } from '../../catalog/full-record.ts';
import { addObject } from '../../catalog/local-files.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { importRecordSheet } from '../../catalog/sheet/read-records.ts';
import { readVocabulary } from '../../catalog/vocabularies/read-vocabulary.ts';
import type { Task } from '../../task.ts';
import type { Engine } from '../engine.ts';
import { fileNameFor } from '../folders.ts';
import { asDataUrl } from '../../replay/thumbnails.ts';

const USED_VALUES = 2000;

export function catalogHandlers(
  engine: Engine,
): Pick<Handlers, keyof typeof catalogMethods | keyof typeof searchMethods> {
  const workspace = () => engine.session.workspace;
  const catalog = () => workspace().catalog;
  const job = <Result>(label: string, work: (task: Task) => Promise<Result>) => engine.jobs.run(label, work);

  function record(wanted: { id: string } | { number: number }): CatalogRecord {
    const found = 'id' in wanted ? catalog().records.byId(wanted.id) : catalog().records.byNumber(wanted.number);
    if (!found) throw new Problem(`This archive has no record ${'id' in wanted ? wanted.id : wanted.number}.`);
    return found;
  }

  function withSmallFile<Result>(
    upload: string,
    use: (name: string, bytes: Buffer) => Promise<Result>,
  ): Promise<Result> {
    return engine.session.uploads.takeOne(upload, async (path) => {
      checkFileSize(basename(path), (await stat(path)).size);
      return use(basename(path), await readFile(path));
    });
  }

  return {
    'catalog.record': (wanted) => fullRecordOf(catalog(), record(wanted)),
    'catalog.numberAt': ({ url }) => catalog().records.byUrl(url)?.number ?? null,
    'catalog.edit': ({ id, values }) => job('Saving', () => editRecord(catalog(), record({ id }), values)),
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
    'catalog.importSheet': ({ upload }) =>
      withSmallFile(upload, (name, bytes) =>
        job(`Reading ${name}`, (task) => importRecordSheet(catalog(), name, bytes, task)),
      ),

    'catalog.setup': () => {
      const { templates } = catalog();
      const problems: string[] = [];
      return {
        template: templates.current(),
        settings: templates.settings,
        templates: templates.templates(problems).map(({ id, name }) => ({ id, name })),
        vocabularies: templates
          .vocabularies(problems)
          .map(({ id, name, terms }) => ({ id, name, terms: terms.length })),
        problems,
      };
    },
    'catalog.configure': (settings) => workspace().write(() => catalog().templates.saveSettings(settings)),
    'catalog.copyTemplate': () => workspace().write(() => catalog().templates.copyCurrent()),
    'catalog.addVocabulary': ({ upload }) =>
      withSmallFile(upload, async (name, bytes) => {
        const vocabulary = await readVocabulary(name, bytes);
        const id = fileNameFor(vocabulary.name);
        workspace().write(() => catalog().templates.save('vocabularies', id, vocabulary));
        return { id, name: vocabulary.name, terms: vocabulary.terms.length };
      }),
    'catalog.terms': ({ element }) => {
      const { templates, mirror } = catalog();
      const list = templates.current().elements.find(({ name }) => name === element)?.vocabulary;
      return { listed: templates.vocabulary(list ?? '')?.terms ?? [], used: mirror.entered(element, USED_VALUES) };
    },

    'search.find': (search) => catalog().finder.search(search),
    'search.numbers': (query) => catalog().finder.numbers(query),
    'search.hits': ({ numbers }) => catalog().finder.hits(numbers),
    'search.facets': (query) => catalog().finder.facets(query),
    'search.titles': ({ limit }) => catalog().index.latestTitles(limit),
  };
}
