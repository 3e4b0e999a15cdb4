// Compares two crawls of a site, page by page.
import { setImmediate } from 'node:timers/promises';
import { type ComparedCrawls, changeKind, type PageChange } from '../../../shared/api/comparisons.ts';
import { messageOf } from '../../../shared/problem.ts';
import { nearKey } from '../../../shared/url/near-key.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Task } from '../../task.ts';
import type { CrawlPage } from '../crawl-pages.ts';
import { Absences } from './absence.ts';
import { type Difference, Differences } from './differences.ts';
import { SiteCapture } from './site-capture.ts';
import { versionOf } from './timeline.ts';

interface Match {
  page: CrawlPage;
  before?: CrawlPage;
  after?: CrawlPage;
}

/** Pairs the pages. A page still matches if the site has moved to https or gives out another session ID. */
function match(earlier: SiteCapture, later: SiteCapture): Match[] {
  const keyOf = ({ url, time }: CrawlPage) => nearKey(url, time);
  const unmatched = new Set([...later.pages.values()].filter(({ url }) => !earlier.pages.has(url)));
  const twins = new Map([...later.pages.values()].map((page) => [keyOf(page), page]));
  const matches = [...earlier.pages.values()].map((before): Match => {
    const after = later.pages.get(before.url) ?? twins.get(keyOf(before));
    if (after) unmatched.delete(after);
    return { page: after ?? before, before, after };
  });
  for (const after of unmatched) matches.push({ page: after, after });
  // A capture of many sites is compared on those that both have.
  const shared = new Set([...earlier.seeds].filter((seed) => later.seeds.has(seed)));
  const isShared = ({ seeds }: CrawlPage) => shared.size === 0 || seeds.some((seed) => shared.has(seed));
  // A seed that one side has withdrawn is left out of both, or its pages would seem to be new or gone.
  const leftOut = new Set([...earlier.seedsLeftOut(), ...later.seedsLeftOut()]);
  const isLeftOut = (page?: CrawlPage) => page?.seeds.every((seed) => leftOut.has(seed));
  return matches
    .filter(({ page, before, after }) => (before && after) || isShared(page))
    .filter(({ before, after }) => !isLeftOut(before) && !isLeftOut(after));
}

/** The greatest changes come first. */
export async function compareCaptures(archive: Archive, ids: ComparedCrawls, task: Task): Promise<PageChange[]> {
  const [earlier, later] = [new SiteCapture(archive, ids.earlier), new SiteCapture(archive, ids.later)];
  const [fromLater, fromEarlier] = [new Absences(earlier, later), new Absences(later, earlier)];
  const differences = new Differences(earlier, later);

  async function judge({ page, before, after }: Match): Promise<Difference> {
    if (before && after) {
      return differences.between(before, after).catch((error: unknown) => {
        return { kind: 'changed', why: `It could not be compared: ${messageOf(error)}`, weight: 0 };
      });
    }
    const { isOfSite, why } = (before ? fromLater : fromEarlier).of(page);
    if (before) return { kind: isOfSite ? 'vanished' : 'notReached', why, weight: -page.depth };
    return { kind: isOfSite ? 'new' : 'firstReached', why, weight: -page.depth };
  }

  const wanted = ids.seeds && new Set(ids.seeds);
  const isWanted = (page?: CrawlPage) => !wanted || page?.seeds.some((seed) => wanted.has(seed));
  const matches = match(earlier, later).filter(({ before, after }) => isWanted(before) || isWanted(after));
  const changes: (PageChange & Difference)[] = [];
  for (const matched of matches) {
    await setImmediate(undefined, { signal: task.signal });
    task.report(changes.length, matches.length);
    const { page, before, after } = matched;
    const versions = { before: before ? versionOf(before) : null, after: after ? versionOf(after) : null };
    changes.push({ ...(await judge(matched)), ...versions, url: page.url, title: page.title });
  }
  const rank = ({ kind }: PageChange) => changeKind.options.indexOf(kind);
  return changes.sort((one, other) => rank(one) - rank(other) || other.weight - one.weight);
}
