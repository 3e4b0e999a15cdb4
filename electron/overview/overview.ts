// Sums up an archive or a collection: the work that waits, its size and growth, and its care.
import { MAX_LISTED_WORK, type Overview, type Work, type WorkItem } from '../../shared/api/overview.ts';
import type { Site } from '../../shared/api/sites.ts';
import { TROUBLED } from '../../shared/sheet/status.ts';
import type { Archive } from '../archive/archive.ts';
import { listBackups } from '../exchange/backup/backup.ts';
import { readChecks } from '../exchange/fixity/history.ts';
import { latestActivity } from './activity.ts';
import { awaitsReview, depositTime, hasKeptPages, isAccepted, type SiteCapture } from './site-captures.ts';
import { type SiteHistory, siteHistories } from './site-histories.ts';

const MONTHS = 12;

function workOf(items: WorkItem[]): Work {
  return { total: items.length, items: items.sort((one, other) => other.at - one.at).slice(0, MAX_LISTED_WORK) };
}

function capturesWhere(histories: SiteHistory[], test: (capture: SiteCapture) => boolean): Work {
  return workOf(
    histories.flatMap(({ url: site, name, captures }) =>
      captures.filter(test).map(({ id: crawl, startedAt: at }) => ({ site, name, crawl, at })),
    ),
  );
}

function dueOf(sites: Site[], now: number): Work {
  const items = sites.flatMap(({ url: site, name, dueAt: at, status }) =>
    at !== null && at <= now && status !== 'capturing' ? [{ site, name, crawl: null, at }] : [],
  );
  return { total: items.length, items: items.sort((one, other) => one.at - other.at) };
}

function failedOf(sites: Site[]): Work {
  return workOf(
    sites.flatMap(({ url: site, name, status, lastCapture }) =>
      lastCapture && [...TROUBLED, 'stopped'].includes(status)
        ? [{ site, name, crawl: lastCapture.id, at: lastCapture.startedAt }]
        : [],
    ),
  );
}

function bytesOf(captures: SiteCapture[]): number {
  return captures.reduce((sum, { bytes }) => sum + bytes, 0);
}

function growthOf(captures: SiteCapture[], now: Date): Overview['growth'] {
  const startOf = (index: number) => new Date(now.getFullYear(), now.getMonth() - MONTHS + 1 + index).getTime();
  return Array.from({ length: MONTHS }, (_, index) => {
    const [month, next] = [startOf(index), startOf(index + 1)];
    return { month, bytes: bytesOf(captures.filter(({ startedAt }) => startedAt >= month && startedAt < next)) };
  });
}

export function overviewOf(
  archive: Archive,
  all: { sites: Site[]; captures: SiteCapture[] },
  collection: string | null,
): Overview {
  const now = new Date();
  const sites = all.sites.filter(({ collections }) => !collection || collections.includes(collection));
  const histories = siteHistories(all.sites, all.captures, collection);
  const captures = histories.flatMap((history) => history.captures);
  const [fixity] = readChecks(archive.journal);
  const [backup] = listBackups(archive);
  // The whole archive also holds harvests, local files and tests, which belong to no site.
  const allBytes = [...archive.captures.indexedBytes().values()].reduce((sum, bytes) => sum + bytes, 0);
  return {
    due: dueOf(sites, now.getTime()),
    failed: failedOf(sites),
    unreviewed: capturesWhere(histories, awaitsReview),
    undeposited: capturesWhere(histories, (one) => isAccepted(one) && one.pages > 0 && !depositTime(one)),
    sites: sites.length,
    passedOver: sites.filter(({ passedOver }) => passedOver).length,
    captures: captures.filter(hasKeptPages).length,
    bytes: collection ? bytesOf(captures) : allBytes,
    growth: growthOf(captures, now),
    fixity: fixity ? { at: fixity.at, faults: fixity.damaged.length } : null,
    backup: backup ? { at: backup.at, faults: backup.faults.length } : null,
    latest: latestActivity(archive, histories, collection === null),
  };
}
