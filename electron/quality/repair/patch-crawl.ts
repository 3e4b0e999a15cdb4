// Sets up the crawl that fetches a capture's gaps. It is a crawl like any other, under all the same guards.
import type { Seed } from '../../../shared/api/seeds.ts';
import { effectiveSettings } from '../../../shared/api/settings.ts';
import { grouped } from '../../../shared/grouped.ts';
import { harmOf } from '../../../shared/scope/harm.ts';
import { isSameRule } from '../../../shared/scope/rules.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { Discovery } from '../../crawl/frontier/entry.ts';
import type { Frontier } from '../../crawl/tables/frontier.ts';
import type { SeedStore } from '../../seeds/seed-store.ts';
import type { Gap } from '../findings/gaps.ts';
import type { AssessedCrawl } from '../findings/assessed-crawl.ts';

/** Applies the politeness settings and rules that the seed's row has gained since the crawl. */
export function copyPoliteness({ url, settings }: CrawlSeed, rows: SeedStore): void {
  if (!rows.resolve(url)) return;
  const { robots, delayMs, parallelPages, retries, verifyCertificate, signIn, rules } = rows.get(url).settings;
  const added = rules.filter((rule) => !settings.rules.some((own) => isSameRule(own, rule)));
  Object.assign(settings, { robots, delayMs, parallelPages, retries, verifyCertificate });
  settings.signIn ||= signIn;
  settings.rules = [...settings.rules, ...added];
}

/** Relaxes the seed's rules for this run alone, and only as far as these gaps need. */
function relaxSettings(gaps: Gap[], { settings }: CrawlSeed): void {
  for (const { reason } of gaps) {
    if (reason.code === 'rule' || reason.code === 'typeRule')
      settings.rules = settings.rules.filter((rule) => !isSameRule(rule, reason.rule));
    if (reason.code === 'fileTooLarge') settings.maxFileBytes = null;
    if (reason.code === 'pathTooLong') settings.maxPathSegments = null;
  }
  if (gaps.some(({ state }) => state === 'outOfScope')) settings.embedsFromAnywhere = true;
}

function queue(
  frontier: Frontier,
  { index: seed, settings }: CrawlSeed,
  { url, role, depth, via, isPost, pages }: Gap,
): void {
  const placed = (found: Omit<Discovery, 'seed' | 'hops'>): Discovery => {
    const before = found.via && frontier.find({ seed, role: 'page', url: found.via })?.hops;
    const hops = `${before ?? ''}${found.role === 'page' ? 'L' : 'E'}`;
    return frontier.find({ ...found, seed }) ?? { ...found, seed, hops };
  };
  if (!isPost && !harmOf(url, '', role !== 'page' || settings.signIn))
    frontier.requeue(placed({ url, role, depth, via }), true);
  for (const page of isPost ? pages : [])
    frontier.requeue(placed({ url: page.url, role: 'page', depth: page.depth, via: null }), false);
}

/** Creates a separate crawl for the patch, which follows no link. */
export function separatePatch(
  { archive, id, record: mended, summary }: AssessedCrawl,
  wanted: Set<string>,
  rows: SeedStore,
) {
  const isImport = summary.kind === 'import';
  const own = mended.seeds.filter(({ url }) => wanted.has(url));
  const seeds = own.map(({ url, settings }): Seed => {
    const narrow = { scope: 'page', depth: 0, oneHopOff: false, embedsFromAnywhere: true, maxPages: null } as const;
    return { url, settings: { ...(isImport ? effectiveSettings(rows.defaults) : settings), ...narrow } };
  });
  const folder = CrawlFolder.create(archive, seeds, 'patch');
  folder.settings.patchOf = id;
  folder.saveSettings();
  const record = new CrawlRecord(archive, folder);
  for (const { url, index, learned } of record.seeds) {
    // An imported file can name any seed. Only one that the user has listed may reach a private network.
    learned.intranet = isImport && !rows.find(url) ? false : own[index]?.learned.intranet;
  }
  return record;
}

/** A finished full crawl is run again, and so gains a WARC. Any other gets a separate patch crawl. */
export function patchCrawl(assessed: AssessedCrawl, gaps: Gap[], rows: SeedStore): CrawlRecord {
  const bySeed = grouped(gaps, ({ seed }) => seed);
  const own = assessed.isExtendable && assessed.summary.state === 'finished' ? assessed.record : undefined;
  const record = own ?? separatePatch(assessed, new Set(bySeed.keys()), rows);
  record.frontier.together(() => {
    for (const seed of record.seeds) {
      const wanted = bySeed.get(seed.url) ?? [];
      copyPoliteness(seed, rows);
      relaxSettings(wanted, seed);
      for (const gap of wanted) queue(record.frontier, seed, gap);
    }
  });
  return record;
}
