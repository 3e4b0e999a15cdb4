import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import type { collectionMethods } from '../../../shared/api/collections.ts';
import type { Handlers } from '../../../shared/api/contract.ts';
import type { permissionMethods } from '../../../shared/api/permissions.ts';
import type { seedMethods } from '../../../shared/api/seeds.ts';
import { addressesOf, withFormerUrls } from '../../../shared/sheet/addresses.ts';
import { collectionNames } from '../../../shared/sheet/collections.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { writeWhole } from '../../archive/whole-file.ts';
import { institutionOf, saveInstitution } from '../../seeds/archive-settings.ts';
import { removeCollection, saveCollection } from '../../seeds/collection-edits.ts';
import { importedSeeds, rowsForImported } from '../../seeds/imported-seeds.ts';
import { keepLetter, readLetter } from '../../seeds/letters.ts';
import { rowsToAdd } from '../../seeds/new-rows.ts';
import { describeMoved } from '../../seeds/sheet/merge.ts';
import { parseSeeds } from '../../seeds/typed-seeds.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';

type Methods = typeof seedMethods & typeof collectionMethods & typeof permissionMethods;

export function seedHandlers(engine: Engine): Pick<Handlers, keyof Methods> {
  const workspace = () => engine.session.workspace;
  const seeds = () => workspace().seeds;
  return {
    'seeds.list': () => workspace().listSeeds(),
    'seeds.find': ({ url }) => {
      const row = seeds().resolve(url);
      return (row && workspace().listSeeds([row])[0]) ?? null;
    },
    'seeds.add': ({ lines, settings, collection = '' }) => {
      const { urls, refused } = parseSeeds(lines);
      const rows = rowsToAdd(seeds(), urls.map(blankRow), settings, collectionNames(collection));
      return { notes: describeMoved(seeds(), urls), added: workspace().changeSeeds([], rows), refused };
    },
    'seeds.change': ({ remove, put }) => workspace().changeSeeds(remove, put),
    'seeds.releaseAddress': ({ url }) => {
      const row = seeds().resolve(url);
      const kept = row ? addressesOf(row).filter((address) => address !== url) : [];
      if (row) workspace().changeSeeds([], [withFormerUrls(row, kept)]);
    },
    'seeds.imported': () => importedSeeds(workspace()),
    'seeds.addImported': ({ collection }) => workspace().changeSeeds([], rowsForImported(workspace(), collection)),
    'seeds.defaults': () => seeds().defaults,
    'seeds.setDefaults': (settings) => workspace().write(() => seeds().setDefaults(settings)),

    'collections.list': () => seeds().listCollections(),
    'collections.save': (edit) => workspace().write(() => saveCollection(seeds(), edit)),
    'collections.remove': ({ name }) => workspace().write(() => removeCollection(seeds(), name)),
    'institution.get': () => institutionOf(workspace().archive.journal),
    'institution.set': (value) => workspace().write(() => saveInstitution(workspace().archive.journal, value)),

    'letters.keep': ({ upload }) =>
      engine.session.uploads.takeOne(upload, (path) => keepLetter(workspace().archive, path)),
    'letters.save': async ({ letter, to }) => {
      const bytes = await readLetter(workspace().archive, letter);
      const path = pathAt(to, extname(letter.file));
      await writeWhole(path, (draft) => writeFile(draft, bytes));
      return path;
    },
  };
}
