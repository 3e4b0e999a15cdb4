// The command line as a host of the engine: it prints the engine's events, and passes Ctrl+C on.
import { type CrawlSummary, PAUSE_WORDS } from '../../../shared/api/crawls.ts';
import type { EventName, Payload } from '../../../shared/api/contract.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { systemNetwork } from '../../capture/network/network.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { describePassedOver } from '../../../shared/sheet/permission.ts';
import { Engine } from '../../engine/engine.ts';
import { JobStopped } from '../../engine/jobs.ts';
import { Profile } from '../../profile/profile.ts';
import { warn } from './terminal/output.ts';
import { Progress } from './terminal/progress.ts';
import { stopRequested } from './terminal/signals.ts';

const REBUILDING = 'The cache is damaged, and is built again. Nothing is lost.';

type Listeners = { [Name in EventName]?: (payload: Payload<Name>) => void };

/** Lends an engine to a command. `onStop` is called at the first Ctrl+C. */
export async function withEngine<Result>(
  work: (engine: Engine) => Promise<Result>,
  onStop: (engine: Engine) => unknown = (engine) => engine.stopWork(),
): Promise<Result> {
  const progress = new Progress();
  const listeners: Listeners = {
    notice: ({ message }) => warn(message),
    'crawls.passedOver': (passed) => passed.forEach((seed) => warn(describePassedOver([seed]))),
    'jobs.changed': () => progress.showJobs(engine.jobs.list()),
    'crawls.progress': (summary) => {
      progress.showCrawl(summary);
      if (!isWaitingForDisk(summary)) return;
      warn(engine.archive.cache.isDamaged ? REBUILDING : `${summary.error} ${PAUSE_WORDS.disk}`);
    },
  };
  let profile: Profile | undefined;
  const engine: Engine = new Engine({
    isCommand: true,
    crawlProgressMs: process.stderr.isTTY ? 500 : 10_000,
    network: systemNetwork,
    // The profile is made only when a command first needs it.
    get profile() {
      profile ??= new Profile();
      return profile;
    },
    emit: (event, payload) => listeners[event]?.(payload),
  });
  // One failed promise must not end a capture or a check that is running.
  process.on('unhandledRejection', (error) => {
    engine.host.profile.log.add('engine', error);
    warn(`A part of the work failed, and the rest goes on. ${messageOf(error)}`);
  });
  void stopRequested().then(() => onStop(engine));
  try {
    return await work(engine);
  } finally {
    await engine.close();
    progress.clear();
  }
}

function isWaitingForDisk({ paused, state }: CrawlSummary): boolean {
  return paused === 'disk' && state !== 'running' && state !== 'stopping';
}

/** Outside a job a reader has nothing to put in order, so Ctrl+C ends it at once. */
function stopReader(engine: Engine): unknown {
  return engine.jobs.list().length > 0 ? engine.stopWork() : process.exit(1);
}

/** Runs `work` once more if opening the archive anew mends its failure, unless `hasBegun` says that it must not. */
async function mending<Result>(engine: Engine, work: () => Promise<Result> | Result, hasBegun = () => false) {
  try {
    return await work();
  } catch (error) {
    if (!engine.canMend(error)) throw error;
    const isRepeatable = !hasBegun();
    if (engine.archive.cache.isDamaged) warn(REBUILDING);
    await engine.reopen();
    if (!isRepeatable) throw new Problem('That cut the command short. What it did is kept; run it again for the rest.');
    return work();
  }
}

export function printWarnings({ archive }: Engine): void {
  [...archive.warnings, ...archive.damage.index.takeNotices()].forEach(warn);
}

/** Runs a command that only reads, beside any writer. */
export function reading<Result>(
  folder: string,
  work: (engine: Engine) => Promise<Result>,
  { printsWarnings = true, onStop = stopReader } = {},
): Promise<Result> {
  return withEngine(async (engine) => {
    await engine.openReadOnly(folder);
    if (engine.jobs.isShutDown) throw new Problem('It was stopped.');
    if (printsWarnings) printWarnings(engine);
    return mending(engine, () => work(engine));
  }, onStop);
}

/** Runs a command that writes, and catalogs what it has stored unless the command does that itself. */
export function writing<Result>(
  folder: string,
  work: (engine: Engine) => Promise<Result> | Result,
  { create = false, catalogs = true } = {},
): Promise<Result> {
  return withEngine(async (engine) => {
    await engine.openFolder(folder, { create });
    const { workspace } = engine.session;
    const result = await mending(
      engine,
      () => work(engine),
      () => workspace.hasCrawled,
    );
    if (catalogs) await finishCatalog(engine);
    return result;
  });
}

export function updateCatalog(engine: Engine): Promise<Catalog> {
  return engine.jobs.run('Cataloging', (task) => engine.updatedCatalog(task));
}

/** The next command that needs the catalog does what Ctrl+C leaves undone. */
export async function finishCatalog(engine: Engine): Promise<void> {
  try {
    await mending(engine, () => updateCatalog(engine));
  } catch (error) {
    if (error instanceof JobStopped) return;
    warn(`The catalog is not up to date. ${messageOf(error)}`);
    process.exitCode = 1;
  }
}

/** Returns a handler for `catch` that gives a stopped job the command's own message. */
export function ifStopped(message: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof JobStopped ? new Problem(message) : error;
  };
}
