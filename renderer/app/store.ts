import { create, type StoreApi } from 'zustand';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import type { CrawlSummary, WaitingCrawl } from '../../shared/api/crawls.ts';
import type { ReplayTarget } from '../../shared/api/replay-frame.ts';
import { api } from './api.ts';
import { clearNotices } from './notices.tsx';

export type Screen = 'seeds' | 'captures' | 'catalog' | 'search' | 'quality' | 'eprints' | 'share' | 'withdrawn';

interface AppState {
  archive: ArchiveInfo | null;
  screen: Screen;
  /** The latest crawl comes first. */
  crawls: CrawlSummary[];
  /** These start in turn when the running crawl has ended. */
  waiting: WaitingCrawl[];
  /** Only this seed's pages are shown, or all if it is null. */
  seedFilter: string | null;
  replaying: ReplayTarget | null;
  /** This is set for the sample, whose first page opens by itself. */
  replaysWhenDone: boolean;
  /** This counts the erasures, each of which can give a page's ID to another page. */
  erasures: number;
}

const CLOSED: AppState = {
  archive: null,
  screen: 'seeds',
  crawls: [],
  waiting: [],
  seedFilter: null,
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

export async function enterArchive(archive: ArchiveInfo, replaysWhenDone = false): Promise<void> {
  const [crawls, waiting] = await Promise.all([api.call('crawls.list'), api.call('crawls.waiting')]);
  useApp.setState({
    ...CLOSED,
    archive,
    crawls,
    waiting,
    replaysWhenDone,
    screen: crawls.length > 0 ? 'captures' : 'seeds',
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
