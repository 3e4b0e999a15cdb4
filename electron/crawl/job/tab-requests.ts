import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isHarmfulLink } from '../../../shared/scope/harm.ts';
import { respondToTab } from '../../capture/browser/respond-to-tab.ts';
import { isMedia, isNavigation } from '../../capture/browser/proxy.ts';
import { POLLING_AFTER } from '../../capture/in-page/protocol.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { requestKey } from '../../warc/request-key.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { extract } from '../extract/extract.ts';
import type { Discovery, Entry } from '../frontier/entry.ts';
import { stepFrom } from '../frontier/link-processor.ts';
import { logFailure, type Outcome, outcomeOfResponse, outcomeOfError } from './outcome.ts';
import type { CrawlRequest } from '../fetch/requester.ts';
import { watchSession } from '../fetch/session-watch.ts';
import { Skipped } from '../frontier/skipped.ts';
import { resultOf, type SentRequest } from '../visits/request-result.ts';

/** A request gets this many attempts while its page waits. After that it is queued. */
const ATTEMPTS = 3;
/** A page does not wait longer than this to learn whether a host is there at all. */
const HOST_TIMEOUT_MS = 4000;
/** A script's stream is followed for this long after its page is gone. */
const STREAM_LINGER_MS = 10_000;
const MAX_REQUESTS = 5000;

interface Attempt {
  outcome: Outcome;
  exchange: Exchange | undefined;
}

/** Scripts read with POST too, but only forms navigate with it, and no other method only reads. */
function changesSomething(request: WebRequest): boolean {
  if (isNavigation(request) && request.method !== 'GET') return true;
  const isMutation = /"query"\s*:\s*"(?:\s|\\n)*mutation\b/.test(request.body?.toString('latin1', 0, 10_000) ?? '');
  return !/^(?:GET|HEAD|OPTIONS|POST)$/.test(request.method) || isMutation || isHarmfulLink(request.url);
}

/** Records the requests that a page makes during its visit, and serves each from its record. */
export class TabRequests {
  private readonly ended = new AbortController();
  private readonly repeats = new Map<string, number>();
  private readonly inFlight = new Set<Discovery>();
  /** Lists the page's requests in order, each with what it brought. */
  readonly sent: SentRequest[] = [];
  private count = 0;

  constructor(
    private readonly context: CrawlContext,
    private readonly seed: CrawlSeed,
    private readonly page: Entry,
  ) {}

  async respond(request: WebRequest, response: ServerResponse): Promise<void> {
    if (++this.count === MAX_REQUESTS)
      this.seed.limit({ code: 'tooManyRequests', url: this.page.url, limit: MAX_REQUESTS });
    if (this.count >= MAX_REQUESTS) return;
    const { exchange: pending, sent } = this.send(request);
    this.sent.push(sent);
    this.context.visits.noteSent(this.seed, sent);
    const exchange = await pending;
    if (exchange) await respondToTab(this.context.archive, request, response, exchange);
    // With "no content" a frame stays as it is.
    else if (isNavigation(request)) response.writeHead(204).end();
  }

  /** Makes a request as the page's own, and records its response. */
  send(request: WebRequest): { sent: SentRequest; exchange: Promise<Exchange | undefined> } {
    const found: Discovery = {
      ...stepFrom(this.page, request.url, isNavigation(request) ? 'frame' : 'embed'),
      requestKey: requestKey(request.method, request.fields.get('content-type'), request.body),
    };
    this.inFlight.add(found);
    const work = this.fetch(request, found).finally(() => this.inFlight.delete(found));
    // A download goes on to its end when its page is done.
    this.context.scheduler.track(work);
    const result = work.then(
      (last) => last && resultOf(request, last.outcome.state, last.exchange),
      () => undefined,
    );
    return {
      sent: { request, result },
      exchange: work.then(
        (last) => last?.exchange,
        () => undefined,
      ),
    };
  }

  /** Notes the requests in flight, or a crash would lose them behind a page that counts as done. */
  end(): void {
    this.ended.abort();
    for (const found of this.inFlight) this.context.frontier.offer(found, 'loading', null, false);
  }

  private async fetch(request: WebRequest, found: Discovery): Promise<Attempt | undefined> {
    const { client, upstream } = this.context;
    const linger = isMedia(request) ? undefined : { signal: this.ended.signal, ms: STREAM_LINGER_MS };

    // A script that asks again expects news, as when it waits for a result.
    const repeats = this.repeats.get(request.url) ?? 0;
    this.repeats.set(request.url, repeats + 1);
    const fresh = repeats > 0 && repeats < POLLING_AFTER && !isMedia(request) && !isNavigation(request);

    const retries = request.method === 'GET' ? this.seed.settings.retries : 0;
    const last = await client.retry(
      (attempts) => this.attempt(request, found, { ...found, attempts, fresh, fromTab: { request, linger } }),
      {
        retries: Math.min(retries, ATTEMPTS - 1),
        firstWaitMs: upstream.network.retryMs / 2,
        isFailure: (attempt) => attempt?.outcome.isWorthRetrying ?? false,
      },
    );
    if (!last || (last.outcome.isWorthRetrying && retries >= ATTEMPTS)) return void this.queue(found);
    await this.conclude(found, last.outcome, last.exchange);
    return last;
  }

  /** Returns undefined if the host cannot be asked while the page waits. */
  private async attempt(request: WebRequest, found: Discovery, wanted: CrawlRequest): Promise<Attempt | undefined> {
    let exchange: Exchange | undefined;
    try {
      if (changesSomething(request)) throw new Skipped('harmful', { code: 'harmful' });
      this.seed.admit(found);
      if (request.method === 'GET' && !(await this.isHostReady(wanted))) return undefined;
      exchange = await this.context.fetcher.fetch(this.seed, wanted);
      await watchSession(this.context, this.seed, exchange);
      return { exchange, outcome: outcomeOfResponse(found, exchange) };
    } catch (error) {
      const outcome = outcomeOfError(error);
      // A request that stayed silent until its page was done is a long poll, which no retry would change.
      const isLast = !outcome.isWorthRetrying || request.method !== 'GET' || this.ended.signal.aborted;
      const isNew = (this.context.frontier.find(found)?.state ?? 'loading') === 'loading';
      if (isLast && isNew && !exchange) logFailure(this.context, this.seed, found, error);
      return { exchange, outcome: { ...outcome, isWorthRetrying: !isLast } };
    }
  }

  /** Tells whether the host can take a request soon. A dead or paused one must not hold up the page. */
  private async isHostReady(wanted: CrawlRequest): Promise<boolean> {
    const { client, fetcher } = this.context;
    const host = client.hostOf(wanted.url);
    if (host.pauseMs > HOST_TIMEOUT_MS * 2) return false;
    if (host === client.hostOf(this.page.url)) return true;
    const cancel = new AbortController();
    const timeout = sleep(Math.max(1, host.firstRequestAt + HOST_TIMEOUT_MS - Date.now()), false, cancel);
    return Promise.race([fetcher.robotsFor(this.seed, wanted).then(() => true), timeout]).finally(() => cancel.abort());
  }

  private queue(found: Discovery): void {
    this.context.frontier.offer(found, 'queued', null, false);
  }

  private async conclude(found: Discovery, { state, reason }: Outcome, exchange: Exchange | undefined): Promise<void> {
    const { archive, frontier, links } = this.context;
    const known = frontier.find(found);
    if (known?.state === 'captured' || known?.state === 'active') return;
    const use = found.role === 'frame' ? 'document' : 'embed';
    const extraction =
      exchange && state === 'captured'
        ? await extract(archive, exchange, use, this.seed.settings.searchTerms)
        : undefined;
    for (const note of extraction?.notes ?? []) this.seed.limit(note);
    // The browser loads a frame's frames by itself.
    const references = extraction?.references.filter(({ kind }) => kind !== 'frame') ?? [];
    frontier.together(() => {
      links.take(this.seed, found, references);
      frontier.put(found, state, reason);
    });
  }
}
