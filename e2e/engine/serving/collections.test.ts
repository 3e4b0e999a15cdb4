import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveCollection } from '../../../electron/seeds/collection-edits.ts';
import { collection } from '../../../shared/api/collections.ts';
import { ACCESS } from '../../../shared/metadata/elements.ts';
import { FIELDS } from '../../../shared/sheet/fields.ts';
import { stillweb } from '../../harness/command.ts';
import { exportedFrom } from '../../harness/exports.ts';
import { HEADERS, share } from '../../harness/provider.ts';
import { scratch } from '../../harness/scratch.ts';
import { edit } from '../../harness/serving.ts';
import { links, page, serve } from '../../harness/site.ts';

test('a collection is a facet, an OAI set and a scope of export, and follows the sheet', async () => {
  const site = await serve({
    '*': ({ path }) => page(`<title>${path}</title>about${path.replace(/\W/g, '')} ${links('more')}`),
  });
  const [folder, file] = [scratch(), join(scratch(), 'seeds.csv')];
  const rows = ['history/,Humanities', 'logic/,Humanities; Sciences', 'physics/,Sciences'];
  writeFileSync(file, ['URL,Collections', ...rows.map((row) => site.url + row)].join('\n'));
  await stillweb(['capture', file, '--archive', folder, '--delay', '0']);

  const own = await share(folder);
  const { workspace } = own;
  const found = (text) => {
    const { hits } = workspace.catalog.finder.search({ text, limit: 50 });
    return [...new Set(hits.map(({ url }) => url.split('/')[3]))].sort((one, other) => one.localeCompare(other));
  };
  const inSet = async (set) => (await own.harvest({ ...HEADERS, set })).items.length;
  await own.settle();
  expect([found('collection:Sciences'), await inSet('collection:sciences')]).toEqual([['logic', 'physics'], 4]);

  const bag = await exportedFrom(workspace, 'bagit', { collections: ['sciences'] });
  expect(bag.text).toContain('aboutphysicsmore');
  expect(bag.text).not.toContain('abouthistory');
  expect(bag.lines('data/metadata/metadata.csv')[1]).toMatch(/^data\/objects,Sciences,/);
  await expect(exportedFrom(workspace, 'warc', { collections: ['Arts'] })).rejects.toThrow('Humanities and Sciences');

  workspace.changeSeeds([], [FIELDS.collection.write(workspace.seeds.find(`${site.url}logic/`), 'Humanities')]);
  await own.settle();
  expect([found('collection:Sciences'), await inSet('collection:sciences')]).toEqual([['physics'], 2]);

  saveCollection(workspace.seeds, {
    ...collection.parse({ name: 'Sciences', access: 'Restricted' }),
    replaces: 'Sciences',
  });
  await own.settle();
  await edit(workspace, `${site.url}physics/`, { [ACCESS]: ['Open'] });
  await own.settle();
  const read = async (path) => (await fetch(`${own.base}/${path}`)).text();
  const paths = ['oai?verb=ListSets', 'oai?verb=ListIdentifiers&metadataPrefix=oai_dc', 'opensearch?q=aboutphysics'];
  const answers = await Promise.all(paths.map(read));
  expect(answers[2]).toContain('physics/');
  expect(answers.join()).not.toMatch(/sciences/i);
  await own.close();
});
