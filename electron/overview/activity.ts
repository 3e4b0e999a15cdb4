// Words the latest things that happened to an archive or a collection.
import type { Activity } from '../../shared/api/overview.ts';
import { VERDICT_WORDS } from '../../shared/api/sign-off.ts';
import { formatCount } from '../../shared/quantities.ts';
import type { Archive } from '../archive/archive.ts';
import { listErasures } from '../archive/erasures.ts';
import { readTakedowns } from '../catalog/access/takedowns.ts';
import { listBackups } from '../exchange/backup/backup.ts';
import { readChecks } from '../exchange/fixity/history.ts';
import type { SiteCapture } from './site-captures.ts';
import type { SiteHistory } from './site-histories.ts';

const SHOWN = 10;

/** An event of one site. Those of one `batch`, such as a crawl of many seeds, are told as one. */
interface SiteEvent extends Activity {
  batch: string;
  describeBatch: (sites: string) => string;
}

function describePages({ pages }: SiteCapture, earlier: SiteCapture | undefined): string {
  const more = pages - (earlier?.pages ?? pages);
  const change =
    more === 0 ? '' : `, ${Math.abs(more).toLocaleString('en')} ${more > 0 ? 'more' : 'fewer'} than before`;
  return formatCount(pages, 'page') + change;
}

function* eventsOf({ url: site, name, captures }: SiteHistory): Generator<SiteEvent> {
  for (const [index, capture] of captures.entries()) {
    const { id: crawl, kind, status, pages, startedAt, signOff, deposit } = capture;
    if (index < SHOWN && status !== 'capturing') {
      const earlier = captures.find((other, at) => at > index && !other.isWithdrawn && other.pages > 0);
      const verb = kind === 'import' ? 'Imported' : 'Captured';
      const text = pages > 0 ? `${verb} ${name}: ${describePages(capture, earlier)}` : `Got no page of ${name}`;
      const describeBatch = (sites: string) => (kind === 'import' ? `Imported ${sites}` : `Ran a capture of ${sites}`);
      yield { at: startedAt, site, crawl, text, batch: crawl, describeBatch };
    }
    if (signOff) {
      const words = (what: string) => `${signOff.name} signed off ${what}: ${VERDICT_WORDS[signOff.verdict]}`;
      const batch = `${crawl} ${signOff.verdict} ${signOff.name}`;
      yield { at: Date.parse(signOff.at), site, crawl, text: words(name), batch, describeBatch: words };
    }
    if (deposit) {
      const describeBatch = (what: string) => `Deposited ${what}`;
      yield { at: Date.parse(deposit.at), site, text: describeBatch(name), batch: deposit.at, describeBatch };
    }
  }
}

function siteActivity(histories: SiteHistory[]): Activity[] {
  const batches = new Map<string, { latest: SiteEvent; sites: Set<string | undefined> }>();
  for (const event of histories.flatMap((history) => [...eventsOf(history)])) {
    const batch = batches.get(event.batch) ?? { latest: event, sites: new Set() };
    batch.sites.add(event.site);
    if (event.at > batch.latest.at) batch.latest = event;
    batches.set(event.batch, batch);
  }
  return Array.from(batches.values(), ({ latest: { at, text, site, crawl, describeBatch }, sites }) =>
    sites.size === 1 ? { at, text, site, crawl } : { at, crawl, text: describeBatch(formatCount(sites.size, 'site')) },
  );
}

function archiveActivity(archive: Archive): Activity[] {
  const outcome = (faults: string[]) => (faults.length > 0 ? `, with ${formatCount(faults.length, 'fault')}` : '');
  return [
    ...readChecks(archive.journal).map(({ at, author, damaged }) => {
      return { at, text: `${author} checked fixity${outcome(damaged)}` };
    }),
    ...listBackups(archive).map(({ at, author, faults }) => ({
      at,
      text: `${author} made a backup${outcome(faults)}`,
    })),
    ...readTakedowns(archive.journal).map(({ at, author }) => ({ at, text: `${author} noted a takedown` })),
    ...listErasures(archive.journal).map(({ at, author, versions }) => {
      return { at, text: `${author} erased ${formatCount(versions, 'version')}` };
    }),
  ];
}

export function latestActivity(archive: Archive, histories: SiteHistory[], isWholeArchive: boolean): Activity[] {
  const all = [...siteActivity(histories), ...(isWholeArchive ? archiveActivity(archive) : [])];
  return all.sort((one, other) => other.at - one.at).slice(0, SHOWN);
}
