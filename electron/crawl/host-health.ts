// A run of refusals may be a closed corner of the site, or the site shutting the crawler out.
// Asking again for a page that it gave before tells which.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { FetchFailure } from '../capture/network/failure.ts';
import { outgoing } from '../capture/recorder.ts';
import { codingsOf, collect, decoded } from '../warc/content-coding.ts';
import { Fields, mimeOf } from '../warc/http-head.ts';
import type { CrawlContext } from './context.ts';
import type { CrawlSeed } from './crawl-seed.ts';
import { extractContent } from './extract/extract.ts';
import type { Extraction } from './extract/reference.ts';
import type { Entry } from './frontier.ts';
import type { Host } from './host.ts';
import { Skipped } from './skipped.ts';

const RUN_LENGTH = 5;
/** In multiples of the retry wait. */
const PROBE_WAITS = [0, 4, 8, 16];
const PROBE_BYTES = 1_000_000;
const MAX_CHALLENGE_TEXT = 4000;

/** How an answer looks: a refusal, no answer at all, or the likeness of a page. */
export type Look = 'refused' | 'silent' | `page ${string}`;

/** Challenge pages are short, and differ only in their numbers and tokens. */
export function lookOf({ title, text }: Pick<Extraction, 'title' | 'text'>): Look {
  const words =
    text.length > MAX_CHALLENGE_TEXT ? [text] : `${title} ${text}`.split(/\s+/).filter((word) => !/[\d/]/.test(word));
  return `page ${createHash('sha1').update(words.join(' ')).digest('base64')}`;
}

export function isRefusal(status: number): boolean {
  return [401, 403, 429, 503].includes(status);
}

interface Watch {
  look: Look | undefined;
  run: Map<number, Entry>;
  /** The last page before the run. */
  before: Entry | undefined;
  /** Looks that were found to be the site's own, such as the empty shell of an app. */
  cleared: Set<Look>;
}

export class HostHealth {
  private readonly watches = new Map<Host, Watch>();
  /** The look for which each closed host was closed. */
  private readonly verdicts = new Map<Host, Look>();

  constructor(private readonly context: Omit<CrawlContext, 'health' | 'intake'>) {}

  /** Call once the entry's state is set. Resolves when any inspection that it starts is over. */
  async observe(seed: CrawlSeed, entry: Entry, look: Look): Promise<void> {
    const host = this.context.fetcher.hostOf(entry.url);
    const watch = this.watches.get(host) ?? { look: undefined, run: new Map(), before: undefined, cleared: new Set() };
    this.watches.set(host, watch);
    if (look !== watch.look) {
      if (watch.look?.startsWith('page')) watch.before = [...watch.run.values()].at(-1) ?? watch.before;
      Object.assign(watch, { look, run: new Map() });
    }
    if (watch.cleared.has(look)) watch.run.clear();
    watch.run.set(entry.id, entry);
    if (host.closed && look === this.verdicts.get(host))
      return this.context.frontier.markBlocked(entry, host.closed.message);
    if (watch.run.size < RUN_LENGTH || !watch.before || host.inspection || host.closed) return;

    const inspection = this.inspect(seed, host, watch, watch.before, look);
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
      } else if (look.startsWith('page')) {
        watch.cleared.add(look);
      }
      run.clear();
      return;
    }

    if (look === 'silent') {
      host.closed = new Skipped('failed', `${host.name} stopped answering. Resume the capture when it is back.`);
    } else {
      const how = look === 'refused' ? 'refuses every page' : 'answers every address with the same challenge page';
      host.closed = new Skipped(
        'blocked',
        `${host.name} has blocked the capture: it now ${how}. Resume later, or capture with a longer delay.`,
      );
      this.verdicts.set(host, look);
      for (const entry of run.values()) frontier.markBlocked(entry, host.closed.message);
    }
  }

  /** The answer is not recorded: it may be a refusal of a page that the archive holds. */
  private async probe(seed: CrawlSeed, host: Host, known: Entry): Promise<Look | undefined> {
    const { upstream, fetcher, signal } = this.context;
    try {
      const request = outgoing(fetcher.plainRequest(known));
      const { response } = await upstream.send(request, await seed.reach(upstream.guard), signal);
      const fields = Fields.fromRaw(response.rawHeaders);
      host.heard({ line: `HTTP/1.1 ${response.statusCode}`, fields });
      const content = await collect(decoded(response, codingsOf(fields)), PROBE_BYTES).catch(() => Buffer.alloc(0));
      response.destroy();
      if (isRefusal(response.statusCode ?? 0)) return 'refused';
      const contentType = fields.get('content-type');
      if (mimeOf(contentType) !== 'text/html') return undefined;
      return lookOf(extractContent(content, { url: known.url, format: 'html', contentType, searchTerms: [] }));
    } catch (error) {
      if (error instanceof FetchFailure) return 'silent';
      throw error;
    }
  }
}
