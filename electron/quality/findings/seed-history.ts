// Finds, for each seed of a crawl, the last kept capture with which it is compared.
import type { CrawlSummary, SeedResult } from '../../../shared/api/crawls.ts';
import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import { isHtmlType } from '../../markup/html.ts';

export interface HomePage {
  capture: number;
  recordId: string;
  url: string;
  title: string;
}

/** Describes one seed's part of one crawl. */
export interface SeedPart {
  summary: CrawlSummary;
  seed: CrawlSeed;
  result: SeedResult;
  /** It has none if its address gave nothing, or a file that is no web page. */
  home: HomePage | undefined;
}

export interface SeedHistory {
  now: SeedPart;
  before: SeedPart | undefined;
}

function homePageOf({ captures, holdings, pages }: Archive, crawl: string, seed: string): HomePage | undefined {
  const capture = captures.byId(holdings.homePageOf({ crawl, seed }) ?? 0);
  if (!capture || !isHtmlType(capture.mime)) return undefined;
  const { id, recordId, url } = capture;
  return { capture: id, recordId, url, title: pages.find(url, crawl)?.title ?? '' };
}

function partOf(archive: Archive, summary: CrawlSummary, seed: CrawlSeed | undefined): SeedPart | undefined {
  const result = seed && summary.seeds[seed.index];
  return result && { summary, seed, result, home: homePageOf(archive, summary.id, seed.url) };
}

/** Only a full crawl that got a page counts as the last one. An import may be older than all, and is not compared. */
export function historiesOf(archive: Archive, record: CrawlRecord, summary: CrawlSummary): SeedHistory[] {
  const isCompared = summary.kind === 'full' || summary.kind === 'test';
  const earlier = isCompared ? CrawlFolder.all(archive).filter(({ id }) => id < summary.id) : [];
  const full = earlier.filter(({ settings }) => settings.kind === 'full');
  const opened = new Map<string, { record: CrawlRecord; summary: CrawlSummary }>();
  const open = (folder: CrawlFolder) => {
    const known = opened.get(folder.id);
    if (known) return known;
    const other = new CrawlRecord(archive, folder);
    const crawl = { record: other, summary: other.summary() };
    opened.set(folder.id, crawl);
    return crawl;
  };
  const lastKept = (url: string) => {
    const kept = new Set(full.length > 0 ? archive.holdings.crawlsOf(url) : []);
    for (const folder of full.filter(({ id }) => kept.has(id))) {
      const crawl = open(folder);
      const part = partOf(archive, crawl.summary, crawl.record.findSeed(url));
      if (part && part.result.counts.pages > 0) return part;
    }
    return undefined;
  };
  return record.seeds.flatMap((seed) => {
    const now = partOf(archive, summary, seed);
    return now ? { now, before: lastKept(seed.url) } : [];
  });
}
