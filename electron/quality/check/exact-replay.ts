import { withoutFragment } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import { OpenPage } from '../../capture/browser/open-page.ts';
import type { TabPool } from '../../capture/browser/tab-pool.ts';
import { gather } from '../../capture/browser/views.ts';
import type { Lack } from './check-file.ts';
import { isNoise } from './noise.ts';
import { OfflinePage } from './offline-page.ts';
import { loadAndPresent, PAGE_MS, type PageToShow, readThrough, type Sight, tryControls } from './sight.ts';

export interface ExactLoad {
  sight: Sight | VisitFailure;
  lacks: Lack[];
  /** The page now loads with a part that it did not have when its text and picture were taken. */
  isMended: boolean;
  hasActiveControls: boolean;
  /** Lists the addresses that the page loaded, if all of them are known. */
  parts: string[] | undefined;
}

/** Loads a page at its true address, with its clock set back to the capture. */
export async function loadExactly(archive: Archive, pool: TabPool, wanted: PageToShow): Promise<ExactLoad> {
  const source = new OfflinePage(archive, wanted);
  let isMended = false;
  let parts: string[] | undefined;
  let sight: Sight | VisitFailure | undefined;
  try {
    await pool.use(async (tab) => {
      const page = new OpenPage(tab, source, pool.visitHistory, performance.now() + PAGE_MS);
      // The tab empties the page's storage by itself.
      await Promise.all([tab.clearCookies(), tab.setClock(wanted.capture.time)]);
      if (tab.hasServiceWorker) await tab.clearDatabases(page.origin);
      const presented = await loadAndPresent(page);
      isMended = source.hasNewParts;
      sight = await readThrough(page, presented);
      source.isTryingControls = true;
      await tryControls(page, pool.visitHistory);
      // The tab's cache hides most parts from the proxy.
      const loaded = (await gather(page, 0)).flatMap(({ inputs }) =>
        inputs.files.map(({ url }) => withoutFragment(url)),
      );
      if (page.isFullyObserved) parts = [...new Set([...source.requested, ...loaded])].filter((url) => !isNoise(url));
      await page.close();
    });
  } catch (error) {
    if (!(error instanceof VisitFailure)) throw error;
    // A page that hangs only when its controls are tried has loaded all the same.
    sight ??= error;
  }
  sight ??= new VisitFailure('crashed', 'The browser lost the page.');
  return { sight, lacks: [...source.lacks.values()], isMended, hasActiveControls: source.hasActiveControls, parts };
}
