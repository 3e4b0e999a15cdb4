import { Square } from 'lucide-react';
import type { CrawlSummary } from '../../../shared/api/crawls.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { IconButton } from '../../ui/button.tsx';
import { ProgressBar } from '../../ui/feedback.tsx';

export function shareDone({ counts }: CrawlSummary): number {
  const done = counts.pages + counts.files;
  return done / Math.max(1, done + counts.queued);
}

export function stopCapture(): void {
  attempt(api.call('crawls.stop'));
}

export function RunningJob({ crawl }: { crawl: CrawlSummary }) {
  return (
    <div className="job">
      <div className="row">
        <span className="spacer">
          {crawl.paused ? 'Paused' : 'Capturing'}: {formatCount(crawl.counts.pages, 'page')}
        </span>
        <IconButton icon={Square} label="Stop capturing" onPress={stopCapture} />
      </div>
      <ProgressBar share={shareDone(crawl)} />
    </div>
  );
}
