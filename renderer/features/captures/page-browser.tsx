import { Images, LayoutGrid, List, SearchX, X } from 'lucide-react';
import { useState } from 'react';
import type { PageOrder } from '../../../shared/api/pages.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { prefer, usePreferences } from '../../app/preferences.ts';
import { useEngine } from '../../app/queries.ts';
import { useApp, useRunningCrawl } from '../../app/store.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/feedback.tsx';
import { readableUrl } from '../../ui/format.ts';
import { useVisibleRange } from '../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../ui/virtual-grid.tsx';
import { PageCard, PageHeadings, PageRow } from './page-views.tsx';

const CARD = { minWidth: 190, padding: 16, captionHeight: 58, ratio: 0.625 };
const ROW_HEIGHT = 30;

function NoPages({ isFiltered }: { isFiltered: boolean }) {
  const isCapturing = useRunningCrawl() !== undefined;
  if (isFiltered) {
    return (
      <EmptyState icon={SearchX} title="No page matches">
        <p>Try another part of a title or address.</p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Images} title={isCapturing ? 'Waiting for the first page' : 'No pages yet'}>
      <p>Pages appear here as they are captured.</p>
      {!isCapturing && <Button onPress={() => useApp.setState({ screen: 'seeds' })}>Go to Seeds</Button>}
    </EmptyState>
  );
}

/** Every captured page in its latest capture, as a gallery or a table. */
export function PageBrowser() {
  const view = usePreferences((state) => state.pageView);
  const seed = useApp((state) => state.seedFilter);
  const replaying = useApp((state) => state.replaying);
  const [filter, setFilter] = useState('');
  const [order, setOrder] = useState<PageOrder>('listed');
  const { offset, limit, onVisible } = useVisibleRange();
  const { value, input } = useEngine('pages.list', { filter, seed, order, offset, limit });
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
        {seed && (
          <Button icon={X} onPress={() => useApp.setState({ seedFilter: null })}>
            <span className="clip">Only {readableUrl(seed)}</span>
          </Button>
        )}
        <span className="muted spacer clip">{value && formatCount(value.total, 'page')}</span>
        <IconButton icon={LayoutGrid} label="Gallery" isOn={isGallery} onPress={() => prefer('pageView', 'gallery')} />
        <IconButton icon={List} label="Table" isOn={!isGallery} onPress={() => prefer('pageView', 'table')} />
      </div>
      {value?.total === 0 && <NoPages isFiltered={filter !== ''} />}
      {value && value.total > 0 && (
        <>
          {!isGallery && <PageHeadings order={order} onOrder={setOrder} />}
          <VirtualGrid
            key={`${view} ${filter} ${order}`}
            label="Captured pages"
            count={value.total}
            minItemWidth={isGallery ? CARD.minWidth : undefined}
            rowHeight={(width) => (isGallery ? (width - CARD.padding) * CARD.ratio + CARD.captionHeight : ROW_HEIGHT)}
            onVisible={onVisible}
            isChosen={(index) =>
              pageAt(index)?.url === replaying?.url && pageAt(index)?.timestamp === replaying?.timestamp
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
