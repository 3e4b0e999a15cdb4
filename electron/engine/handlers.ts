import { join } from 'node:path';
import type { Handlers } from '../../shared/api/contract.ts';
import { Problem } from '../../shared/problem.ts';
import { Archive } from '../archive/archive.ts';
import { isArchive } from '../archive/manifest.ts';
import type { Engine } from './engine.ts';
import { defaultFolder, folderNameFor, listFolder, typedPath } from './folders.ts';
import { seedHandlers } from './seed-handlers.ts';
import { sheetHandlers } from './sheet-handlers.ts';
import { surveyHandlers } from './survey-handlers.ts';

/** The contract's methods, each a call into a feature. */
export function handlersOf(engine: Engine): Handlers {
  const workspace = () => engine.session.workspace;
  return {
    'archives.current': () => engine.current,
    'archives.recent': () =>
      engine.host.profile.settings.recent.map((recent) => ({ ...recent, found: isArchive(recent.path) })),
    'archives.defaultFolder': defaultFolder,
    'archives.create': ({ parent, name }) => {
      const folder = join(typedPath(parent), folderNameFor(name));
      if (isArchive(folder))
        throw new Problem(`There already is an archive at ${folder}. Open it, or choose another name.`);
      return engine.open(() => Archive.create(folder, name));
    },
    'archives.open': ({ path }) => {
      const { current } = engine;
      return current?.path === typedPath(path) ? current : engine.open(() => Archive.write(typedPath(path)));
    },
    'archives.close': () => engine.closeArchive(),
    'folders.list': ({ path }) => listFolder(path),

    ...seedHandlers(engine),
    ...sheetHandlers(engine),
    ...surveyHandlers(engine),

    'operator.get': () => engine.host.profile.settings.operator ?? null,
    'operator.set': (operator) => engine.host.profile.update({ operator }),

    'crawls.start': ({ seeds }) => {
      const chosen = [...new Set(seeds)].map((url) => workspace().seeds.get(url));
      return engine.follow(workspace().start(chosen, engine.tools));
    },
    'crawls.resume': ({ id }) => engine.follow(workspace().resume(id, engine.tools)),
    'crawls.stop': async () => void (await workspace().running?.stop()),
    'crawls.list': () => workspace().summaries(),
    'crawls.urls': ({ id, outcome, limit, offset }) => workspace().record(id).urls(outcome, limit, offset),
    'crawls.sample': () => engine.captureSample(),

    'pages.list': (query) => workspace().archive.pages.list(query),
    'pages.thumbnail': async ({ id }) => {
      const jpeg = await engine.session.thumbnails.of(id);
      return jpeg ? `data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}` : null;
    },
  };
}
