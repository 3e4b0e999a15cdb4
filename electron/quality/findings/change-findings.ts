// Reports a seed whose site is not the one of its last kept capture, although the crawl itself went well.
import { isDeepStrictEqual } from 'node:util';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { isoDay } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import type { AssessedCrawl } from './assessed-crawl.ts';
import { type FullFinding, listing, newFinding } from './finding.ts';
import { isReplaced } from './home-page.ts';
import { signsOf } from './page-signs.ts';
import type { HomePage, SeedPart } from './seed-history.ts';

/** The larger of two sizes has to be `times` the smaller, and exceed it `by` this much. */
const JUMPS = {
  collapse: { pages: { times: 2, by: 3 }, bytes: { times: 5, by: 100_000 } },
  surge: { pages: { times: 3, by: 15 }, bytes: { times: 10, by: 5_000_000 } },
};

/** If one of these settings differs, so may the number of pages. */
const CHOOSE_PAGES = [
  'kind',
  'scope',
  'oneHopOff',
  'maxPathSegments',
  'rules',
  'robots',
  'signIn',
  'searchTerms',
  'maxFileBytes',
] satisfies (keyof SeedSettings)[];

const dayOf = ({ summary }: SeedPart) => isoDay(summary.startedAt);

function listingOf({ url }: HomePage, detail: string) {
  return listing([{ url, detail, page: url }]);
}

function homeFindings(archive: Archive, now: SeedPart, before: SeedPart | undefined): FullFinding[] {
  const { home } = now;
  const signs = home && signsOf(archive, home)?.home;
  if (!signs) return [];
  const about = { seed: now.seed.url, severity: 'fault' } as const;
  if (signs.parking) {
    const title = 'The domain is parked: its home page only holds the place of a site';
    const remedy = 'Reject this capture, so that replay keeps showing the site. Then correct the seed, or retire it.';
    const said = listingOf(home, `It says: ${signs.parking}`);
    return [newFinding('parked', { ...about, kind: 'seed', title, remedy, ...said })];
  }
  const earlier = before?.home && signsOf(archive, before.home)?.home;
  if (!before?.home || !earlier || earlier.parking) return [];
  if (!isReplaced({ ...earlier, title: before.home.title }, { ...signs, title: home.title })) return [];
  return [
    newFinding('home', {
      ...about,
      kind: 'changed',
      title: `The home page has been replaced since the capture of ${dayOf(before)}`,
      remedy: 'Look at it. If it is a new design, mark this as known. If it is no longer the site, reject the capture.',
      ...listingOf(home, home.title ? `Its title is now: ${home.title}` : 'It has no title'),
    }),
  ];
}

/** Tells whether the crawl took all that it found within its depth. Only then does a small size say anything. */
function ranOut({ result: { status, counts } }: SeedPart): boolean {
  return status !== 'stopped' && status !== 'capturing' && counts.overLimit + counts.known === 0;
}

function hasSameChoice(now: SeedPart, before: SeedPart): boolean {
  const choiceOf = ({ seed }: SeedPart) => [seed.learned.takesAll, ...CHOOSE_PAGES.map((name) => seed.settings[name])];
  return isDeepStrictEqual(choiceOf(now), choiceOf(before));
}

function sizeFindings({ holdings }: Archive, now: SeedPart, before: SeedPart): FullFinding[] {
  const { url: seed, settings } = now.seed;
  // A seed that gave nothing, or has moved, has a finding of its own.
  if (now.summary.kind !== 'full' || now.result.error || now.result.movedTo || !hasSameChoice(now, before)) return [];
  const depths = [settings.depth, before.seed.settings.depth].filter((depth) => depth !== null);
  const depth = settings.depth === before.seed.settings.depth ? null : Math.min(...depths);
  const sizeOf = ({ summary }: SeedPart) => holdings.sizeOf({ crawl: summary.id, seed }, depth);
  const [size, earlier] = [sizeOf(now), sizeOf(before)];
  const takesSameFiles = settings.embedsFromAnywhere === before.seed.settings.embedsFromAnywhere;

  for (const measure of takesSameFiles ? (['pages', 'bytes'] as const) : (['pages'] as const)) {
    const jump = size[measure] < earlier[measure] ? 'collapse' : 'surge';
    const [less, more] = [Math.min(size[measure], earlier[measure]), Math.max(size[measure], earlier[measure])];
    const { times, by } = JUMPS[jump][measure];
    if (more < less * times || more - less < by || !ranOut(jump === 'collapse' ? now : before)) continue;
    const amount = (count: number) => (measure === 'pages' ? formatCount(count, 'page') : formatBytes(count));
    const within = depth === null ? '' : `, down to level ${depth}`;
    const change = `from ${amount(earlier[measure])} to ${amount(size[measure])}${within}`;
    const advice =
      jump === 'collapse'
        ? 'Compare tells what has vanished. If the site is gone or shut the capture out, reject the capture.'
        : 'Compare tells what is new. If it is spam or a crawler trap, reject the capture or add a rule.';
    return [
      newFinding(jump, {
        seed,
        kind: 'changed',
        severity: 'fault',
        title: `The site has ${jump === 'collapse' ? 'shrunk' : 'grown'} ${change}, since the capture of ${dayOf(before)}`,
        remedy: `${advice} If the change is real, mark this as known.`,
      }),
    ];
  }
  return [];
}

export function changeFindings({ archive, histories }: AssessedCrawl): FullFinding[] {
  return histories.flatMap(({ now, before }) => [
    ...homeFindings(archive, now, before),
    ...(before ? sizeFindings(archive, now, before) : []),
  ]);
}
