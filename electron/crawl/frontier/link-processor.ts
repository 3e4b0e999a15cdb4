import QuickLRU from 'quick-lru';
import type { Reason } from '../../../shared/reasons.ts';
import { namesDocument } from '../../../shared/scope/documents.ts';
import { harmOf } from '../../../shared/scope/harm.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import { withoutSessionIds } from '../../../shared/url/session-ids.ts';
import { type CrawlLog, SKIP_CODES } from '../folder/crawl-log.ts';
import type { SignIns } from '../fetch/sign-ins.ts';
import type { CrawlSeed } from './crawl-seed.ts';
import type { Reference, ReferenceKind } from '../extract/reference.ts';
import type { Discovery, Role } from './entry.ts';
import type { Frontier } from '../tables/frontier.ts';
import { Skipped } from './skipped.ts';
import { FIRST, priorityOf } from '../ranking/link-cost.ts';
import { Traps, trapReason } from '../traps/traps.ts';
import { patternFor } from '../traps/url-shape.ts';

/** Chromium follows this many redirects too. */
export const MAX_REDIRECTS = 20;
/** A font in a style sheet that a frame's style sheet imports is four hops away. */
const MAX_EMBED_HOPS = 8;
const MAX_SITEMAPS = 1000;

const STEPS: Record<ReferenceKind, { role: Role; hop: string; deeper: number }> = {
  link: { role: 'page', hop: 'L', deeper: 1 },
  guessedLink: { role: 'page', hop: 'X', deeper: 1 },
  form: { role: 'page', hop: 'S', deeper: 1 },
  listed: { role: 'page', hop: 'M', deeper: 1 },
  redirect: { role: 'page', hop: 'R', deeper: 0 },
  embed: { role: 'embed', hop: 'E', deeper: 0 },
  guessedEmbed: { role: 'embed', hop: 'X', deeper: 0 },
  frame: { role: 'frame', hop: 'E', deeper: 0 },
  sitemap: { role: 'sitemap', hop: 'I', deeper: 0 },
};

type LinkJudge = (url: string) => Reason | undefined;

export function stepFrom(parent: Discovery, url: string, kind: ReferenceKind): Discovery {
  const { role, hop, deeper } = STEPS[kind];
  return {
    seed: parent.seed,
    role: kind === 'redirect' ? parent.role : role,
    url: role === 'page' ? url : withoutFragment(url),
    depth: parent.depth + deeper,
    hops: parent.hops + hop,
    via: parent.url,
  };
}

/** To an e-prints seed a document is a link, however a page shows it. */
function stepFor({ settings }: CrawlSeed, parent: Discovery, { url, kind }: Reference): Discovery {
  if (settings.kind !== 'eprints' || !namesDocument(url)) return stepFrom(parent, url, kind);
  const asLink = kind === 'embed' || kind === 'frame' ? 'link' : kind === 'guessedEmbed' ? 'guessedLink' : kind;
  // Under a limit, the pages would use it up and leave nothing for the documents.
  const comesLast = settings.maxPages === null && settings.maxSeconds === null;
  return { ...stepFrom(parent, withoutFragment(url), asLink), comesLast };
}

export function isSeedItself({ hops, role }: Discovery): boolean {
  return role === 'page' && /^R*$/.test(hops);
}

function trailingHops(hops: string, letters: string): number {
  let count = 0;
  while (count < hops.length && letters.includes(hops.charAt(hops.length - 1 - count))) count++;
  return count;
}

/** Decides what becomes of each reference, by the first rule that speaks against it, and tells the frontier. */
export class LinkProcessor {
  private readonly traps = new Map<CrawlSeed, Traps>();
  /** Holds the least depth and priority of each recent reference, since most of a page's links are on every page. */
  private readonly recent = new QuickLRU<string, { depth: number; priority: number; label: string }>({ maxSize: 5000 });

  constructor(
    private readonly frontier: Frontier,
    private readonly log: CrawlLog,
    private readonly signIns: Pick<SignIns, 'covers'>,
  ) {}

  trapsOf(seed: CrawlSeed): Traps {
    const traps = this.traps.get(seed) ?? new Traps();
    this.traps.set(seed, traps);
    return traps;
  }

  take(seed: CrawlSeed, parent: Discovery, references: Reference[], judgeLink?: LinkJudge): void {
    // Without a limit, the order of discovery settles ties. Under one, that order must play no part.
    const isLimited = seed.settings.maxPages !== null;
    this.frontier.together(() => {
      for (const [position, reference] of references.entries()) {
        const found = stepFor(seed, parent, reference);
        const priority = found.role === 'page' ? priorityOf(found, reference, parent, isLimited ? position : 0) : -1;
        const key = `${seed.index} ${reference.kind} ${found.url}`;
        const label = `${reference.label} ${reference.acts}`;
        const recent = this.recent.get(key);
        const isNoBetter = recent && recent.depth <= found.depth && recent.priority <= priority;
        // Another label can only show the link to be harmful.
        if (isNoBetter && (recent.label === label || !this.harm(seed, { ...reference, url: found.url }))) {
          recent.label = label;
          continue;
        }

        const skipped = this.judge(seed, found, reference, judgeLink);
        const mayChange = skipped?.state === 'trap' || (skipped?.state === 'outOfScope' && seed.settings.oneHopOff);
        if (!mayChange) this.recent.set(key, { depth: found.depth, priority, label });
        // A sitemap lists a whole host, of which the seed may be a corner.
        if (skipped?.state === 'outOfScope' && reference.kind === 'listed') continue;
        const status = skipped && SKIP_CODES[skipped.state];
        if (skipped && status && !this.frontier.find(found)) {
          this.log.write({ ...found, seed: seed.url, status, annotations: [skipped.state] });
        }
        this.offer(seed, { ...found, priority }, skipped);
        if (!skipped && found.role === 'page') noteSessionIds(seed, found.url);
      }
    });
  }

  /** Tells whether a view inside a page is worth showing. */
  wantsRoute(seed: CrawlSeed, page: Discovery, url: string, hops: number): boolean {
    if (withoutFragment(url) === withoutFragment(page.url)) return true;
    return seed.includes(url) && seed.allowsDepth(page.depth + hops) && !this.harm(seed, { url });
  }

  /** Returns why a redirect is not followed, or undefined. A target outside the scope is followed. */
  judgeRedirect(seed: CrawlSeed, found: Discovery): Skipped | undefined {
    if (trailingHops(found.hops, 'R') > MAX_REDIRECTS) {
      return new Skipped('trap', trapReason('redirectChain', patternFor(found.url)));
    }
    const refusal = seed.judge(found);
    if (refusal) return refusal;
    const harm = isSeedItself(found) ? undefined : this.harm(seed, found);
    if (harm) return harm;
    const trap = isSeedItself(found) ? undefined : this.trapsOf(seed).judge(found.url);
    return trap ? new Skipped('trap', trap) : undefined;
  }

  /** A page keeps the least depth and the best priority of all the links to it. */
  private offer(seed: CrawlSeed, found: Discovery & { priority: number }, skipped: Skipped | undefined): void {
    const { frontier } = this;
    const known = frontier.find(found);
    if (!known) return frontier.put(found, skipped?.state ?? 'queued', skipped?.reason ?? null);
    // The user has asked for this address.
    if (known.fresh > 0 && skipped?.state === 'harmful') return;
    if (!skipped && known.state === 'queued') {
      const nearest = found.depth < known.depth && found.role === 'page' ? found : known;
      const priority = found.comesLast ? known.priority : Math.min(found.priority, known.priority);
      if (nearest === found || priority < known.priority) frontier.put({ ...nearest, priority }, 'queued', null);
      return;
    }
    if (known.state === 'captured' && known.depth <= found.depth) return;
    // A page that proves nearer to the seed is processed again, so that its links are nearer too.
    const isTaken = found.role === 'page' && ['active', 'captured', 'redirected'].includes(known.state);
    const offered = isTaken ? { ...found, priority: FIRST } : found;
    frontier.offer(offered, skipped?.state ?? 'queued', skipped?.reason ?? null, seed.settings.depth !== null);
  }

  private harm(seed: CrawlSeed, { url, label = '', acts, isHarmless }: Omit<Reference, 'kind'>): Skipped | undefined {
    if (isHarmless && !acts) return undefined;
    const code = acts ? 'harmful' : harmOf(url, label, this.signIns.covers(seed, url));
    return code && new Skipped('harmful', { code });
  }

  private judge(seed: CrawlSeed, found: Discovery, reference: Reference, judgeLink?: LinkJudge): Skipped | undefined {
    if (reference.kind === 'redirect') return this.judgeRedirect(seed, found);
    const isPage = found.role === 'page';
    const refusal = seed.judge(found);
    if (refusal && refusal.state !== 'beyondDepth') return refusal;
    const harm = this.harm(seed, { ...reference, url: found.url });
    if (harm) return harm;
    if (refusal) return refusal;
    if (found.role === 'sitemap' && this.frontier.count(seed.index, 'sitemap') >= MAX_SITEMAPS) {
      seed.limit({ code: 'tooManySitemaps', limit: MAX_SITEMAPS });
      return new Skipped('outOfScope', null);
    }
    if (!isPage && trailingHops(found.hops, 'E') > MAX_EMBED_HOPS) {
      return new Skipped('trap', trapReason('embedChain', patternFor(found.url)));
    }
    const trap =
      found.role === 'embed'
        ? undefined
        : (this.trapsOf(seed).judge(found.url) ?? (isPage ? judgeLink?.(found.url) : undefined));
    return trap ? new Skipped('trap', trap) : undefined;
  }
}

function noteSessionIds(seed: CrawlSeed, url: string): void {
  if (withoutSessionIds(url) === url || withoutSessionIds(url) === url.replace(/\?$/, '')) return;
  const parameter = url.match(/[?&;](\w*s(?:ess)?(?:ion)?_?id\w*|cfid|oscsid|zenid)=/i)?.[1] ?? 'session';
  seed.warn({ code: 'sessionIds', host: new URL(url).host, parameter });
}
