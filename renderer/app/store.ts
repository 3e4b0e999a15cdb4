import { create, type StoreApi } from 'zustand';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import type { CrawlSummary, WaitingCrawl } from '../../shared/api/crawls.ts';
import type { ReplayTarget } from '../../shared/api/replay-frame.ts';
import { api } from './api.ts';
import { clearNotices } from './notices.tsx';

export type Screen = 'overview' | 'seeds' | 'catalog' | 'search' | 'add' | 'share' | 'storage';

/** Lists the tabs of the screens that have several, in their order. */
export const SECTIONS_OF = {
  add: ['import', 'harvest', 'eprints'],
  share: ['export', 'publish', 'deposits', 'serve'],
  storage: ['fixity', 'backup', 'trash', 'takedowns', 'analysers'],
} as const;
export type SectionedScreen = keyof typeof SECTIONS_OF;
export type Section = (typeof SECTIONS_OF)[SectionedScreen][number];

export type CaptureView = 'pages' | 'findings' | 'review' | 'report' | 'compare';

/** Every screen is narrowed to this collection or to the site with this address. At most one is set. */
export interface Scope {
  collection: string | null;
  site: string | null;
}

export const WHOLE_ARCHIVE: Scope = { collection: null, site: null };

interface AppState {
  archive: ArchiveInfo | null;
  /** The page of the site in `scope`, or that of `capture`, can stand in a screen's place. */
  screen: Screen | 'site' | 'capture';
  scope: Scope;
  /** With no crawl chosen, or one that is gone, a capture's page shows the latest. */
  capture: string | null;
  captureView: CaptureView;
  /** Each screen keeps the tab that it was left on. */
  sections: Record<SectionedScreen, Section>;
  /** The latest crawl comes first. */
  crawls: CrawlSummary[];
  /** These start in turn when the running crawl has ended. */
  waiting: WaitingCrawl[];
  replaying: ReplayTarget | null;
  /** This is set for the sample, whose first page opens by itself. */
  replaysWhenDone: boolean;
  /** This counts the erasures, each of which can give a page's ID to another page. */
  erasures: number;
}

const CLOSED: AppState = {
  archive: null,
  screen: 'overview',
  scope: WHOLE_ARCHIVE,
  capture: null,
  captureView: 'pages',
  sections: { add: 'import', share: 'export', storage: 'fixity' },
  crawls: [],
  waiting: [],
  replaying: null,
  replaysWhenDone: false,
  erasures: 0,
};

export const useApp = create<AppState>(() => CLOSED);

/** Resets a screen's own state whenever another archive is opened. */
export function resetWithArchive<State>(store: StoreApi<State>): void {
  useApp.subscribe(({ archive }, before) => {
    if (archive?.path !== before.archive?.path) store.setState(store.getInitialState(), true);
  });
}

export function isRunning(crawl: CrawlSummary): boolean {
  return crawl.state === 'running' || crawl.state === 'stopping';
}

export function useRunningCrawl(): CrawlSummary | undefined {
  return useApp((state) => state.crawls.find(isRunning));
}

function firstScreen(crawls: CrawlSummary[], isSample: boolean): AppState['screen'] {
  if (isSample || crawls.some(isRunning) || crawls[0]?.state === 'interrupted') return 'capture';
  // An archive in which nothing has been captured has nothing to give an overview of.
  return crawls.length > 0 ? 'overview' : 'seeds';
}

export async function enterArchive(archive: ArchiveInfo, replaysWhenDone = false): Promise<void> {
  const [crawls, waiting] = await Promise.all([api.call('crawls.list'), api.call('crawls.waiting')]);
  useApp.setState({
    ...CLOSED,
    archive,
    crawls,
    waiting,
    replaysWhenDone,
    screen: firstScreen(crawls, replaysWhenDone),
  });
  document.title = `${archive.name} – Stillweb`;
}

export async function leaveArchive(): Promise<void> {
  await api.call('archives.close');
  useApp.setState(CLOSED);
  clearNotices();
  document.title = 'Stillweb';
}

export function takeProgress(crawl: CrawlSummary): void {
  const { archive, crawls, replaysWhenDone, replaying } = useApp.getState();
  if (!archive) return;
  const all = [crawl, ...crawls.filter(({ id }) => id !== crawl.id)];
  useApp.setState({ crawls: all.sort((one, other) => other.startedAt - one.startedAt) });

  const [seed] = crawl.seeds;
  if (replaysWhenDone && seed?.status === 'complete' && !isRunning(crawl)) {
    useApp.setState({ replaysWhenDone: false, replaying: replaying ?? { url: seed.url, timestamp: '' } });
  }
}
