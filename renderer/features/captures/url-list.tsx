import { useCallback } from 'react';
import { type CrawlSummary, OUTCOME_WORDS, type Outcome } from '../../../shared/api/crawls.ts';
import { api } from '../../app/api.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { readableUrl } from '../../ui/format.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { useWindow } from '../../ui/use-window.ts';
import { VirtualGrid } from '../../ui/virtual-grid.tsx';

/** The addresses behind one of a capture's numbers. */
export function UrlList({ crawl, outcome, onClose }: { crawl: CrawlSummary; outcome: Outcome; onClose: () => void }) {
  const { offset, limit, onVisible } = useWindow();
  const { id } = crawl;
  const count = crawl.counts[outcome];
  const { value } = useAnswer(
    useCallback(async () => {
      return { offset, count, urls: await api.call('crawls.urls', { id, outcome, offset, limit }) };
    }, [id, outcome, offset, limit, count]),
  );

  return (
    <Dialog title={`${count.toLocaleString()} ${OUTCOME_WORDS[outcome]}`} isWide onClose={onClose}>
      <div className="url-list" style={{ height: count * 52 + 2 }}>
        <VirtualGrid label="Addresses" count={count} rowHeight={() => 52} onVisible={onVisible}>
          {(index) => {
            const entry = value?.urls[index - value.offset];
            const detail = [entry?.reason, entry?.via && `Found on ${readableUrl(entry.via)}`]
              .filter(Boolean)
              .join(' ');
            return (
              <div className="two-lines" title={`${entry?.url}\n${detail}`}>
                <span className="clip">{entry?.url}</span>
                <span className="clip muted">{detail}</span>
              </div>
            );
          }}
        </VirtualGrid>
      </div>
      <footer>
        <Button onPress={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
