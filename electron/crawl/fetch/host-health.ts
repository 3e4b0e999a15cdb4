// A run of refusals may be a closed corner of the site, or the site shutting the crawler out.
// Fetching a page that the site has given before tells which.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reason } from '../../../shared/reasons.ts';
import { ignoreFetchFailure } from '../../capture/network/failure.ts';
import { mimeOf, redirectTarget, statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { extractContent } from '../extract/content.ts';
import { type Fingerprint, fingerprintOf, redirectFingerprint } from '../extract/fingerprint.ts';
import type { Entry } from '../frontier/entry.ts';
import type { Host } from './host.ts';
import { Skipped } from '../frontier/skipped.ts';

const RUN_LENGTH = 5;
/** A run of refusals this long is given up even though earlier pages still load, as they may from a cache. */
const LONG_RUN = 15;
/** The waits between probes are these multiples of the retry wait. */
const PROBE_WAITS = [0, 4, 8, 16];
const RECENT = 50;

/** Returns the folder that holds all the entries, or their script if they differ only in the query. */
function commonFolder(entries: Entry[]): string {
  const [script, ...others] = new Set(entries.map(({ url }) => url.replace(/\?.*/, '?')));
  if (script?.endsWith('?') && others.length === 0) return script;
  return entries
    .map(({ url }) => new URL('.', url).href)
    .reduce((folder, other) => {
      let common = folder;
      while (!other.startsWith(common) && new URL(common).pathname !== '/') common = new URL('..', common).href;
      return common;
    });
}

export function isRefusal(status: number): boolean {
  return [401, 403, 429, 503].includes(status);
}

interface HostState {
  fingerprint: Fingerprint | undefined;
  run: Map<number, Entry>;
  isInspected?: boolean;
  /** Holds the latest responses. A block may begin among good ones that were under way. */
  recent: { entry: Entry; fingerprint: Fingerprint }[];
  /** Holds the latest page for each of the last two page fingerprints, so one always differs from the run. */
  pages: { entry: Entry; fingerprint: Fingerprint }[];
  /** These fingerprints proved to be the site's own, such as the empty shell of an app. */
  cleared: Set<Fingerprint>;
}

/** Returns the run's entries, and those that got the same response shortly before it. They are then forgotten. */
function refusedAlike({ run, recent }: HostState, fingerprint: Fingerprint): Entry[] {
  const entries = new Map(run);
  for (const seen of recent.splice(0)) {
    // A silent entry has attempts of its own.
    if (seen.fingerprint === fingerprint && fingerprint !== 'silent') entries.set(seen.entry.id, seen.entry);
  }
  return [...entries.values()];
}

export class HostHealth {
  private readonly states = new Map<Host, HostState>();
  /** Records the fingerprint for which each closed host was closed. */
  private readonly closures = new Map<Host, { fingerprint: Fingerprint; reason: Reason }>();

  constructor(private readonly context: Omit<CrawlContext, 'health' | 'links'>) {}

  /** Call once the entry's state is set. Resolves when any inspection that it starts is over. */
  async observe(seed: CrawlSeed, entry: Entry, fingerprint: Fingerprint): Promise<void> {
    const host = this.context.client.hostOf(entry.url);
    const state: HostState = this.states.get(host) ?? {
      fingerprint: undefined,
      run: new Map(),
      recent: [],
      pages: [],
      cleared: new Set(),
    };
    this.states.set(host, state);
    if (fingerprint !== state.fingerprint) Object.assign(state, { fingerprint, run: new Map(), isInspected: false });
    const before = state.pages.find((page) => page.fingerprint !== fingerprint);
    if (fingerprint.startsWith('page')) state.pages = [{ entry, fingerprint }, ...(before ? [before] : [])];
    if (state.cleared.has(fingerprint)) state.run.clear();
    state.run.set(entry.id, entry);
    if (state.recent.push({ entry, fingerprint }) > RECENT) state.recent.shift();
    const closure = this.closures.get(host);
    if (closure?.fingerprint === fingerprint) return this.context.frontier.markBlocked(entry, closure.reason);
    if (state.run.size < RUN_LENGTH || !before || host.inspection || host.closed) return;
    if (state.isInspected)
      return state.run.size >= LONG_RUN ? this.close(host, state, fingerprint, before.entry) : undefined;

    const inspection = this.inspect(seed, host, state, before.entry, fingerprint);
    host.inspection = inspection.catch(() => {}).finally(() => (host.inspection = undefined));
    await inspection;
  }

  private async inspect(
    seed: CrawlSeed,
    host: Host,
    state: HostState,
    known: Entry,
    fingerprint: Fingerprint,
  ): Promise<void> {
    const { frontier, upstream, signal } = this.context;
    const { run } = state;
    for (const [probes, wait] of PROBE_WAITS.entries()) {
      await sleep(wait * upstream.network.retryMs, undefined, { signal });
      await host.unpaused();
      if ((await this.probe(seed, known)) === fingerprint) continue;
      if (probes > 0) {
        // The host has recovered, and what it sent meanwhile was not the real pages.
        for (const entry of refusedAlike({ ...state, run }, fingerprint)) frontier.retry(entry, true);
      } else if (fingerprint.startsWith('challenge')) {
        return this.close(host, { ...state, run }, fingerprint, known);
      } else if (fingerprint === 'refused') {
        state.isInspected = state.run === run;
        return seed.warn({ code: 'someRefused', host: host.name });
      } else if (fingerprint !== 'silent') {
        state.cleared.add(fingerprint);
      }
      return run.clear();
    }
    this.close(host, { ...state, run }, fingerprint);
  }

  /** Where a `working` page still loads and lies outside the run's folder, only that folder is given up. */
  private close(host: Host, state: HostState, fingerprint: Fingerprint, working?: Entry): void {
    const { run } = state;
    if (fingerprint === 'silent') {
      host.closed = new Skipped('failed', { code: 'hostSilent', host: host.name });
      return;
    }
    const folder = commonFolder([...run.values()]);
    const isFolderOnly = working !== undefined && !working.url.startsWith(folder);
    const by = fingerprint === 'refused' ? 'refusal' : 'challenge';
    const reason: Reason = { code: 'shutOut', place: isFolderOnly ? folder : host.name, by };
    if (isFolderOnly) host.closedFolders.set(folder, new Skipped('blocked', reason));
    else {
      host.closed = new Skipped('blocked', reason);
      this.closures.set(host, { fingerprint, reason });
    }
    for (const entry of refusedAlike(state, fingerprint))
      if (!isFolderOnly || entry.url.startsWith(folder)) this.context.frontier.markBlocked(entry, reason);
    run.clear();
  }

  private async probe(seed: CrawlSeed, { url }: Entry): Promise<Fingerprint | undefined> {
    const response = await this.context.requester.fetchUnrecorded(seed, url).catch(ignoreFetchFailure);
    if (!response) return 'silent';
    const { head, content } = response;
    if (isRefusal(statusOf(head))) return 'refused';
    const target = redirectTarget(head, url);
    if (target) return redirectFingerprint(target);
    const contentType = head.fields.get('content-type');
    if (mimeOf(contentType) !== 'text/html') return undefined;
    return fingerprintOf(extractContent(content, { url, format: 'html', contentType, searchTerms: [] }));
  }
}
