import { Images, LayoutGrid, List, SearchX } from 'lucide-react';
import { useState } from 'react';
import type { CrawlSummary } from '../../../shared/api/crawls.ts';
import type { PageOrder } from '../../../shared/api/pages.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { prefer, usePreferences } from '../../app/preferences.ts';
import { useEngine } from '../../app/queries.ts';
import { useScopeSeeds } from '../../app/scope.ts';
import { isRunning, useApp } from '../../app/store.ts';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/feedback.tsx';
import { useVisibleRange } from '../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../ui/virtual-grid.tsx';
import { PageCard, PageHeadings, PageRow } from './page-views.tsx';

const CARD = { minWidth: 190, padding: 16, captionHeight: 58, ratio: 0.625 };
const ROW_HEIGHT = 30;

function NoPages({ isFiltered, isCapturing }: { isFiltered: boolean; isCapturing: boolean }) {
  if (isFiltered) {
    return (
      <EmptyState icon={SearchX} title="No page matches">
        <p>Try another part of a title or address.</p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Images} title={isCapturing ? 'Waiting for the first page' : 'No pages to show'}>
      {isCapturing && <p>Pages appear here as they are captured.</p>}
    </EmptyState>
  );
}

/** Shows the pages of a crawl, or of some of its seeds, in that crawl's versions. */
export function PageBrowser({ crawl, seeds }: { crawl: CrawlSummary; seeds: string[] | undefined }) {
  const view = usePreferences((state) => state.pageView);
  const scope = useScopeSeeds();
  const hasOthers = useApp((state) => state.crawls.length > 1);
  const [showsAll, setShowsAll] = useState(false);
  const source = showsAll ? { seeds: scope && [...scope] } : { crawl: crawl.id, seeds };
  const replaying = useApp((state) => state.replaying);
  const [filter, setFilter] = useState('');
  const [order, setOrder] = useState<PageOrder>('listed');
  const { offset, limit, onVisible } = useVisibleRange();
  const { value, input } = useEngine('pages.list', { ...source, filter, order, offset, limit });
  const pageAt = (index: number) => value?.pages[index - (input.offset ?? 0)];
  const isGallery = view === 'gallery';

  return (
    <section className="pages" aria-label="Pages">
      <div className="toolbar">
        <input
          type="search"
          aria-label="Filter pages"
          placeholder="Filter by title or address"
          maxLength={500}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        {hasOthers && (
          <button
            type="button"
            className="chip"
            title="Show the latest version of every page, from any capture"
            aria-pressed={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            All captures
          </button>
        )}
        <span className="muted spacer clip">{value && formatCount(value.total, 'page')}</span>
        <IconButton icon={LayoutGrid} label="Gallery" isOn={isGallery} onPress={() => prefer('pageView', 'gallery')} />
        <IconButton icon={List} label="Table" isOn={!isGallery} onPress={() => prefer('pageView', 'table')} />
      </div>
      {value?.total === 0 && <NoPages isFiltered={filter !== ''} isCapturing={isRunning(crawl)} />}
      {value && value.total > 0 && (
        <>
          {!isGallery && <PageHeadings order={order} onOrder={setOrder} />}
          <VirtualGrid
            key={`${view} ${showsAll} ${filter} ${order}`}
            label="Captured pages"
            count={value.total}
            minItemWidth={isGallery ? CARD.minWidth : undefined}
            rowHeight={(width) => (isGallery ? (width - CARD.padding) * CARD.ratio + CARD.captionHeight : ROW_HEIGHT)}
            onVisible={onVisible}
            isChosen={(index) =>
              replaying !== null &&
              pageAt(index)?.url === replaying.url &&
              pageAt(index)?.timestamp === replaying.timestamp
            }
            onChoose={(index) => {
              const page = pageAt(index);
              if (page) useApp.setState({ replaying: { url: page.url, timestamp: page.timestamp } });
            }}
          >
            {(index) => {
              const page = pageAt(index);
              return page && (isGallery ? <PageCard page={page} /> : <PageRow page={page} />);
            }}
          </VirtualGrid>
        </>
      )}
    </section>
  );
}
