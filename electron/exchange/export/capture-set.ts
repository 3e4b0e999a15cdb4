import { asRequested, withoutFragment } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { renderingOf } from '../../archive/rendering.ts';
import type { SeedCrawl } from '../../archive/tables/holding-index.ts';
import { keyOf } from '../../catalog/identity.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { partsOf } from '../../crawl/holdings/parts.ts';
import { Frontier } from '../../crawl/tables/frontier.ts';
import { findCapture, isKept } from '../../replay/lookup.ts';
import { Fields } from '../../warc/http-head.ts';
import { grouped } from '../../../shared/grouped.ts';

const CODE = /^text\/css$|javascript$|font|^application\/wasm$/;

/** Collects the captures of seeds and records, with all that they need for replay. */
export class CaptureSet {
  readonly ids = new Set<number>();
  private readonly expanded = new Set<number>();
  private readonly partsByCrawl = new Map<string | null, Map<string, string[]>>();
  private readonly withCode = new Set<string>();
  private readonly crawls: Map<string, { folder: CrawlFolder; seeds: Map<string, number> }>;

  constructor(
    private readonly archive: Archive,
    private readonly signal: AbortSignal,
  ) {
    const indexesOf = ({ settings }: CrawlFolder) => new Map(settings.seeds.map(({ url }, index) => [url, index]));
    this.crawls = new Map(CrawlFolder.all(archive).map((folder) => [folder.id, { folder, seeds: indexesOf(folder) }]));
  }

  async addSeed(seedCrawl: SeedCrawl): Promise<void> {
    const { holdings, captures } = this.archive;
    // Another crawler may have put a page's parts into a file of another crawl.
    const isImport = this.crawls.get(seedCrawl.crawl)?.folder.settings.kind === 'import';
    for (const id of holdings.heldBy(seedCrawl)) {
      if (isImport) await this.addWithParts(captures.byId(id) as Capture);
      else this.ids.add(id);
    }
  }

  /** Adds what replay shows from other crawls, made by `until`, in place of the parts that a seed's crawl did not get. */
  async addBorrowed({ crawl, seed }: SeedCrawl, until: number): Promise<void> {
    const { archive } = this;
    const known = this.crawls.get(crawl);
    if (!known) return;
    for (const { url, via } of Frontier.of(archive, crawl).missedParts(known.seeds.get(seed) ?? -1)) {
      const request = { url: asRequested(url), method: 'GET', fields: new Fields() };
      const time =
        archive.captures.allInCrawl(crawl, via ?? '')[0]?.time ?? Date.parse(known.folder.settings.startedAt);
      const found = findCapture(archive.captures, request, time, (capture) => isKept(capture) && capture.time <= until);
      if (found && !this.ids.has(found.id)) await this.addWithParts(found);
    }
  }

  /** Adds every version of a record's object. */
  async addRecord({ capture: id, key }: CatalogRecord): Promise<void> {
    const latest = this.archive.captures.byId(id ?? 0);
    if (!latest) return;
    const twins = latest.url.startsWith('urn:') ? [latest] : this.archive.captures.near(latest.url, '');
    for (const capture of twins.filter((twin) => isKept(twin) && keyOf(twin.url) === key)) {
      await this.addWithParts(capture);
      this.addSharedCode(capture);
    }
  }

  async addWithParts(first: Capture): Promise<void> {
    const waiting = [first];
    for (let capture = waiting.pop(); capture; capture = waiting.pop()) {
      if (this.expanded.has(capture.id)) continue;
      this.signal.throwIfAborted();
      this.expanded.add(capture.id);
      this.ids.add(capture.id);
      const named = (await partsOf(this.archive, capture)).map(({ url }) => url);
      const document = capture.url.includes('#') ? [withoutFragment(capture.url)] : [];
      for (const url of [...document, ...named, ...this.partsLoadedBy(capture)])
        waiting.push(...this.capturesFor(url, capture));
    }
  }

  /** A seed holds a script once, so nothing tells which other pages of the seed load it by another script. */
  private addSharedCode(page: Capture): void {
    const { holdings, captures } = this.archive;
    const seed = holdings.holdersOf(page).find(({ withdrawn }) => !withdrawn)?.seed;
    if (!seed || !page.crawl || !renderingOf(this.archive, page, 'text')) return;
    if (this.withCode.has(`${page.crawl} ${seed}`)) return;
    this.withCode.add(`${page.crawl} ${seed}`);
    for (const id of holdings.heldBy({ crawl: page.crawl, seed }))
      if (CODE.test(captures.byId(id)?.mime ?? '')) this.ids.add(id);
  }

  /** Returns what a capture was seen to request during its crawl. */
  private partsLoadedBy({ url, crawl }: Capture): string[] {
    let parts = this.partsByCrawl.get(crawl);
    if (!parts) {
      const ways = [...this.archive.holdings.partsIn(crawl), ...this.archive.captures.partsByReferrer(crawl)];
      parts = new Map(
        Array.from(
          grouped(ways, ({ via }) => withoutFragment(via)),
          ([via, found]) => [via, found.map((part) => part.url)],
        ),
      );
      this.partsByCrawl.set(crawl, parts);
    }
    return parts.get(url) ?? [];
  }

  /** Takes them from the same crawl or, as replay does, from the nearest. */
  private capturesFor(url: string, { crawl, time }: Capture): Capture[] {
    const own = this.archive.captures.allInCrawl(crawl, url).filter(isKept);
    if (own.length > 0 || !URL.canParse(url)) return own;
    const distance = (capture: Capture) => Math.abs(capture.time - time);
    const others = this.archive.captures.near(url, '').filter(isKept);
    return others.sort((one, other) => distance(one) - distance(other)).slice(0, 1);
  }
}
