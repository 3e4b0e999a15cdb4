// Tracks what the page in the replay pane has requested from the archive, and what it got.
import type { Gap, PageInView, Part } from '../../shared/api/page-in-view.ts';
import { isHarmfulLink } from '../../shared/scope/harm.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { coalesced } from '../coalesce.ts';
import { partOf } from '../replay/exact/part.ts';
import { isKept } from '../replay/lookup.ts';
import { wantsPage } from '../replay/answers.ts';
import type { ReplayWatcher } from '../replay/replay-origin.ts';
import { isNoise } from './check/noise.ts';
import { isBeacon, causeInResponse } from './findings/gap-cause.ts';

const MAX_LOOKUPS = 2000;
const DAY_MS = 86_400_000;

interface Lookup {
  part: Part;
  capture: Capture | undefined;
}

/** Tells whether a reader would miss the part, by the same rules as the findings. */
function isForReader(archive: Archive, request: WebRequest, { part, capture }: Lookup): boolean {
  if (!/^(?:GET|POST)$/.test(request.method)) return false;
  return capture !== undefined || !(isHarmfulLink(part.url) || isBeacon({ archive, allows: isKept }, part));
}

function kindOf({ part, capture }: Lookup, page: Capture): Gap['kind'] | undefined {
  if (!capture) return 'missing';
  const gap = causeInResponse(capture, part.as);
  if (gap && capture.truncated) return 'cutShort';
  if (gap && capture.status !== 200) return 'refused';
  // One crawl by another tool may have been imported as several files.
  const isOfOtherCrawl = capture.crawl !== page.crawl && !(capture.stated && page.stated);
  return isOfOtherCrawl || Math.abs(capture.time - page.time) > DAY_MS ? 'otherDate' : undefined;
}

export class PageInViewWatcher implements ReplayWatcher {
  /** Holds each lookup once, in the order in which they were last made. */
  private readonly lookups = new Map<string, Lookup>();
  private page: Capture | undefined;
  private readonly announceSoon = coalesced(() => this.announce(this.inView()));

  constructor(private readonly announce: (page: PageInView | null) => void) {}

  lookedUp(archive: Archive, request: WebRequest, capture: Capture | undefined): void {
    const lookup = { part: partOf(request), capture };
    if (!wantsPage(request) && !isForReader(archive, request, lookup)) return;
    const key = `${wantsPage(request) ? 'page' : request.method} ${request.url}`;
    this.lookups.delete(key);
    this.lookups.set(key, lookup);
    const [oldest] = this.lookups.keys();
    if (oldest && this.lookups.size > MAX_LOOKUPS) this.lookups.delete(oldest);
    this.announceSoon();
  }

  /** Drops the lookups up to the shown page's own, since a lookup does not say which page made it. */
  shows(url: string, capture: Capture | undefined): void {
    for (const key of this.lookups.keys()) {
      if (!this.lookups.has(`page ${url}`)) break;
      this.lookups.delete(key);
    }
    this.page = capture;
    this.announceSoon();
  }

  private inView(): PageInView | null {
    const { page } = this;
    if (!page) return null;
    const gaps = new Map<string, Gap>();
    for (const lookup of this.lookups.values()) {
      const { part, capture } = lookup;
      const kind = kindOf(lookup, page);
      if (!kind || isNoise(part.url)) continue;
      const timestamp = capture ? toTimestamp(capture.time) : null;
      gaps.set(part.url, { ...part, kind, status: capture?.status ?? null, timestamp });
    }
    return { url: page.url, timestamp: toTimestamp(page.time), crawl: page.crawl, gaps: [...gaps.values()] };
  }
}
