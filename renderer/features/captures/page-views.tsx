import { ArrowDown, Lock } from 'lucide-react';
import type { Page, PageOrder } from '../../../shared/api/pages.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { formatMoment } from '../../ui/format.ts';
import { Thumbnail } from '../../app/thumbnail.tsx';

const COLUMNS: { order: PageOrder; heading: string; show(page: Page): string }[] = [
  { order: 'title', heading: 'Title', show: titleOf },
  { order: 'url', heading: 'Address', show: (page) => readableUrl(page.url) },
  { order: 'mime', heading: 'Type', show: (page) => page.mime },
  { order: 'depth', heading: 'Level', show: (page) => String(page.depth) },
  { order: 'size', heading: 'Size', show: (page) => formatBytes(page.size) },
  { order: 'oldest', heading: 'Captured', show: (page) => formatMoment(page.timestamp) },
];

function titleOf({ title, url }: Page): string {
  return title || (readableUrl(url).split('/').findLast(Boolean) ?? url);
}

export function PageCard({ page }: { page: Page }) {
  return (
    <div className="page-card" title={`${titleOf(page)}\n${page.url}\n${formatMoment(page.timestamp)}`}>
      <Thumbnail page={page} />
      <strong className="clip">
        {page.isRestricted && <Lock aria-label="Restricted" />}
        {titleOf(page)}
      </strong>
      <div className="row muted">
        <span className="clip spacer">{readableUrl(page.url)}</span>
        {page.captures > 1 && <span title={formatCount(page.captures, 'capture')}>×{page.captures}</span>}
      </div>
    </div>
  );
}

export function PageRow({ page }: { page: Page }) {
  return (
    <div className="page-row" title={page.url}>
      {COLUMNS.map((column) => (
        <span key={column.order} className={`clip ${column.order}`}>
          {column.show(page)}
        </span>
      ))}
    </div>
  );
}

export function PageHeadings({ order, onOrder }: { order: PageOrder; onOrder: (order: PageOrder) => void }) {
  return (
    <div className="page-row headings" role="group" aria-label="Sort by">
      {COLUMNS.map((column) => (
        <button
          key={column.order}
          type="button"
          className={column.order}
          aria-pressed={column.order === order}
          onClick={() => onOrder(column.order)}
        >
          {column.heading}
          {column.order === order && <ArrowDown />}
        </button>
      ))}
    </div>
  );
}
