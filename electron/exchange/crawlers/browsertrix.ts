// Writes seeds and scope as the YAML file that Browsertrix Crawler takes with --config.
import { dump } from 'js-yaml';
import type { Seed } from '../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { describeRule } from '../../../shared/scope/rules.ts';
import type { CrawlConfig } from './crawl-config.ts';
import { anyOf, type ScopePatterns, scopePatterns } from './scope-patterns.ts';

type ScopedSeed = Seed & ScopePatterns;

const anchored = (pattern: string) => `^${pattern}`;

function seedEntry({ url, settings, include, exclude }: ScopedSeed) {
  return {
    url,
    // Browsertrix's own scope types tell www.example.org from example.org, and /news/ from /news.
    scopeType: 'custom',
    include: include.map(anchored),
    exclude: exclude.map(anchored),
    depth: settings.depth ?? -1,
    extraHops: Number(settings.oneHopOff),
    allowHash: url.includes('#'),
    sitemap: settings.scope !== 'page' && settings.depth !== 0,
  };
}

/** `exclude` applies to pages alone. What a page loads is excluded by block rules, which apply to the whole crawl. */
function blockRules(seeds: ScopedSeed[]) {
  const owners = new Map<string, number>();
  for (const { exclude } of seeds) {
    for (const pattern of new Set(exclude)) owners.set(pattern, (owners.get(pattern) ?? 0) + 1);
  }
  const isCommon = (pattern: string) => owners.get(pattern) === seeds.length;
  const own = seeds.flatMap(({ settings, include, exclude }) => {
    const inFrameUrl = anchored(anyOf(include));
    const blocked = exclude
      .filter((pattern) => !isCommon(pattern))
      .map((pattern) => ({ url: anchored(pattern), inFrameUrl }));
    return settings.embedsFromAnywhere ? blocked : [...blocked, { type: 'allowOnly', url: inFrameUrl, inFrameUrl }];
  });
  return [...[...owners.keys()].filter(isCommon).map((pattern) => ({ url: anchored(pattern) })), ...own];
}

function noteGaps(crawl: CrawlConfig): void {
  for (const { url, settings } of crawl.seeds) {
    for (const rule of settings.rules.filter(({ type }) => type === 'mime')) {
      crawl.note(`The rule “${describeRule(rule)}” has no equivalent`, url);
    }
  }
  crawl.noteWhere(({ maxFileBytes }) => maxFileBytes !== null, 'The largest file has no equivalent');
  crawl.noteWhere(
    ({ oneHopOff, depth }) => oneHopOff && depth !== null,
    'Linked pages just outside are also taken one link past the depth',
  );
  crawl.noteWhere(
    ({ rules }) => rules.some(({ type, value }) => type === 'regex' || value.includes('?')),
    'Browsertrix sorts the parameters of an address before it tries a rule, so check rules that depend on their order',
  );
  crawl.noteWhere(({ robots }) => robots === 'obey', 'robots.txt is obeyed for pages, but not for what they embed');
}

/** Returns the settings that load a site least, since Browsertrix has one value for the whole crawl. */
function gentlest(crawl: CrawlConfig, words: string, cost: (settings: SeedSettings) => number): SeedSettings {
  const chosen = crawl.seeds.reduce((best, seed) => (cost(seed.settings) < cost(best.settings) ? seed : best));
  crawl.noteWhere(
    (settings) => cost(settings) !== cost(chosen.settings),
    `${words} cannot be set for each seed, so the gentlest setting holds for all`,
  );
  return chosen.settings;
}

export function browsertrixConfig(crawl: CrawlConfig): string {
  const seeds = crawl.seeds.map((seed) => ({ ...seed, ...scopePatterns(seed) }));
  const { url, email } = crawl.operator;
  noteGaps(crawl);
  const config = {
    title: crawl.name,
    generateWACZ: true,
    text: ['to-pages'],
    userAgentSuffix: [url && `+${url}`, email].filter(Boolean).join(' ') || undefined,
    useRobots: gentlest(crawl, 'Obeying robots.txt', ({ robots }) => Number(robots === 'ignore')).robots !== 'ignore',
    pageExtraDelay: gentlest(crawl, 'The pause between pages', ({ delayMs }) => -delayMs).delayMs / 1000,
    workers: gentlest(crawl, 'Pages at once', ({ parallelPages }) => parallelPages).parallelPages,
    maxPageRetries: gentlest(crawl, 'The number of retries', ({ retries }) => retries).retries,
    pageLimit: crawl.quota('maxPages', 'A limit of pages'),
    sizeLimit: crawl.quota('maxBytes', 'A limit of size'),
    timeLimit: crawl.quota('maxSeconds', 'A limit of time'),
    seeds: seeds.map(seedEntry),
    blockRules: blockRules(seeds),
  };
  const notes = crawl.notes.map((note) => `# - ${note}\n`).join('');
  const yaml = dump(config, { skipInvalid: true, noRefs: true, lineWidth: -1 });
  return `# For Browsertrix Crawler: crawl --config THIS_FILE\n# What differs from Stillweb:\n${notes}\n${yaml}`;
}
