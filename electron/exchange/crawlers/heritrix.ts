// Writes seeds and scope as the files of a Heritrix job. Each seed's settings become a sheet overlay.
import { readFileSync } from 'node:fs';
import type { Seed } from '../../../shared/api/seeds.ts';
import { DEFAULT_SETTINGS } from '../../../shared/api/settings.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import { installedFile } from '../../installation.ts';
import type { CrawlConfig } from './crawl-config.ts';
import { decideRule, MAX_HOPS, scopeRules, typeRules } from './heritrix-rules.ts';
import { type Bean, bean, type Value } from './spring.ts';

/** Heritrix waits no longer than this by default, whatever the minimum delay is. */
const MAX_DELAY_MS = 30_000;
const SEED_BEANS = / *<!-- SEEDS -->\r?\n/;

function sheetOf(seed: Seed, id: string): Bean[] {
  const { delayMs, robots, maxFileBytes } = seed.settings;
  const map = new Map<string, Value>([
    ['scope.rules', scopeRules(seed)],
    ['metadata.robotsPolicyName', robots === 'ignore' ? 'ignore' : 'robotsTxtOnly'],
    ['disposition.minDelayMs', delayMs],
    ['disposition.maxDelayMs', Math.max(delayMs, MAX_DELAY_MS)],
  ]);
  if (maxFileBytes !== null) map.set('fetchHttp.maxLengthBytes', maxFileBytes);
  const byType = typeRules(seed.settings);
  if (byType) map.set('fetchHttp.shouldFetchBodyRule', byType).set('warcWriter.shouldProcessRule', byType);
  const rules = decideRule('SourceSeed', { sourceSeeds: [seed.url] });
  return [
    bean('spring.Sheet', { map }, { id }),
    bean('crawler.spring.DecideRuledSheetAssociation', { rules, targetSheetNames: [id] }),
  ];
}

function noteGaps(crawl: CrawlConfig): void {
  crawl.note('Heritrix runs no scripts, so it misses what only a browser would load');
  if (!crawl.operator.url) {
    crawl.note('Heritrix will not start until operatorContactUrl in crawler-beans.cxml names a page about you');
  }
  for (const { url } of crawl.seeds) {
    if (url.includes('#')) crawl.note('A view inside a page has no equivalent, so the page is the seed', url);
  }
  crawl.noteWhere(({ maxPages }) => maxPages !== null, 'A limit of pages has no equivalent');
  crawl.noteWhere(({ depth }) => (depth ?? 0) >= MAX_HOPS, `A depth of ${MAX_HOPS} or more is taken as no limit`);
  crawl.noteWhere(({ maxFileBytes }) => maxFileBytes !== null, 'A larger file is cut short rather than left out');
  crawl.noteWhere(({ robots }) => robots === 'pages', 'robots.txt is obeyed for what pages embed too');
  crawl.noteWhere(({ verifyCertificate }) => verifyCertificate, 'Certificates are not checked');
  crawl.noteWhere(({ retries }) => retries !== DEFAULT_SETTINGS.retries, 'Heritrix keeps its own number of retries');
  crawl.noteWhere(
    ({ oneHopOff, rules }) => oneHopOff && rules.some(({ accept }) => accept),
    'Pages just outside are taken if the seed’s scope links to them, but not if only a page that a rule includes does',
  );
}

/** Yields the file in pieces, since each seed's sheet takes some kilobytes. */
function* beansFile(common: Bean[], seeds: Seed[]): Generator<string> {
  const template = readFileSync(installedFile('resources', 'heritrix', 'crawler-beans.cxml'), 'utf8');
  const [before = '', after = ''] = template.split(SEED_BEANS);
  const written = (beans: Bean[]) => beans.flatMap(({ lines }) => lines.map((line) => `  ${line}\n`)).join('');
  yield before + written(common);
  for (const [at, seed] of seeds.entries()) yield written(sheetOf(seed, `seed${at + 1}`));
  yield after;
}

/** Returns the text of each file, by its name. */
export function heritrixJob(crawl: CrawlConfig): Record<string, Iterable<string>> {
  noteGaps(crawl);
  const pages = crawl.seeds.map(({ url, settings }) => ({ url: withoutFragment(url), settings }));
  const seeds = [...new Map(pages.map((seed) => [seed.url, seed])).values()];
  const metadata = {
    jobName: crawl.name,
    description: 'Seeds and scope from Stillweb',
    operatorContactUrl: crawl.operator.url || 'ENTER-A-PAGE-ABOUT-YOU',
    operatorFrom: crawl.operator.email,
  };
  const limits = {
    maxBytesDownload: crawl.quota('maxBytes', 'A limit of size'),
    maxTimeSeconds: crawl.quota('maxSeconds', 'A limit of time'),
  };
  const beans = [
    bean('modules.CrawlMetadata', metadata, { id: 'metadata', autowire: 'byName' }),
    bean('crawler.framework.CrawlLimitEnforcer', limits, { id: 'crawlLimiter' }),
  ];
  return {
    'crawler-beans.cxml': beansFile(beans, seeds),
    'seeds.txt': seeds.map(({ url }) => `${url}\n`),
    'notes.txt': ['What differs from Stillweb:\n', ...crawl.notes.map((note) => `- ${note}\n`)],
  };
}
