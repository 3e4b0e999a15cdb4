import type { Memento, PageVersion } from '../../../shared/api/comparisons.ts';
import { isWebUrl, withoutFragment } from '../../../shared/url/address.ts';
import { nearKey } from '../../../shared/url/near-key.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { renderingOf } from '../../archive/rendering.ts';
import type { StoredPage } from '../../archive/tables/page-index.ts';
import { VISIT_MS } from '../../replay/lookup.ts';
import { isRedirect } from '../../warc/http-head.ts';

export function versionOf({ id, capture, url, time, mime }: Omit<StoredPage, 'seed'>): PageVersion {
  return { id, capture, url, timestamp: toTimestamp(time), mime };
}

/** An imported file may hold the captures of years. */
function visitOf({ crawl, stated, time }: Capture): string {
  return `${crawl} ${stated ? Math.floor(time / VISIT_MS) : ''}`;
}

/** Returns one capture of an address from each visit. Withdrawn ones are left out, except those of `shownCrawl`. */
export function timelineOf(archive: Archive, address: string, shownCrawl?: string): Memento[] {
  const parsed = URL.parse(address);
  if (!parsed || !isWebUrl(parsed)) return [];
  // Only a route has captures of its own under its fragment.
  const url = archive.captures.has(parsed.href) ? parsed.href : withoutFragment(parsed.href);
  const isTwin = (capture: Capture) =>
    !isRedirect(capture.status ?? 0) && nearKey(capture.url, capture.time) === nearKey(url, capture.time);
  const rank = (capture: Capture) => Number(capture.url === url) + 2 * Number(capture.status === 200);
  const candidates = archive.captures
    .near(url, '')
    .filter(({ withdrawn, crawl }) => !withdrawn || crawl === shownCrawl)
    .filter((capture) => capture.url === url || isTwin(capture));

  const best = new Map(
    candidates
      .sort((one, other) => rank(one) - rank(other) || one.id - other.id)
      .map((capture) => [visitOf(capture), capture]),
  );
  const captures = [...best.values()].sort((one, other) => one.time - other.time);
  const contents = captures.map(
    (capture) => `${capture.status} ${capture.digest} ${renderingOf(archive, capture, 'text')?.digest}`,
  );
  return captures.map(({ id, url: captured, crawl, time, status, withdrawn }, at) => {
    const page = archive.pages.find(captured, crawl);
    return {
      capture: id,
      page: page?.capture === id ? versionOf(page) : undefined,
      timestamp: toTimestamp(time),
      status,
      differs: at > 0 && contents[at] !== contents[at - 1],
      isWithdrawn: withdrawn ? true : undefined,
    };
  });
}
