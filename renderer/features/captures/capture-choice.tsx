import type { CrawlKind, CrawlSummary } from '../../../shared/api/crawls.ts';
import { grouped } from '../../../shared/grouped.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { useEngine } from '../../app/queries.ts';
import { isRunning } from '../../app/store.ts';
import { formatSpan } from '../../ui/format.ts';

const KIND_WORDS: Partial<Record<CrawlKind, string>> = {
  import: 'imported',
  test: 'test',
  patch: 'patch',
  byHand: 'by hand',
};

function spanOf({ captured, startedAt }: CrawlSummary) {
  return captured ?? { from: startedAt, to: startedAt };
}

/** Returns a function that counts the seeds of a crawl that are in the trash. */
export function useTrashedSeeds(): (crawl: CrawlSummary) => number {
  const trashed = grouped(useEngine('trash.list').value ?? [], ({ crawl }) => crawl);
  return ({ id }) => trashed.get(id)?.length ?? 0;
}

/** A patch is shown with the crawl that it mends, unless a person is recording it. */
export function latestOf(crawls: CrawlSummary[], trashedIn: (crawl: CrawlSummary) => number): CrawlSummary | undefined {
  const own = crawls.filter((crawl) => crawl.kind !== 'patch' || (crawl.isByHand && isRunning(crawl)));
  return own.find(isRunning) ?? own.find((crawl) => trashedIn(crawl) < Math.max(1, crawl.seeds.length)) ?? own[0];
}

function describeCrawl(crawl: CrawlSummary, trashed: number): string {
  const { seeds, counts, kind, state } = crawl;
  const [first] = seeds;
  const parts = [
    first && seeds.length === 1 ? readableUrl(first.url) : formatCount(seeds.length, 'seed'),
    formatCount(counts.pages, 'page'),
    KIND_WORDS[kind],
    state !== 'finished' && state,
    trashed > 0 && (trashed === seeds.length ? 'in the trash' : 'partly in the trash'),
  ];
  return `${formatSpan(spanOf(crawl))}: ${parts.filter(Boolean).join(', ')}`;
}

interface Props {
  crawls: CrawlSummary[];
  shown: string;
  onChoose: (id: string) => void;
}

/** Lists the crawls by the dates of their content, which for an import may lie years back. */
export function CaptureChoice({ crawls, shown, onChoose }: Props) {
  const trashedIn = useTrashedSeeds();
  return (
    <select aria-label="Which capture" value={shown} onChange={({ target }) => onChoose(target.value)}>
      {crawls
        .toSorted((one, other) => spanOf(other).from - spanOf(one).from)
        .map((crawl) => (
          <option key={crawl.id} value={crawl.id}>
            {describeCrawl(crawl, trashedIn(crawl))}
          </option>
        ))}
    </select>
  );
}
