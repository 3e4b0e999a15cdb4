// Lists what each harvest found, from its frontier, and the documents that it fetched, from its WARCs.
import { setImmediate } from 'node:timers/promises';
import { isDocumentType, mayHoldDocument, namesDocument } from '../../shared/scope/documents.ts';
import { withoutSessionIds } from '../../shared/url/session-ids.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture-index.ts';
import type { Database } from '../archive/database.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import { type Entry, Frontier, type State } from '../crawl/frontier/frontier.ts';
import { collect, decoded } from '../warc/content-coding.ts';
import { markOf, setMark } from './tables.ts';

const BATCH = 500;
const OPENING_BYTES = 4096;
/** PDF, PostScript (perhaps after a printer's job header), PostScript with a preview, and DVI. */
const DOCUMENT_OPENING = /%PDF-|^[\s\x04]*%!|^\x1b%-12345X|^\xc5\xd0\xd3\xc6|^\xf7\x02/;
const PENDING: State[] = ['queued', 'active', 'waiting', 'loading'];
/** These were never the harvest's to fetch, or lead to another address. */
const NO_CANDIDATE: State[] = ['outOfScope', 'beyondDepth', 'excluded', 'absent', 'redirected'];

/** In order of their IDs, a batch at a time, so that the window gets its turn. */
async function* batchesOf<Row extends { id: number }>(cache: Database, sql: string, crawl: string) {
  for (let after = 0; ; await setImmediate()) {
    const rows = cache.all<Row>(`${sql} LIMIT ${BATCH}`, crawl, after);
    if (rows.length === 0) return;
    yield rows;
    after = rows.at(-1)?.id ?? 0;
  }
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

async function takeFiles(archive: Archive, crawl: string, seeds: Set<string>): Promise<void> {
  const { cache } = archive;
  const sql = `SELECT captures.*, pages.id, seed, capture FROM pages NOT INDEXED JOIN captures ON captures.id = capture
    WHERE pages.crawl = ? AND pages.id > ? ORDER BY pages.id`;
  for await (const pages of batchesOf<Capture & { seed: string; capture: number }>(cache, sql, crawl)) {
    const documents: typeof pages = [];
    for (const page of pages) if (seeds.has(page.seed) && (await isDocument(archive, page))) documents.push(page);
    cache.transaction(() => {
      for (const { url, seed, capture, digest, referrer } of documents) {
        cache.run(
          `INSERT INTO eprintFiles (url, key, seed, capture, digest, step) VALUES (?, ?, ?, ?, ?, 'judge')
           ON CONFLICT DO UPDATE SET capture = excluded.capture, digest = excluded.digest, step = 'judge'
           WHERE excluded.capture > capture AND (excluded.digest != digest OR verdict = 'failed')`,
          url,
          withoutSessionIds(url),
          seed,
          capture,
          digest ?? url,
        );
        cache.run(
          `INSERT OR IGNORE INTO eprintCandidates VALUES (?, ?, NULL, ?, 'fetched', NULL)`,
          crawl,
          url,
          referrer,
        );
      }
    });
  }
}

type Met = Entry & { reason: string | null };

/** What became of a candidate that gave no document. Nothing for an address that is no candidate. */
function missOf({ url, state, reason }: Met): [state: string, reason: string | null] | undefined {
  if (state === 'known') return ['known', reason];
  const isTooLarge = state === 'leftOut' && reason?.startsWith('Larger');
  if (NO_CANDIDATE.includes(state) || !(namesDocument(url) || isTooLarge)) return undefined;
  if (PENDING.includes(state)) return ['queued', null];
  const isPage = state === 'captured' || state === 'partial';
  return ['failed', isPage ? 'The site answers with a web page, not with the document.' : reason];
}

async function takeFrontier(cache: Database, crawl: string, isOfHarvest: (seed: number) => boolean): Promise<void> {
  const sql = `SELECT * FROM frontier NOT INDEXED WHERE crawl = ? AND role = 'page' AND id > ? ORDER BY id`;
  for await (const entries of batchesOf<Met>(cache, sql, crawl)) {
    cache.transaction(() => {
      for (const entry of entries.filter(({ seed }) => isOfHarvest(seed))) {
        const { url, via, hops } = entry;
        const link = via && hops.endsWith('R') ? withoutSessionIds(via) : null;
        const noted = 'UPDATE eprintCandidates SET link = coalesce(?, link), via = ? WHERE crawl = ? AND url = ?';
        const miss = cache.run(noted, link, via, crawl, url) === 0 && missOf(entry);
        if (miss) cache.run('INSERT INTO eprintCandidates VALUES (?, ?, ?, ?, ?, ?)', crawl, url, link, via, ...miss);
      }
    });
  }
}

/** Changes whenever a crawl has run again. */
function stateOf({ cache, captures }: Archive, crawl: string): string {
  return JSON.stringify([captures.bytesOf(crawl), new Frontier(cache, crawl).tallies().map(({ count }) => count)]);
}

/** The crawls that have run since they were last gathered, oldest first. */
export function ungathered(archive: Archive): string[] {
  const isNew = (crawl: string) => markOf(archive.cache, crawl) !== stateOf(archive, crawl);
  return CrawlFolder.ids(archive).filter(isNew).reverse();
}

/** Has the files that waited for Ghostscript judged again. */
export function retryPostScript(cache: Database): void {
  cache.run(`UPDATE eprintFiles SET step = 'judge' WHERE lacksGhostscript`);
}

export async function gather(archive: Archive, crawl: string): Promise<void> {
  const state = stateOf(archive, crawl);
  const { kind, seeds } = new CrawlFolder(archive, crawl).settings;
  const sites = new Set(seeds.filter(({ settings }) => settings.kind === 'eprints').map(({ url }) => url));
  // A test may be discarded, so nothing is built on it.
  if (kind !== 'test' && sites.size > 0) {
    archive.cache.run('INSERT OR IGNORE INTO eprintHarvests VALUES (?)', crawl);
    retryPostScript(archive.cache);
    archive.cache.run('DELETE FROM eprintCandidates WHERE crawl = ?', crawl);
    await takeFiles(archive, crawl, sites);
    await takeFrontier(archive.cache, crawl, (seed) => sites.has(seeds[seed]?.url ?? ''));
  }
  setMark(archive.cache, crawl, state);
}

/** A file that could not be read was never judged, and the site may have mended it. */
export function isKnown(cache: Database, url: string): boolean {
  const sql = `SELECT 1 FROM eprintFiles WHERE verdict IS NOT 'failed'
    AND (key = ?1 OR url IN (SELECT url FROM eprintCandidates WHERE link = ?1))`;
  return cache.get(sql, withoutSessionIds(url)) !== undefined;
}
