import { type CrawlSummary, OUTCOME_WORDS, type Outcome } from '../../../shared/api/crawls.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { useEngine } from '../../app/queries.ts';
import { isRunning } from '../../app/store.ts';
import { AddressDialog } from '../../ui/address-dialog.tsx';
import { useVisibleRange } from '../../ui/use-visible-range.ts';
import { change } from '../quality/use-assessment.ts';

const FETCH_HINTS: Partial<Record<Outcome, string>> = {
  harmful: 'Choose an address to fetch it anyway. That may change the site.',
  sampled: 'Choose an address to fetch it anyway.',
};

/** Lists the addresses behind one of a capture's numbers. */
export function UrlList({ crawl, outcome, onClose }: { crawl: CrawlSummary; outcome: Outcome; onClose: () => void }) {
  const { offset, limit, onVisible } = useVisibleRange();
  const { id } = crawl;
  const count = crawl.counts[outcome];
  const { value, input } = useEngine('crawls.urls', { id, outcome, offset, limit });

  function rowAt(index: number) {
    const entry = value?.[index - input.offset];
    const found = entry?.via && `Found on ${readableUrl(entry.via)}`;
    return entry && { url: entry.url, detail: [entry.reason, found].filter(Boolean).join(' ') };
  }

  function fetchAnyway(index: number) {
    const url = rowAt(index)?.url;
    if (!url) return;
    change(api.call('quality.fetchAnyway', { capture: id, url }), 'Fetching');
    onClose();
  }
  const hint = crawl.kind === 'full' && !isRunning(crawl) ? FETCH_HINTS[outcome] : undefined;

  return (
    <AddressDialog
      title={`${count.toLocaleString('en')} ${OUTCOME_WORDS[outcome]}`}
      count={count}
      rowAt={rowAt}
      hint={hint}
      onChoose={hint ? fetchAnyway : undefined}
      onVisible={onVisible}
      onClose={onClose}
    />
  );
}
