// Lists what each crawl of e-prints sites found, from its frontier, and the documents that it fetched, from its WARCs.
import { setImmediate } from 'node:timers/promises';
import { isTooLarge, type Reason } from '../../shared/reasons.ts';
import { isDocumentType, mayHoldDocument, namesDocument } from '../../shared/scope/documents.ts';
import { withoutSessionIds } from '../../shared/url/session-ids.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import type { Entry, State } from '../crawl/frontier/entry.ts';
import { collect, decoded } from '../warc/content-coding.ts';
import { Frontier } from '../crawl/tables/frontier.ts';
import type { Candidates } from './tables/candidates.ts';
import type { EprintTables } from './tables/tables.ts';
import { type Classify, removeSource } from './works/arrange.ts';

const BATCH = 500;
const OPENING_BYTES = 4096;
/** PDF, PostScript (perhaps after a printer's job header), PostScript with a preview, and DVI. */
const DOCUMENT_OPENING = /%PDF-|^[\s\x04]*%!|^\x1b%-12345X|^\xc5\xd0\xd3\xc6|^\xf7\x02/;
const PENDING: State[] = ['queued', 'active', 'waiting', 'loading'];
/** These were never the crawl's to fetch, or lead to another address. */
const NO_CANDIDATE: State[] = ['outOfScope', 'beyondDepth', 'excluded', 'absent', 'redirected'];

export interface Intake {
  tables: EprintTables;
  classify: Classify;
}

/** A file that claims to be a document counts as one, so that it is listed if it turns out broken. */
async function isDocument(archive: Archive, capture: Capture): Promise<boolean> {
  const { url, mime } = capture;
  if (isDocumentType(mime) || (namesDocument(url) && mime !== 'text/html')) return true;
  if (!mayHoldDocument(mime) && !namesDocument(url)) return false;
  try {
    const opening = await collect(decoded([await archive.content(capture, OPENING_BYTES)], ['gzip']), 1024);
    return DOCUMENT_OPENING.test(opening.toString('latin1'));
  } catch {
    return false;
  }
}

async function takeFiles(archive: Archive, intake: Intake, crawl: string, seeds: Set<string>) {
  const { files, candidates } = intake.tables;
  const { cache, pages, captures, holdings } = archive;
  for (
    let batch = pages.after(crawl, 0, BATCH);
    batch.length > 0;
    batch = pages.after(crawl, batch.at(-1)?.id ?? 0, BATCH)
  ) {
    const documents: { capture: Capture; seed: string }[] = [];
    for (const page of batch) {
      const capture = captures.byId(page.capture) as Capture;
      const seed = [page.seed, ...holdings.holdersOf(capture).map((holder) => holder.seed)].find((one) =>
        seeds.has(one),
      );
      if (seed && (await isDocument(archive, capture))) documents.push({ capture, seed });
    }
    cache.transaction(() => {
      for (const { capture, seed } of documents) {
        candidates.add({ crawl, url: capture.url, link: null, via: capture.referrer }, 'fetched', null);
        if (capture.withdrawn) reconsider(archive, intake, capture.url);
        else files.add(capture, seed);
      }
    });
    await setImmediate();
  }
}

/** Returns the crawl's seeds that were harvested for e-prints, or that look for papers now. */
function sitesOf(archive: Archive, crawl: string, looking: Set<string>): Set<string> {
  const { seeds } = new CrawlFolder(archive, crawl).settings;
  const sites = seeds.filter(({ url, settings }) => settings.kind === 'eprints' || looking.has(url));
  return new Set(sites.map(({ url }) => url));
}

/** Forgets what was found in a document, and has its latest version judged that is neither withdrawn nor erased. */
export function reconsider(archive: Archive, { tables, classify }: Intake, url: string): void {
  removeSource(tables, url, classify);
  for (const crawl of tables.candidates.crawlsThatFetched(url)) {
    const capture = archive.captures.byId(archive.pages.find(url, crawl)?.capture ?? 0);
    if (!capture || capture.withdrawn) continue;
    const sites = sitesOf(archive, crawl, tables.candidates.sites());
    const holder = archive.holdings.holdersOf(capture).find(({ seed, withdrawn }) => !withdrawn && sites.has(seed));
    if (holder) tables.files.add(capture, holder.seed);
  }
}

/** Returns what became of a candidate that gave no document, or undefined if the address is no candidate. */
function missOf({ url, state, reason }: Entry): [state: string, reason: Reason | null] | undefined {
  if (state === 'known') return ['known', reason];
  if (NO_CANDIDATE.includes(state) || !(namesDocument(url) || isTooLarge(reason))) return undefined;
  if (PENDING.includes(state)) return ['queued', null];
  const isPage = state === 'captured' || state === 'partial';
  return ['failed', isPage ? { code: 'pageForDocument' } : reason];
}

async function takeFrontier(frontier: Frontier, candidates: Candidates, isOfSite: (seed: number) => boolean) {
  for (const entries of frontier.batches()) {
    frontier.together(() => {
      for (const entry of entries.filter(({ seed, role }) => role === 'page' && isOfSite(seed))) {
        const { url, via, hops } = entry;
        const candidate = {
          crawl: frontier.crawl,
          url,
          link: via && hops.endsWith('R') ? withoutSessionIds(via) : null,
          via,
        };
        const miss = !candidates.setWay(candidate) && missOf(entry);
        if (miss) candidates.add(candidate, ...miss);
      }
    });
    await setImmediate();
  }
}

/** This changes whenever a crawl has run again or been withdrawn or brought back, or its seeds look for papers or stop. */
function stateOf(archive: Archive, crawl: string, looking: Set<string>): string {
  const counts = Frontier.of(archive, crawl)
    .tallies()
    .map(({ count }) => count);
  const { seeds } = looking.size > 0 ? new CrawlFolder(archive, crawl).settings : { seeds: [] };
  const webSites = seeds.flatMap(({ url, settings }) => (settings.kind === 'site' && looking.has(url) ? url : []));
  return JSON.stringify([archive.captures.bytesOf(crawl), counts, archive.holdings.withdrawnSeedsIn(crawl), webSites]);
}

/** Returns the crawls that have run since they were last gathered, the oldest first. */
export function ungathered(archive: Archive, candidates: Candidates): string[] {
  const looking = candidates.sites();
  const isNew = (crawl: string) => candidates.markOf(crawl) !== stateOf(archive, crawl, looking);
  return CrawlFolder.ids(archive).filter(isNew).reverse();
}

/** A web site that no longer looks for papers takes its documents out of the works. Verdicts on them are kept. */
function dropOthers(archive: Archive, intake: Intake, crawl: string, sites: Set<string>): void {
  const { candidates } = intake.tables;
  const isOfSite = (url: string) => {
    const capture = archive.captures.byId(archive.pages.find(url, crawl)?.capture ?? 0);
    return !capture || archive.holdings.holdersOf(capture).some(({ seed }) => sites.has(seed));
  };
  archive.cache.transaction(() => {
    for (const url of candidates.fetchedIn(crawl)) if (!isOfSite(url)) reconsider(archive, intake, url);
    if (sites.size === 0) candidates.forget(crawl);
  });
}

export async function gather(archive: Archive, intake: Intake, crawl: string): Promise<void> {
  const { tables } = intake;
  const looking = tables.candidates.sites();
  const state = stateOf(archive, crawl, looking);
  const { kind, seeds } = new CrawlFolder(archive, crawl).settings;
  const sites = sitesOf(archive, crawl, looking);
  dropOthers(archive, intake, crawl, sites);
  // A test may be discarded, so nothing is built on it.
  if (kind !== 'test' && sites.size > 0) {
    tables.candidates.begin(crawl);
    tables.files.retryPostScript();
    await takeFiles(archive, intake, crawl, sites);
    await takeFrontier(Frontier.of(archive, crawl), tables.candidates, (seed) => sites.has(seeds[seed]?.url ?? ''));
  }
  tables.candidates.setMark(crawl, state);
}
