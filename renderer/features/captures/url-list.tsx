import { useCallback } from 'react';
import { type CrawlSummary, OUTCOME_WORDS, type Outcome } from '../../../shared/api/crawls.ts';
import { api } from '../../app/api.ts';
import { isRunning } from '../../app/store.ts';
import { AddressDialog } from '../../ui/address-dialog.tsx';
import { readableUrl } from '../../ui/format.ts';
import { useQuery } from '../../ui/use-query.ts';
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
  const { value } = useQuery(
    useCallback(async () => {
      return { offset, count, urls: await api.call('crawls.urls', { id, outcome, offset, limit }) };
    }, [id, outcome, offset, limit, count]),
  );

  function rowAt(index: number) {
    const entry = value?.urls[index - value.offset];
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
