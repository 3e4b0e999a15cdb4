// A link may set a cookie that switches the language, or opens a wall such as "I am over 18". Such a cookie stays
// out of the crawl's jar. If it opens a wall, it is sent only to the addresses behind that wall.
import QuickLRU from 'quick-lru';
import { withoutFragment } from '../../../shared/url/address.ts';
import { cookieNameOf, pairOf } from '../../capture/cookies.ts';
import { ignoreFetchFailure } from '../../capture/network/failure.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { redirectTarget, statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import { extractContent } from '../extract/content.ts';
import type { Extraction } from '../extract/reference.ts';
import { readReferences } from '../extract/stored-references.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery } from '../frontier/entry.ts';
import { type Fingerprint, fingerprintOf, redirectFingerprint } from '../extract/fingerprint.ts';
import type { CrawlRequest } from './requester.ts';
import { type SwitchKind, switchKindOf } from './switch-cookies.ts';

const MAX_ADDRESSES = 5000;
/** A switch that opens nothing is tested this often, since every page may have its own link to it. */
const MAX_FAILED_TESTS = 5;

/** Holds the cookies that open a wall, and the links of the wall's own page, which do not lie behind it. */
interface Pass {
  origin: string;
  cookies: string;
  openLinks: Set<string>;
  /** If true, a page's parts get the cookies, but not the pages that it links to. */
  isForPartsOnly?: boolean;
}

/** Describes a link that has set a cookie. `page` is where it stands. */
interface SwitchLink {
  url: string;
  page: string;
  kind: SwitchKind;
}

function pathOf(url: string): string {
  return new URL(url).pathname.replace(/\/(?:(?:index|default|home)(?:\.\w+)?)?$/i, '');
}

function wordsOf({ text }: Extraction): Set<string> {
  return new Set(text.toLowerCase().match(/\p{L}+/gu));
}

/** Tells whether `shown` is what the wall hid, rather than the same page in another dress. */
function isOpened(wall: Extraction, shown: Extraction | undefined, link: SwitchLink): boolean {
  if (!shown || shown.references.some(({ url }) => url === link.url)) return false;
  const [before, after] = [wordsOf(wall), wordsOf(shown)];
  const kept = [...before].filter((word) => after.has(word)).length;
  return kept < before.size / 2 || (link.kind === 'consent' && kept < after.size);
}

export class Walls {
  /** Lists the pages that gave each fingerprint, since a wall looks the same at every address. */
  private readonly alike = new QuickLRU<string, string[]>({ maxSize: MAX_ADDRESSES });
  private readonly opened = new Map<string, Pass>();
  /** Holds the pass of each address that lies behind a wall. */
  private readonly behind = new Map<string, Pass>();
  private readonly failedTests = new QuickLRU<string, number>({ maxSize: 1000 });

  constructor(private readonly context: Pick<CrawlContext, 'archive' | 'frontier' | 'client' | 'requester'>) {}

  /** Gives a request the pass of the page that leads to it, if that lies behind a wall. */
  admit(wanted: CrawlRequest): CrawlRequest {
    if (this.behind.size === 0) return wanted;
    const url = withoutFragment(wanted.url);
    const inherited = this.behind.get(withoutFragment(wanted.via ?? ''));
    const isOpenPage = wanted.role === 'page' && (inherited?.isForPartsOnly || inherited?.openLinks.has(url));
    const pass = this.behind.get(url) ?? (isOpenPage ? undefined : inherited);
    if (!pass || new URL(url).origin !== pass.origin) return wanted;
    this.grant(url, pass);
    if (!wanted.fromTab) return wanted;
    const { request } = wanted.fromTab;
    const fields = request.fields.with({ Cookie: this.context.client.cookies.headerFor(url) });
    return { ...wanted, fromTab: { ...wanted.fromTab, request: { ...request, fields } } };
  }

  /** Notes what a page gave, once its entry's state is set. A page that met an opened wall is fetched again. */
  observe(seed: CrawlSeed, url: string, fingerprint: Fingerprint): void {
    const key = `${seed.index} ${fingerprint}`;
    const pass = this.opened.get(key);
    if (pass) return this.fetchAgain(seed, url, pass);
    const urls = this.alike.get(key) ?? [];
    if (urls.length < MAX_ADDRESSES && !urls.includes(url)) urls.push(url);
    this.alike.set(key, urls);
  }

  /**
   * Runs the fetch of a linked page, and decides what becomes of the cookies that its response sets. `chain` holds
   * the addresses that the job has requested.
   */
  async guard(seed: CrawlSeed, step: Discovery, chain: string[], fetch: () => Promise<Exchange>): Promise<Exchange> {
    const { cookies } = this.context.client;
    const url = withoutFragment(step.url);
    const release = cookies.withhold(url);
    let headers: string[] = [];
    const exchange = await fetch().finally(() => (headers = release()));
    if (headers.length === 0) return exchange;

    const target = redirectTarget(exchange.head, url);
    // A page that sends the reader back to itself shows nothing without its cookie.
    const isGate = target !== undefined && chain.includes(target);
    const kinds = headers.map((header) => (isGate ? undefined : switchKindOf(header, url, target !== undefined)));
    cookies.takeFromServer(
      url,
      headers.filter((_header, at) => !kinds[at]),
    );
    const kind = (['consent', 'other', 'preference'] as const).find((one) => kinds.includes(one));
    if (!kind) return exchange;

    const pairs = headers.filter((_header, at) => kinds[at]).map(pairOf);
    const sent = cookies.headerFor(url).split('; ');
    if (pairs.every((pair) => sent.includes(pair))) return exchange;
    const pass: Pass = { origin: new URL(url).origin, cookies: pairs.join('; '), openLinks: new Set() };
    const find = (page: string) => this.context.frontier.find({ seed: seed.index, role: 'page', url: page });
    const link = find(chain[0] ?? url);
    if (link?.via) await this.tryWall(seed, { url: link.url, page: withoutFragment(link.via), kind }, pass);
    this.grant(url, kind === 'consent' && !target ? pass : { ...pass, isForPartsOnly: true });
    // No other link leads to this target, so every reader brings the cookie there.
    if (target && kind !== 'preference' && !find(target)) this.grant(withoutFragment(target), pass);
    return exchange;
  }

  /** Tests whether the page that has the link is a wall which the pass opens, and if so fetches what it hid. */
  private async tryWall(seed: CrawlSeed, link: SwitchLink, pass: Pass): Promise<void> {
    const { archive, frontier } = this.context;
    const name = `${seed.index} ${pass.origin} ${pass.cookies.replace(/=[^;]*/g, '')}`;
    const failures = this.failedTests.get(name) ?? 0;
    if (failures >= MAX_FAILED_TESTS) return;
    const captures = archive.captures.inCrawl(frontier.crawl, link.page).filter(({ status }) => status === 200);
    const [capture] = captures.sort((one, other) => one.time - other.time);
    if (!capture) return;
    const wall = await readReferences(archive, capture);
    pass.openLinks = new Set([link.page, ...wall.references.map(({ url }) => url)]);

    let isWall = false;
    // A wall stands in the place of the pages that it hides, or they redirect to it.
    for (const fingerprint of [fingerprintOf(wall), redirectFingerprint(link.page)]) {
      const key = `${seed.index} ${fingerprint}`;
      const own = fingerprint.startsWith('redirect') ? [] : [link.page];
      const hidden = () => [...own, ...(this.alike.get(key) ?? [])];
      const [first] = hidden();
      // Another language changes every word too. It is a wall only if several pages showed the same.
      const needed = link.kind === 'preference' ? 2 : 1;
      if (!this.opened.has(key)) {
        if (!first || new Set(hidden().map(pathOf)).size < needed) continue;
        if (!isOpened(wall, await this.showWith(seed, first, pass, link.page), link)) continue;
        this.opened.set(key, pass);
      }
      isWall = true;
      for (const url of hidden()) this.fetchAgain(seed, url, pass);
    }
    if (!isWall) this.failedTests.set(name, failures + 1);
  }

  /** Returns what an address shows to the holder of a pass, or undefined if it fails or leads to the wall. */
  private async showWith(seed: CrawlSeed, first: string, pass: Pass, wall: string): Promise<Extraction | undefined> {
    const { client, requester } = this.context;
    // Only the address itself is requested, since a redirect's target has not been judged.
    const url = withoutFragment(first);
    client.cookies.grant(url, pass.cookies);
    const release = client.cookies.withhold(url);
    const response = await requester
      .fetchUnrecorded(seed, url)
      .catch(ignoreFetchFailure)
      .finally(() => {
        release();
        client.cookies.grant(url, this.behind.get(url)?.cookies);
      });
    if (!response || statusOf(response.head) >= 400) return undefined;
    const target = redirectTarget(response.head, url);
    if (target && redirectFingerprint(target) === redirectFingerprint(wall)) return undefined;
    const contentType = response.head.fields.get('content-type');
    return extractContent(response.content, { url, format: 'untyped', contentType, searchTerms: [] });
  }

  private fetchAgain(seed: CrawlSeed, url: string, pass: Pass): void {
    const entry = this.context.frontier.find({ seed: seed.index, role: 'page', url });
    if (!entry || entry.fresh > 0 || new URL(url).origin !== pass.origin) return;
    this.grant(withoutFragment(url), pass);
    this.context.frontier.retry(entry, true);
  }

  private grant(url: string, pass: Pass): void {
    const earlier = this.behind.get(url);
    if (earlier === pass || new URL(url).origin !== pass.origin) return;
    // One wall may stand behind another.
    const pairs = [earlier?.cookies ?? [], pass.cookies].flat().flatMap((cookies) => cookies.split('; '));
    const cookies = [...new Map(pairs.map((pair) => [cookieNameOf(pair), pair])).values()].join('; ');
    const whole = earlier ? { ...(pass.isForPartsOnly ? earlier : pass), cookies } : pass;
    this.behind.set(url, whole);
    this.context.client.cookies.grant(url, whole.cookies);
  }
}
