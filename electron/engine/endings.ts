import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { formatCount } from '../../shared/quantities.ts';

/** Words a crawl's end for someone who was not watching. Returns undefined if they stopped it themselves. */
export function describeEnding({ state, error, kind, counts, seeds }: CrawlSummary): string | undefined {
  const subject = kind === 'test' ? 'The test capture' : 'The capture';
  if (error) return `${subject} was cut short. ${error}`;
  if (state !== 'finished' || kind === 'byHand') return undefined;
  const ended = `${subject} has ended with ${formatCount(counts.pages, 'page')}.`;
  const lacking = seeds.filter(({ status }) => status !== 'complete').length;
  // A test stops at its limits by design.
  return lacking === 0 || kind === 'test'
    ? ended
    : `${ended} ${formatCount(lacking, 'seed needs', 'seeds need')} a look.`;
}
