// Gathers a crawl's gaps, from what it could not fetch and from what its pages requested in replay.
import type { Archive } from '../../archive/archive.ts';
import type { Lack, PageCheck } from '../check/check-file.ts';
import { isNoise } from '../check/noise.ts';
import { type GapCause, causeInResponse, causeOfEntry, causeOfPart } from './gap-cause.ts';
import type { AssessedCrawl, AssessedPage } from './assessed-crawl.ts';
import type { Role } from '../../crawl/frontier/entry.ts';

export interface Gap extends GapCause {
  seed: string;
  url: string;
  role: Role;
  depth: number;
  via: string | null;
  /** Only its page can send a POST again. */
  isPost: boolean;
  /** This is set if no page wants it as it is loaded and read. */
  use?: Lack['use'];
  /** These pages lack it. */
  pages: Set<AssessedPage>;
}

export function isPatched(archive: Archive, patches: string[], url: string): boolean {
  return patches.some((patch) =>
    archive.captures.inCrawl(patch, url).some((capture) => !causeInResponse(capture, 'frame')),
  );
}

function* replayGaps(assessed: AssessedCrawl, checks: Map<AssessedPage, PageCheck>): Generator<Gap> {
  const known = new Map<string, Gap | undefined>();
  for (const [page, { lacks }] of checks) {
    for (const seed of page.seeds) {
      for (const part of lacks) {
        const { url, key, as, use } = part;
        const name = `${seed} ${url} ${key} ${use}`;
        if (!known.has(name)) {
          const cause = causeOfPart(assessed, page, part, seed);
          const place = { seed, url, depth: page.depth, via: page.url, isPost: key !== undefined, use };
          known.set(name, cause && { ...cause, ...place, role: as === 'frame' ? 'frame' : 'embed', pages: new Set() });
        }
        known.get(name)?.pages.add(page);
      }
    }
  }
  // Of several gaps at one address the first counts, so the one that a reader would miss most comes first.
  for (const use of [undefined, 'control', 'unseen'])
    for (const gap of known.values()) if (gap && gap.use === use) yield gap;
}

/** A dead link is no gap: the archive holds the site's own error page. A refusal is one. */
function* frontierGaps(assessed: AssessedCrawl, pages: Map<string, AssessedPage>): Generator<Gap> {
  const patches = assessed.patches.map(({ folder }) => folder.id);
  const entries = assessed.record.frontier.inStates(['failed', 'blocked', 'robots', 'broken', 'partial']);
  for (const { seed: index, url, key, role, depth, hops, via, state, reason } of entries) {
    const wasGuessed = role === 'sitemap' || /XR*$/.test(hops);
    if (wasGuessed) continue;
    const seed = assessed.summary.seeds[index];
    const gap = causeOfEntry(state, reason);
    if (!seed || (seed.error && assessed.summary.kind !== 'import') || isPatched(assessed.archive, patches, url))
      continue;
    if (state === 'broken' && (gap.cause === 'broken' || role !== 'page')) continue;
    // A page that is stored is no gap, even if a patch has failed to fetch it again.
    if (role === 'page' ? state === 'failed' && pages.has(url) : isNoise(url)) continue;
    const page = role === 'page' ? undefined : pages.get(via ?? '');
    yield { ...gap, seed: seed.url, url, role, depth, via, isPost: key.includes(' '), pages: new Set(page && [page]) };
  }
}

export function gapsOf(assessed: AssessedCrawl, checks: Map<AssessedPage, PageCheck>): Gap[] {
  const pages = new Map(assessed.pages.map((page) => [page.url, page]));
  const gaps = new Map<string, Gap>();
  for (const source of [replayGaps(assessed, checks), frontierGaps(assessed, pages)]) {
    for (const gap of source) {
      const name = `${gap.seed} ${gap.url}`;
      const known = gaps.get(name);
      // A page is missed by those who follow a link to it, even if another page only fetches it ahead.
      const first = known && !(known.use === 'unseen' && gap.role === 'page') ? known : gap;
      if (first.use === gap.use) for (const page of gap.pages) first.pages.add(page);
      gaps.set(name, first);
    }
  }
  return [...gaps.values()];
}
