// A run of refusals may be a closed corner of the site, or the site shutting the crawler out.
// Asking again for a page that it gave before tells which.
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { mimeOf, redirectTarget, statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { extractContent } from '../extract/content.ts';
import type { Extraction } from '../extract/reference.ts';
import type { Entry } from '../frontier/frontier.ts';
import type { Host } from './host.ts';
import { Skipped } from '../frontier/skipped.ts';

const RUN_LENGTH = 5;
/** A run of refusals this long is given up even though earlier pages still answer, as they may from a cache. */
const LONG_RUN = 15;
const CHALLENGE =
  /just a moment|checking your browser|verif\w+ (?:that )?you are (?:a )?human|are you (?:a robot|human)|not a robot|unusual traffic|too many requests/i;
/** In multiples of the retry wait. */
const PROBE_WAITS = [0, 4, 8, 16];
const MAX_CHALLENGE_TEXT = 4000;

/** How an answer looks: a refusal, no answer at all, a way to some one page, or the likeness of a page. */
export type Look = 'refused' | 'silent' | `${'redirect' | 'page' | 'challenge'} ${string}`;

/** Challenge pages are short, and differ only in their numbers and tokens. */
export function lookOf({ title, text }: Pick<Extraction, 'title' | 'text'>): Look {
  if (text.length > MAX_CHALLENGE_TEXT) return `page ${hash('sha1', text)}`;
  const said = `${title} ${text}`;
  const words = said.split(/\s+/).filter((word) => !/[\d/]/.test(word));
  return `${CHALLENGE.test(said) ? 'challenge' : 'page'} ${hash('sha1', words.join(' '))}`;
}

export function lookOfRedirect(target: string): Look {
  return `redirect ${target.replace(/\?.*/, '')}`;
}

/** Or the one script whose queries they all are. */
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

interface Watch {
  look: Look | undefined;
  run: Map<number, Entry>;
  isInspected?: boolean;
  /** The last page of each of the last two looks that pages had. One of them looks unlike any run. */
  pages: { entry: Entry; look: Look }[];
  /** Looks that were found to be the site's own, such as the empty shell of an app. */
  cleared: Set<Look>;
}

export class HostHealth {
  private readonly watches = new Map<Host, Watch>();
  /** The look for which each closed host was closed. */
  private readonly verdicts = new Map<Host, { look: Look; reason: string }>();

  constructor(private readonly context: Omit<CrawlContext, 'health' | 'links'>) {}

  /** Call once the entry's state is set. Resolves when any inspection that it starts is over. */
  async observe(seed: CrawlSeed, entry: Entry, look: Look): Promise<void> {
    const host = this.context.requester.hostOf(entry.url);
    const watch: Watch = this.watches.get(host) ?? { look: undefined, run: new Map(), pages: [], cleared: new Set() };
    this.watches.set(host, watch);
    if (look !== watch.look) Object.assign(watch, { look, run: new Map(), isInspected: false });
    const before = watch.pages.find((page) => page.look !== look);
    if (look.startsWith('page')) watch.pages = [{ entry, look }, ...(before ? [before] : [])];
    if (watch.cleared.has(look)) watch.run.clear();
    watch.run.set(entry.id, entry);
    const verdict = this.verdicts.get(host);
    if (verdict?.look === look) return this.context.frontier.markBlocked(entry, verdict.reason);
    if (watch.run.size < RUN_LENGTH || !before || host.inspection || host.closed) return;
    if (watch.isInspected) return watch.run.size >= LONG_RUN ? this.close(host, watch, look, before.entry) : undefined;

    const inspection = this.inspect(seed, host, watch, before.entry, look);
    host.inspection = inspection.catch(() => {}).finally(() => (host.inspection = undefined));
    await inspection;
  }

  private async inspect(seed: CrawlSeed, host: Host, watch: Watch, known: Entry, look: Look): Promise<void> {
    const { frontier, upstream, signal } = this.context;
    const { run } = watch;
    for (const [probes, wait] of PROBE_WAITS.entries()) {
      await sleep(wait * upstream.network.retryMs, undefined, { signal });
      await host.unpaused();
      if ((await this.probe(seed, host, known)) === look) continue;
      if (probes > 0) {
        // The host has come round, and what it sent meanwhile was not the pages.
        for (const entry of run.values()) frontier.retry(entry, true);
      } else if (look.startsWith('challenge')) {
        return this.close(host, { ...watch, run }, look, known);
      } else if (look === 'refused') {
        watch.isInspected = watch.run === run;
        return seed.warn(`${host.name} refused several pages in a row, while it still gave others.`);
      } else if (look !== 'silent') {
        watch.cleared.add(look);
      }
      return run.clear();
    }
    this.close(host, { ...watch, run }, look);
  }

  /** Where a `working` page still answers and lies outside the run's folder, only that folder is given up. */
  private close(host: Host, { run }: Watch, look: Look, working?: Entry): void {
    if (look === 'silent') {
      host.closed = new Skipped('failed', `${host.name} stopped answering. Resume the capture when it is back.`);
      return;
    }
    const folder = commonFolder([...run.values()]);
    const isFolderOnly = working !== undefined && !working.url.startsWith(folder);
    const how = look === 'refused' ? 'refuses page after page' : 'answers with the same challenge page again and again';
    const reason = `${isFolderOnly ? folder : host.name} has blocked the capture: it ${how}. Resume later, or capture with a longer delay.`;
    if (isFolderOnly) host.closedFolders.set(folder, new Skipped('blocked', reason));
    else {
      host.closed = new Skipped('blocked', reason);
      this.verdicts.set(host, { look, reason });
    }
    for (const entry of run.values()) this.context.frontier.markBlocked(entry, reason);
    run.clear();
  }

  private async probe(seed: CrawlSeed, host: Host, { url }: Entry): Promise<Look | undefined> {
    const answer = await this.context.requester.peek(seed, url);
    if (!answer) return 'silent';
    const { head, content } = answer;
    host.heard(head, true);
    if (isRefusal(statusOf(head))) return 'refused';
    const target = redirectTarget(head, url);
    if (target) return lookOfRedirect(target);
    const contentType = head.fields.get('content-type');
    if (mimeOf(contentType) !== 'text/html') return undefined;
    return lookOf(extractContent(content, { url, format: 'html', contentType, searchTerms: [] }));
  }
}
