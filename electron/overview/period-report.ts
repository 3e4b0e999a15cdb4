// Totals the captures that began in a period, by collection and by site.
import type { FigureRow, Figures, Period } from '../../shared/api/overview.ts';
import { Problem } from '../../shared/problem.ts';
import { TROUBLED } from '../../shared/sheet/status.ts';
import { awaitsReview, depositTime, hasKeptPages, isAccepted, type SiteCapture } from './site-captures.ts';
import type { SiteHistory } from './site-histories.ts';

const NO_COLLECTION = 'In no collection';

/** This is a site's history, cut down to the period. */
export interface ReportedSite extends SiteHistory {
  isNew: boolean;
}

export interface PeriodReport {
  period: Period;
  collections: FigureRow[];
  total: Figures;
  sites: ReportedSite[];
}

export function figuresOf(sites: ReportedSite[]): Figures {
  const captures = sites.flatMap((site) => site.captures);
  const count = (test: (capture: SiteCapture) => boolean) => captures.filter(test).length;
  return {
    sites: sites.filter((site) => site.captures.some(hasKeptPages)).length,
    newSites: sites.filter(({ isNew }) => isNew).length,
    captures: captures.length,
    pages: captures.filter(hasKeptPages).reduce((sum, { pages }) => sum + pages, 0),
    bytes: captures.reduce((sum, { bytes }) => sum + bytes, 0),
    troubled: count(({ kind, status }) => kind !== 'import' && status !== 'complete' && TROUBLED.includes(status)),
    accepted: count(isAccepted),
    withdrawn: count(({ isWithdrawn }) => isWithdrawn),
    unreviewed: count(awaitsReview),
    deposited: count((capture) => depositTime(capture) !== undefined),
  };
}

export function reportOn(histories: SiteHistory[], period: Period): PeriodReport {
  if (period.from > period.to) throw new Problem('The period ends before it begins. Swap its two days.');
  const [start, end] = [Date.parse(`${period.from}T00:00`), Date.parse(`${period.to}T23:59:59.999`)];
  const isWithin = ({ startedAt }: SiteCapture) => startedAt >= start && startedAt <= end;
  const byCollection = new Map<string, ReportedSite[]>();
  const sites = histories.map((history) => {
    const first = history.captures.findLast(hasKeptPages);
    return { ...history, captures: history.captures.filter(isWithin), isNew: first !== undefined && isWithin(first) };
  });
  for (const site of sites) {
    for (const name of period.collection ? [period.collection] : site.collections) {
      const members = byCollection.get(name) ?? [];
      members.push(site);
      byCollection.set(name, members);
    }
  }
  const collections = Array.from(byCollection, ([name, members]) => ({ name, figures: figuresOf(members) }));
  collections.sort((one, other) => one.name.localeCompare(other.name));
  const captured = sites.filter(({ captures }) => captures.length > 0);
  const loose = captured.filter((site) => site.collections.length === 0);
  if (collections.length > 0 && loose.length > 0) collections.push({ name: NO_COLLECTION, figures: figuresOf(loose) });
  return { period, collections, total: figuresOf(captured), sites: captured };
}

/** A saved report is passed on, so it counts the sites that may not leave the archive without naming them. */
export function withoutNames(report: PeriodReport, mayName: (site: ReportedSite) => boolean): PeriodReport {
  const sites = report.sites.map((site) => (mayName(site) ? site : { ...site, url: '', name: 'A restricted site' }));
  return { ...report, sites };
}
