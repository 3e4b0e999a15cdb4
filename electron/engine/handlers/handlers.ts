import { join } from 'node:path';
import type { Handlers } from '../../../shared/api/contract.ts';
import { Problem } from '../../../shared/problem.ts';
import { Archive } from '../../archive/archive.ts';
import { authorName } from '../../archive/author.ts';
import { isArchive } from '../../archive/manifest.ts';
import { realPath } from '../../archive/real-path.ts';
import { wasInterrupted } from '../../crawl/folder/crawl-folder.ts';
import { comparisonHandlers } from './comparison-handlers.ts';
import { asDataUrl } from '../../replay/thumbnails.ts';
import { catalogHandlers } from './catalog-handlers.ts';
import { templateHandlers } from './template-handlers.ts';
import { crawlHandlers } from './crawl-handlers.ts';
import type { Engine } from '../engine.ts';
import { exactHandlers } from './exact-handlers.ts';
import { exchangeHandlers } from './exchange-handlers.ts';
import { analyserHandlers } from './analyser-handlers.ts';
import { eprintHandlers } from './eprint-handlers.ts';
import { erasureHandlers } from './erasure-handlers.ts';
import { custodyHandlers } from './custody-handlers.ts';
import { fixityHandlers } from './fixity-handlers.ts';
import { harvestHandlers } from './harvest-handlers.ts';
import { defaultFolder, folderNameFor, listFolder, typedPath } from '../folders.ts';
import { describeSite, listSites } from '../sites.ts';
import { overviewHandlers } from './overview-handlers.ts';
import { publishingHandlers } from './publishing-handlers.ts';
import { reportHandlers } from './report-handlers.ts';
import { qualityHandlers } from './quality-handlers.ts';
import { handOverHandlers } from './hand-over-handlers.ts';
import { seedHandlers } from './seed-handlers.ts';
import { applyPreset, sheetHandlers } from './sheet-handlers.ts';
import { signInHandlers } from './sign-in-handlers.ts';
import { surveyHandlers } from './survey-handlers.ts';
import { windowHandlers } from './window-handlers.ts';
import { withdrawalHandlers } from './withdrawal-handlers.ts';

/** Implements the contract's methods, each as a call into a feature. */
export function handlersOf(engine: Engine): Handlers {
  const workspace = () => engine.session.workspace;
  return {
    'archives.current': () => engine.current,
    'archives.recent': () =>
      engine.host.profile.settings.recent.map(({ path, name, dueAt = Infinity }) => {
        return { path, name, found: isArchive(path), isDue: dueAt <= Date.now(), isUnfinished: wasInterrupted(path) };
      }),
    'archives.defaultFolder': defaultFolder,
    'archives.create': async ({ parent, name, preset }) => {
      const folder = join(typedPath(parent), folderNameFor(name));
      if (isArchive(folder))
        throw new Problem(`There already is an archive at ${folder}. Open it, or choose another name.`);
      const created = await engine.open(() => Archive.create(folder, name));
      if (preset) applyPreset(workspace(), preset);
      return created;
    },
    'archives.open': ({ path }) => {
      const { current } = engine;
      const isOpen = current && realPath(current.path) === realPath(typedPath(path));
      return isOpen ? current : engine.openFolder(typedPath(path));
    },
    'archives.close': () => engine.closeArchive(),
    'folders.list': ({ path }) => listFolder(path),

    'uploads.begin': ({ name }) => engine.session.uploads.begin(name),
    'uploads.append': ({ upload, base64 }) => engine.session.uploads.append(upload, Buffer.from(base64, 'base64')),
    'uploads.discard': ({ upload }) => engine.session.uploads.discard(upload),
    'jobs.list': () => engine.jobs.list(),
    'jobs.stop': ({ id }) => void engine.jobs.stop((job) => job.id === id),

    ...windowHandlers(engine),
    ...seedHandlers(engine),
    ...analyserHandlers(engine),
    ...catalogHandlers(engine),
    ...templateHandlers(engine),
    ...handOverHandlers(engine),
    ...fixityHandlers(engine),
    ...custodyHandlers(engine),
    ...erasureHandlers(engine),
    ...harvestHandlers(engine),
    ...sheetHandlers(engine),
    ...exchangeHandlers(engine),
    ...publishingHandlers(engine),
    ...overviewHandlers(engine),
    ...reportHandlers(engine),
    ...comparisonHandlers(engine),
    ...surveyHandlers(engine),
    ...crawlHandlers(engine),
    ...signInHandlers(engine),
    ...exactHandlers(engine),
    ...qualityHandlers(engine),
    ...withdrawalHandlers(engine),
    ...eprintHandlers(engine),

    'serving.state': () => engine.session.serving.state,
    'serving.start': (settings) => engine.session.serving.start(settings),
    'serving.stop': () => engine.session.serving.stop(),

    'operator.get': () => engine.host.profile.settings.operator ?? null,
    'operator.set': (operator) => engine.host.profile.update({ operator }),
    'operator.name': () => ({ name: authorName(), isChosen: Boolean(engine.host.profile.settings.personName) }),
    'operator.setName': ({ name }) => engine.host.profile.update({ personName: name || undefined }),

    'sites.list': () => listSites(workspace()),
    'sites.details': ({ url }) => describeSite(workspace(), url),

    'pages.list': (query) => workspace().archive.pages.list(query),
    'pages.thumbnail': async ({ id, fromReplay }) => asDataUrl(await engine.session.thumbnails.of(id, fromReplay)),
  };
}
