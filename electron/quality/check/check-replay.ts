import pLimit from 'p-limit';
import { messageOf } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import { OpenPage } from '../../capture/browser/open-page.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import { TabPool } from '../../capture/browser/tab-pool.ts';
import { renderingOf } from '../../archive/rendering.ts';
import type { Task } from '../../task.ts';
import type { AssessedCrawl, AssessedPage } from '../findings/assessed-crawl.ts';
import { addChecks, type PageCheck } from './check-file.ts';
import { lossOfPicture, lossOfText } from './losses.ts';
import { OfflinePage } from './offline-page.ts';

const TABS = 4;
const COMMAND_TIMEOUT_MS = 30_000;
const PAGE_MS = 60_000;
const MAX_KEPT_BYTES = 10_000_000;
const SAVE_EVERY = 20;

type Result = Omit<PageCheck, 'url' | 'recordId' | 'at'>;

/** Loads and scrolls the page as its capture did, with its clock set back to then. */
function show(pool: TabPool, source: OfflinePage, time: number) {
  return pool.use(async (tab) => {
    await tab.setClock(time);
    const page = new OpenPage(tab, source, pool.visitHistory, performance.now() + PAGE_MS);
    await page.load();
    const shown = await page.present();
    await page.run('reveal');
    await page.close();
    return shown;
  });
}

async function compare(archive: Archive, page: Capture, shown: { text: string; thumbnail: Buffer }) {
  const kept = async (kind: 'text' | 'thumbnail') => {
    const record = renderingOf(archive, page, kind);
    return record && (kind === 'text' || record.mime === 'image/jpeg')
      ? archive.content(record, MAX_KEPT_BYTES)
      : undefined;
  };
  const [thumbnail, words] = await Promise.all([kept('thumbnail'), kept('text')]);
  const picture = thumbnail && lossOfPicture(thumbnail, shown.thumbnail);
  // If the picture is another tool's, so is the text, and neither can be compared.
  if (!picture) return {};
  const text = lossOfText(words?.toString() ?? '', shown.text);
  const rounded = (share: number) => Number(share.toFixed(3));
  return { text: rounded(text.share), picture: rounded(picture.share), loss: text.loss ?? picture.loss };
}

async function checkPage({ archive, allows }: AssessedCrawl, pool: TabPool, page: Capture): Promise<Result> {
  try {
    await archive.content(page, 1);
  } catch (error) {
    return { lacks: [], failure: `Its record cannot be read: ${messageOf(error)}` };
  }
  const source = new OfflinePage(archive, page, allows);
  try {
    const shown = await show(pool, source, page.time);
    archive.pages.keepThumbnail(page.id, shown.thumbnail);
    // A picture that cannot be read is not compared, and is no fault.
    return { lacks: [...source.lacks.values()], ...(await compare(archive, page, shown).catch(() => ({}))) };
  } catch (error) {
    if (error instanceof VisitFailure) return { lacks: [...source.lacks.values()], failure: error.message };
    throw error;
  }
}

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
  const pool = new TabPool(browser, COMMAND_TIMEOUT_MS, TABS);
  const close = () => void pool.close();
  signal.addEventListener('abort', close);
  const unsaved: PageCheck[] = [];
  let done = 0;

  const check = async ({ url, recordId, capture: id }: AssessedPage) => {
    const capture = archive.captures.byId(id);
    if (!capture || signal.aborted) return;
    let result = await checkPage(assessed, pool, capture);
    // A busy machine or a page's own randomness is no fault, so a fault has to show twice.
    if (result.failure ?? result.loss) result = await checkPage(assessed, pool, capture);
    if (signal.aborted) return;
    unsaved.push({ url, recordId, at: Date.now(), ...result });
    if (unsaved.length >= SAVE_EVERY) addChecks(assessed, unsaved.splice(0));
    task.report(++done, pages.length);
  };
  const limit = pLimit(TABS);
  try {
    task.report(0, pages.length);
    await limit.map(pages, check);
  } finally {
    limit.clearQueue();
    signal.removeEventListener('abort', close);
    await pool.close();
    addChecks(assessed, unsaved.splice(0));
  }
  signal.throwIfAborted();
}
