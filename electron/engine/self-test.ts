// The sample site doubles as a test of the browser that captures.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import { Problem } from '../../shared/problem.ts';
import { Archive } from '../archive/archive.ts';
import { releaseClosedFiles } from '../archive/cache/release-files.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import type { Profile } from '../profile/profile.ts';
import type { Engine } from './engine.ts';
import { defaultFolder, freeName } from './folders.ts';
import { judgeSelfTest, type SampleSite, type SelfTestResult, serveSampleSite } from './sample-site.ts';
import { Workspace } from './workspace.ts';

/** A browser that has not finished the sample site by then has failed. */
const SELF_TEST_MS = 120_000;

function startSample(workspace: Workspace, site: SampleSite, browser: BrowserSource, delayMs: number) {
  const seeds = workspace.addSeeds([site.url], { delayMs }).map(({ url }) => workspace.seeds.get(url));
  return workspace.start(seeds, { browser, network: site.network }, 'sample');
}

/** Captures the sample site into an archive that is then deleted. */
export async function testBrowser(
  browser: BrowserSource,
  profile: Profile,
  signal: AbortSignal,
): Promise<SelfTestResult> {
  const folder = join(profile.folder, 'self-test');
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  remove();
  mkdirSync(folder);
  const workspace = await Workspace.open(await Archive.create(folder), profile);
  const site = await serveSampleSite();
  try {
    signal.throwIfAborted();
    const crawl = startSample(workspace, site, browser, 0);
    const stop = () => void crawl.stop();
    const timer = setTimeout(stop, SELF_TEST_MS);
    signal.addEventListener('abort', stop);
    const summary = await crawl.done.finally(() => clearTimeout(timer));
    signal.throwIfAborted();
    return judgeSelfTest(workspace.archive, site, summary);
  } finally {
    site.close();
    await workspace.close();
    await releaseClosedFiles();
    remove();
  }
}

async function followSample(engine: Engine, site: SampleSite): Promise<void> {
  const { workspace, crawls } = engine.session;
  const crawl = startSample(workspace, site, engine.tools.browser, 150);
  crawls.follow(crawl);
  const summary = await crawl.done;
  if (summary.state !== 'finished' || judgeSelfTest(workspace.archive, site, summary) !== 'failed') return;
  throw new Problem(
    'The browser failed the self-test, so pages with scripts may be captured in part. Update or reinstall it.',
  );
}

/** Captures the bundled site into a new archive. */
export async function captureSample(engine: Engine): Promise<ArchiveInfo> {
  engine.tools.browser.check();
  const parent = defaultFolder();
  const info = await engine.open(() => Archive.create(join(parent, freeName(parent, 'Sample archive'))));
  const site = await serveSampleSite();
  void followSample(engine, site)
    .catch((error: unknown) => engine.reportError(error))
    .finally(() => site.close());
  return info;
}
