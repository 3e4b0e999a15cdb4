// Which captures belong to a seed or to a record.
import { asRequested } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture-index.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { keyOf } from '../../catalog/identity.ts';
import type { CatalogRecord } from '../../catalog/records.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { readReferences } from '../../crawl/extract/stored-references.ts';
import { findCapture } from '../../replay/lookup.ts';
import { Fields } from '../../warc/http-head.ts';

const CODE = `(mime = 'text/css' OR mime GLOB '*javascript' OR mime GLOB '*font*' OR mime = 'application/wasm')`;

/** Collects captures with all that they need for replay. */
export class Gathering {
  readonly ids = new Set<number>();
  private readonly opened = new Set<number>();
  private readonly loadedBy = new Map<string | null, Map<string, string[]>>();
  private readonly withCode = new Set<string>();

  constructor(
    private readonly archive: Archive,
    private readonly signal: AbortSignal,
  ) {}

  async addSeeds(takes: (seed: string, crawl: string) => boolean): Promise<void> {
    const { archive } = this;
    for (const crawl of CrawlFolder.ids(archive)) {
      const folder = new CrawlFolder(archive, crawl);
      // Our own frontier names all that each seed needed. An import's names only the first seed that did.
      const isExact =
        folder.settings.kind !== 'import' && archive.cache.get('SELECT 1 FROM tallies WHERE crawl = ?', crawl);
      for (const [index, { url: seed }] of folder.settings.seeds.entries()) {
        if (!takes(seed, crawl)) continue;
        const urls = archive.cache.all<{ url: string }>(
          'SELECT url FROM frontier WHERE crawl = ?1 AND seed = ?2 UNION SELECT url FROM pages WHERE crawl = ?1 AND seed = ?3',
          crawl,
          index,
          seed,
        );
        const robots = urls.map(({ url }) => new URL('/robots.txt', url).href);
        for (const url of new Set([seed, ...urls.map((row) => row.url), ...robots])) {
          for (const capture of this.inCrawl(crawl, asRequested(url))) {
            if (isExact) this.ids.add(capture.id);
            else await this.addWithParts(capture);
          }
        }
      }
    }
  }

  /** What replay shows from other captures, made by `until`, in place of the parts that a seed's crawl did not get. */
  async addBorrowed(crawl: string, seed: string, until: number): Promise<void> {
    const { archive } = this;
    const { seeds, startedAt } = new CrawlFolder(archive, crawl).settings;
    const lacking = archive.cache.all<{ url: string; via: string | null }>(
      `SELECT url, via FROM frontier WHERE crawl = ? AND seed = ? AND role IN ('embed', 'frame') AND state != 'captured'`,
      crawl,
      seeds.findIndex(({ url }) => url === seed),
    );
    for (const { url, via } of lacking) {
      const request = { url: asRequested(url), method: 'GET', fields: new Fields() };
      const time = this.inCrawl(crawl, via ?? '')[0]?.time ?? Date.parse(startedAt);
      const found = findCapture(archive.captures, request, time, (capture) => capture.time <= until);
      if (found && !this.ids.has(found.capture.id)) await this.addWithParts(found.capture);
    }
  }

  /** Every version of it. */
  async addRecord({ capture: id, key }: CatalogRecord): Promise<void> {
    const latest = this.archive.captures.byId(id ?? 0);
    if (!latest) return;
    const twins = latest.url.startsWith('urn:') ? [latest] : this.archive.captures.near(latest.url, '');
    for (const capture of twins.filter(({ url }) => keyOf(url) === key)) {
      await this.addWithParts(capture);
      this.addSharedCode(capture);
    }
  }

  private async addWithParts(first: Capture): Promise<void> {
    const { archive } = this;
    const waiting = [first];
    for (let capture = waiting.pop(); capture; capture = waiting.pop()) {
      if (this.opened.has(capture.id)) continue;
      this.signal.throwIfAborted();
      this.opened.add(capture.id);
      this.ids.add(capture.id);
      const { references } = await readReferences(archive, capture);
      const named = references.filter(({ kind }) => /^(?:embed|frame|redirect|guessedEmbed)$/.test(kind));
      for (const url of [...named.map((part) => asRequested(part.url)), ...this.partsLoadedBy(capture)]) {
        for (const part of this.answersFor(url, capture)) waiting.push(part);
      }
    }
  }

  /** A crawl fetches a script once, so nothing tells which other pages of the seed load it by another script. */
  private addSharedCode({ url, crawl }: Capture): void {
    const { cache } = this.archive;
    if (!renderingOf(this.archive, { crawl, url }, 'text')) return;
    const seed = cache.get<{ seed: number }>('SELECT seed FROM frontier WHERE url = ? AND crawl = ?', url, crawl)?.seed;
    if (seed === undefined || this.withCode.has(`${crawl} ${seed}`)) return;
    this.withCode.add(`${crawl} ${seed}`);
    const sql = `SELECT captures.id FROM frontier JOIN captures USING (url, crawl) WHERE crawl = ? AND seed = ? AND ${CODE}`;
    for (const { id } of cache.all<{ id: number }>(sql, crawl, seed)) this.ids.add(id);
  }

  /** What it was seen to ask for during its crawl. */
  private partsLoadedBy({ url, crawl }: Capture): string[] {
    let parts = this.loadedBy.get(crawl);
    if (!parts) {
      parts = new Map();
      const rows = this.archive.cache.each<{ via: string; urls: string }>(
        `SELECT via, json_group_array(url) AS urls FROM (
           SELECT via, url FROM frontier WHERE crawl = ?1 AND role IN ('embed', 'frame') AND state != 'outOfScope'
           UNION SELECT referrer, url FROM captures WHERE crawl = ?1 AND mime IS NOT 'text/html'
             AND url NOT IN (SELECT url FROM pages WHERE crawl = ?1)
         ) WHERE via NOT NULL GROUP BY via`,
        crawl,
      );
      for (const { via, urls } of rows) parts.set(via, JSON.parse(urls) as string[]);
      this.loadedBy.set(crawl, parts);
    }
    return parts.get(url) ?? [];
  }

  /** From the same crawl or, as in replay, from the nearest. */
  private answersFor(url: string, { crawl, time }: Capture): Capture[] {
    const own = this.inCrawl(crawl, url);
    if (own.length > 0 || !URL.canParse(url)) return own;
    const distance = (capture: Capture) => Math.abs(capture.time - time);
    return this.archive.captures
      .near(url, '')
      .sort((one, other) => distance(one) - distance(other))
      .slice(0, 1);
  }

  private inCrawl(crawl: string | null, url: string): Capture[] {
    return this.archive.cache.all('SELECT * FROM captures WHERE url = ? AND crawl IS ?', url, crawl);
  }
}
