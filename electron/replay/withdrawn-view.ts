import type { ReplayTarget } from '../../shared/api/replay-frame.ts';
import { withoutFragment } from '../../shared/url/address.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import { type CaptureRule, isKept } from './lookup.ts';

/**
 * Lets the window's pane look at one withdrawn crawl. Only requests for the very times of its pages get through to it,
 * so a kept capture that another window shows meanwhile borrows nothing from it. The shared server never has this.
 */
export class WithdrawnView {
  private shown: { crawls: Set<string | null>; timestamps: Set<string> } | undefined;

  constructor(private readonly archive: Archive) {}

  /** Returns the crawl that is now let through, or null if the target is no withdrawn version. */
  show(target: ReplayTarget | null): string | null {
    const { archive } = this;
    this.shown = undefined;
    if (!target) return null;
    const stored = archive.captures.at(withoutFragment(target.url));
    const versions = stored.filter(({ time }) => toTimestamp(time) === target.timestamp);
    const crawl = versions[0]?.crawl;
    if (!crawl || versions.some(isKept)) return null;

    const patches = CrawlFolder.patchesOf(archive, crawl);
    const crawls = [crawl, ...patches.map(({ id }) => id)];
    const pages = crawls.flatMap((id) => archive.pages.ofCrawl(id));
    const times = pages.filter(({ capture }) => archive.captures.byId(capture)?.withdrawn).map(({ time }) => time);
    this.shown = { crawls: new Set(crawls), timestamps: new Set([target.timestamp, ...times.map(toTimestamp)]) };
    return crawl;
  }

  ruleAt(time: number): CaptureRule {
    const { shown } = this;
    if (!shown?.timestamps.has(toTimestamp(time))) return isKept;
    const isShown: CaptureRule = ({ crawl }) => shown.crawls.has(crawl);
    return (capture) => isShown(capture) || (isKept(capture) && !this.archive.captures.at(capture.url).some(isShown));
  }
}
