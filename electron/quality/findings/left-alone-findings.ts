// Reports what a crawl chose not to fetch or was turned away from, each with a way to get it after all.
import { formatCount } from '../../../shared/quantities.ts';
import type { Reason } from '../../../shared/reasons.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { AssessedCrawl } from './assessed-crawl.ts';
import { counted, type FullFinding, itemOf, listing, newFinding } from './finding.ts';

function sampledFindings({ record: { frontier }, isExtendable }: AssessedCrawl, seed: CrawlSeed): FullFinding[] {
  return frontier.countByReason(seed.index, 'sampled').flatMap(({ reason, count }) => {
    if (reason.code !== 'sampled') return [];
    return newFinding(reason.family, {
      seed: seed.url,
      kind: 'sampled',
      severity: 'note',
      title: `${formatCount(count, 'address', 'addresses')} like ${reason.family} left out as more of the same`,
      remedy: 'Many in a row brought nothing new, so only a sample was taken. In replay the others are dead ends.',
      actions: isExtendable ? ['takeAll'] : [],
      reason,
      count,
      items: (offset, limit) => frontier.ofSeed(seed.index, ['sampled'], { reason, limit, offset }).map(itemOf),
    });
  });
}

function harmFinding(assessed: AssessedCrawl, seed: CrawlSeed, code: 'harmful' | 'editForm'): FullFinding[] {
  const reason: Reason = { code };
  const links = assessed.record.frontier
    .ofSeed(seed.index, ['harmful'], { reason })
    .filter(({ role }) => role === 'page');
  if (links.length === 0) return [];
  // All at once, they would lock every page of a wiki, or act in the user's name.
  const mayTakeAll = assessed.isExtendable && code === 'harmful' && !seed.settings.signIn;
  const oneByOne = 'To fetch one, choose it among the capture’s addresses that were left alone for safety.';
  const why = code === 'editForm' ? 'to edit forms' : 'that may buy, delete, send or log out';
  return [
    newFinding(code, {
      seed: seed.url,
      kind: 'leftAlone',
      severity: 'note',
      title: `${counted(links.length, 'link', `${why} was`, `${why} were`)} left alone`,
      remedy: mayTakeAll
        ? `If all of them only lead to pages, fetch them anyway. ${oneByOne}`
        : `Following them could change the site.${assessed.isExtendable ? ` ${oneByOne}` : ''}`,
      actions: mayTakeAll ? ['fetchAnyway'] : [],
      reason,
      ...listing(links.map(itemOf)),
    }),
  ];
}

/** Reports a seed whose own address gave something other than the site. */
function detourFindings({ url, learned: { movedTo, onlyLogIn } }: CrawlSeed): FullFinding[] {
  const about = { seed: url, kind: 'seed', severity: 'fault' } as const;
  if (movedTo) {
    const remedy = 'Only that page was captured. The capture’s card under Pages offers to capture the new address.';
    return [newFinding('moved', { ...about, title: `The site has moved to ${movedTo}`, remedy })];
  }
  const remedy = 'Choose Sign in and resume on the capture’s card under Pages.';
  return onlyLogIn ? [newFinding('logIn', { ...about, title: 'The site shows nothing without a log-in', remedy })] : [];
}

export function leftAloneFindings(assessed: AssessedCrawl): FullFinding[] {
  return assessed.record.seeds.flatMap((seed) => {
    const { sampled = 0, harmful = 0 } = assessed.summary.seeds[seed.index]?.counts ?? {};
    return [
      ...detourFindings(seed),
      ...(sampled > 0 ? sampledFindings(assessed, seed) : []),
      ...(harmful > 0 ? [...harmFinding(assessed, seed, 'harmful'), ...harmFinding(assessed, seed, 'editForm')] : []),
    ];
  });
}
