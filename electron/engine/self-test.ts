// The sample site doubles as a test of the browser that captures.
import { join } from 'node:path';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import { Archive } from '../archive/archive.ts';
import { installedBrowser } from '../capture/browser/installed-browser.ts';
import { VERSION } from '../installation.ts';
import type { Engine } from './engine.ts';
import { defaultFolder, freeName } from './folders.ts';
import { passesSelfTest, type SampleSite, serveSampleSite } from './sample-site.ts';

async function selfTest(engine: Engine, site: SampleSite): Promise<void> {
  const { workspace, crawls, thumbnails } = engine.session;
  const { browser } = engine.tools;
  const seeds = workspace.addSeeds([site.url], { delayMs: 150 }).map(({ url }) => workspace.seeds.get(url));
  const crawl = workspace.start(seeds, { browser, network: site.network }, 'sample');
  crawls.follow(crawl);
  const summary = await crawl.done;
  if (summary.state === 'stopped' || passesSelfTest(workspace.archive, site, summary)) return;
  if (browser === installedBrowser) {
    throw new Problem(
      'The browser failed the self-test, so pages with scripts may be captured in part. Update or reinstall it.',
    );
  }

  const failed = 'The built-in browser failed the self-test.';
  try {
    installedBrowser.check();
  } catch (error) {
    throw new Problem(`${failed} ${messageOf(error)}`);
  }
  engine.host.profile.update({ builtInBrowserFailed: VERSION });
  engine.host.emit('notice', {
    message: `${failed} From now on Stillweb captures with the browser that is installed on this computer.`,
  });
  await thumbnails.close();
  await selfTest(engine, site);
}

/** Captures the bundled site into a new archive. */
export async function captureSample(engine: Engine): Promise<ArchiveInfo> {
  engine.tools.browser.check();
  const parent = defaultFolder();
  const info = await engine.open(() => Archive.create(join(parent, freeName(parent, 'Sample archive'))));
  const site = await serveSampleSite();
  void selfTest(engine, site)
    .catch((error: unknown) => engine.reportError(error))
    .finally(() => site.close());
  return info;
}
