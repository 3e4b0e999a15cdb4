import pLimit from 'p-limit';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import { TabPool } from '../../capture/browser/tab-pool.ts';
import type { Task } from '../../task.ts';
import type { AssessedCrawl, AssessedPage } from '../findings/assessed-crawl.ts';
import { addChecks, type PageCheck } from './check-file.ts';
import { PageChecker } from './page-checker.ts';
import { ViewerReplay } from './viewer-replay.ts';

/** Each of these pages is open in two tabs, one for each replay. */
const PAGES_AT_ONCE = 3;
const COMMAND_TIMEOUT_MS = 30_000;
const SAVE_EVERY = 20;

/** Loads each page from the archive alone. What is checked by then is kept if the work is stopped. */
export async function checkReplay(
  assessed: AssessedCrawl,
  pages: AssessedPage[],
  browser: BrowserSource,
  task: Task,
): Promise<void> {
  const { archive } = assessed;
  const { signal } = task;
  if (pages.length === 0) return;
  browser.check();
  const newPool = (source: BrowserSource) => new TabPool(source, COMMAND_TIMEOUT_MS, PAGES_AT_ONCE);
  const pool = newPool(browser);
  const viewer = await ViewerReplay.start(assessed, browser, newPool);
  const checker = new PageChecker(assessed, pool, viewer);
  const closeBrowsers = () => Promise.all([pool.close(), viewer.close()]);
  const close = () => void closeBrowsers();
  signal.addEventListener('abort', close);
  const unsaved: PageCheck[] = [];
  let done = 0;

  const check = async ({ url, recordId, capture: id }: AssessedPage) => {
    const capture = archive.captures.byId(id);
    if (!capture || signal.aborted) return;
    const result = await checker.check(url, capture);
    if (signal.aborted) return;
    unsaved.push({ url, recordId, at: Date.now(), ...result });
    if (unsaved.length >= SAVE_EVERY) addChecks(assessed, unsaved.splice(0));
    task.report(++done, pages.length);
  };
  const limit = pLimit(PAGES_AT_ONCE);
  try {
    task.report(0, pages.length);
    await limit.map(pages, check);
  } finally {
    limit.clearQueue();
    signal.removeEventListener('abort', close);
    await closeBrowsers();
    addChecks(assessed, unsaved.splice(0));
  }
  signal.throwIfAborted();
}
