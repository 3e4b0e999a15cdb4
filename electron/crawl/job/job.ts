// Processes one frontier entry: fetches it, follows its redirects, extracts its links and sets its state.
import { isWebUrl } from '../../../shared/url/address.ts';
import { nearKey } from '../../../shared/url/near-key.ts';
import { FetchFailure } from '../../capture/network/failure.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { redirectTarget, statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { type ProcessedPage, processDocument, processErrorPage } from './document.ts';
import { extract } from '../extract/extract.ts';
import { type Fingerprint, redirectFingerprint } from '../extract/fingerprint.ts';
import { resolveUrl } from '../extract/reference.ts';
import type { Discovery, Entry } from '../frontier/entry.ts';
import { backoffMs } from '../fetch/backoff.ts';
import { isRefusal } from '../fetch/host-health.ts';
import { isSeedItself, stepFrom } from '../frontier/link-processor.ts';
import { logFailure, type Outcome, outcomeOfResponse, outcomeOfError } from './outcome.ts';
import { isBesideLogIn, isLogInForm, wasSentToLogIn } from '../fetch/log-in-form.ts';
import { markupOf, watchSession } from '../fetch/session-watch.ts';
import { Skipped } from '../frontier/skipped.ts';
import type { JobResult } from '../ranking/lane.ts';
import { trapReason } from '../traps/traps.ts';
import { patternFor } from '../traps/url-shape.ts';

/** Limits the returns to one address, since a loop may set a new cookie each time round. */
const MAX_RETURNS = 3;

function isSamePage(one: string, other: string): boolean {
  const name = (url: string) => nearKey(url).replace(/\/$/, '');
  return one === other || name(one) === name(other);
}

export class Job {
  /** Lists the Cookie headers that were sent to each address of the redirect chain. */
  private readonly cookiesSent = new Map<string, string[]>();
  /** This is the entry of the current hop, so it changes with each redirect. */
  private entry: Entry;
  private readonly result: JobResult = { isStored: false };

  constructor(
    private readonly context: CrawlContext,
    private readonly seed: CrawlSeed,
    private readonly first: Entry,
  ) {
    this.entry = first;
  }

  async run(): Promise<void> {
    const isPage = this.entry.role === 'page';
    let isReserved = false;
    try {
      // What has failed is queued again by a later run, when the permission may be back.
      const why = this.context.passedOver(this.seed.url);
      if (why) throw new Skipped('failed', { code: 'passedOver', why });
      if (isPage) await this.seed.quota.reservePage();
      isReserved = isPage;
      this.context.signal.throwIfAborted();
      const trap = isPage && this.entry.depth > 0 && this.context.links.trapsOf(this.seed).judge(this.entry.url);
      if (trap) throw new Skipped('trap', trap);
      const exchange = await this.followRedirects();
      if (exchange) await this.processResponse(exchange);
    } catch (error) {
      const isFinal = this.conclude(outcomeOfError(error));
      const { lapsed } = this.seed;
      if (lapsed && error === lapsed) this.context.frontier.markBlocked(this.first, lapsed.reason);
      if (isFinal) logFailure(this.context, this.seed, this.entry, error);
      if (error instanceof FetchFailure && error.isWorthRetrying)
        await this.context.health.observe(this.seed, this.entry, 'silent');
    } finally {
      if (isReserved) this.seed.quota.releasePage();
      this.context.queue.finish(this.first, this.result);
    }
  }

  /** Returns the response at the end of the chain, or undefined if that address belongs to another entry. */
  private async followRedirects(): Promise<Exchange | undefined> {
    const { client, frontier } = this.context;
    let step: Discovery = this.entry;
    let isOwn = true;
    const next = ({ head, capture, failure }: Exchange) => {
      const target = failure ? undefined : redirectTarget(head, capture.url);
      if (!target || !isWebUrl(new URL(target))) return undefined;
      step = stepFrom(step, resolveUrl(target, target) ?? target, 'redirect');
      isOwn = this.claimRedirect(step);
      // An address that another job is fetching may be a gate that leads back here.
      return isOwn || frontier.find(step)?.state === 'active' ? step.url : undefined;
    };
    // `claimRedirect` ends an endless chain, and reports it as a trap.
    const { response } = await client.followRedirects(step.url, () => this.fetch(step), { next, limit: Infinity });
    return isOwn ? response : this.endAt(step.url);
  }

  private async fetch(step: Discovery): Promise<Exchange> {
    const { client, fetcher, isKnown, signIns, walls } = this.context;
    const { kind, refresh } = this.seed.settings;
    if (kind === 'eprints' && !refresh && (await isKnown(step.url)))
      throw new Skipped('known', { code: 'alreadyJudged' });
    const earlier = this.cookiesSent.get(step.url) ?? [];
    this.cookiesSent.set(step.url, [...earlier, client.cookies.headerFor(step.url)]);
    const { attempts, fresh } = this.entry;
    const fetch = () => fetcher.fetch(this.seed, { ...step, attempts, fresh: fresh > 0 });
    // Every reader gets the cookies of the seed's own page, and a sign-in needs all of its own.
    const isLink = step.role === 'page' && !isSeedItself(step) && !signIns.covers(this.seed, step.url);
    const exchange = await (isLink ? walls.guard(this.seed, step, [...this.cookiesSent.keys()], fetch) : fetch());
    await watchSession(this.context, this.seed, exchange);
    return exchange;
  }

  /** Moves the job to a redirect's target. Returns false if that is taken, and throws if it is refused. */
  private claimRedirect(step: Discovery): boolean {
    const { frontier, links } = this.context;
    const refusal = links.judgeRedirect(this.seed, step) ?? this.loopAt(step.url);
    if (refusal && refusal.state !== 'trap') {
      // The target is what is left out, so the refusal is noted under its address.
      frontier.finish(this.entry, 'redirected');
      this.entry = frontier.claim(step) ?? this.entry;
    }
    if (refusal) throw refusal;
    const claimed = frontier.together(() => {
      frontier.finish(this.entry, 'redirected');
      return frontier.claim(step);
    });
    if (claimed) this.entry = claimed;
    return claimed !== undefined;
  }

  /** Many pages that all lead to one may be a site sending the crawler to its challenge page. */
  private async endAt(target: string): Promise<undefined> {
    if (this.entry.role === 'page') await this.observe(this.first, redirectFingerprint(target));
  }

  private async observe(entry: Entry, fingerprint: Fingerprint): Promise<void> {
    this.context.walls.observe(this.seed, entry.url, fingerprint);
    await this.context.health.observe(this.seed, entry, fingerprint);
  }

  /** Coming back to an address is no loop if there is a new cookie to show. */
  private loopAt(url: string): Skipped | undefined {
    const earlier = this.cookiesSent.get(url) ?? [];
    if (earlier.length < MAX_RETURNS && !earlier.includes(this.context.client.cookies.headerFor(url))) return undefined;
    return new Skipped('trap', trapReason('redirectLoop', patternFor(this.entry.url)));
  }

  private async processResponse(exchange: Exchange): Promise<void> {
    const { context, seed, entry } = this;
    const outcome = outcomeOfResponse(entry, exchange);
    if (outcome.state !== 'captured') {
      if (entry.role === 'page' && statusOf(exchange.head) >= 400 && !this.willRetry(outcome))
        await processErrorPage(context, seed, entry, exchange);
      if (isSeedItself(entry) && statusOf(exchange.head) === 401) seed.noteLogIn(true);
      this.conclude(outcome);
      if (entry.role === 'page' && isRefusal(statusOf(exchange.head)))
        await context.health.observe(seed, entry, 'refused');
      return;
    }
    this.result.isStored = true;
    if (exchange.capture.truncated) seed.limit({ code: 'endlessStream', url: entry.url });
    if (isSeedItself(entry)) await this.processSeed();
    if (entry.role === 'page' || entry.role === 'frame') {
      const page = await processDocument(context, seed, entry, exchange, this.cookiesSent.get(entry.url)?.at(-1) ?? '');
      this.result.content = page?.content;
      if (entry.role === 'page') await this.watchForLogIn(exchange, page);
      if (isSeedItself(entry) && entry.url !== this.first.url)
        context.walls.observe(seed, this.first.url, redirectFingerprint(entry.url));
      if (!isSeedItself(entry) && !isSamePage(entry.url, this.first.url)) await this.endAt(entry.url);
      else if (page?.fingerprint && entry.role === 'page') await this.observe(entry, page.fingerprint);
      return;
    }
    const { references, notes } = await extract(context.archive, exchange, entry.role, seed.settings.searchTerms);
    for (const note of notes) seed.limit(note);
    context.frontier.together(() => {
      context.links.take(seed, entry, references);
      context.frontier.finish(entry, 'captured');
    });
  }

  /** A seed that shows a log-in form counts as closed, until another of its pages shows some content. */
  private async watchForLogIn({ capture }: Exchange, page: ProcessedPage | undefined): Promise<void> {
    const { seed, entry } = this;
    // `watchSession` has judged a signed-in seed's page already.
    if (seed.settings.signIn) return seed.noteLogIn(false);
    const isOwn = isSeedItself(entry);
    if (!isOwn && (!seed.learned.onlyLogIn || isBesideLogIn(entry.url))) return;
    if (isOwn && wasSentToLogIn(seed.url, entry.url) && !seed.includes(entry.url)) return;
    const html = page && `${await markupOf(this.context.archive, capture)}${page.logInMarkup ?? ''}`;
    seed.noteLogIn(page !== undefined && isLogInForm(this.first.url, page.content, html ?? ''));
  }

  /** Now that it is known where the seed lives, its scope follows it there and its sitemaps are looked for. */
  private async processSeed(): Promise<void> {
    const { seed, entry } = this;
    // The site has not moved to where it sends strangers.
    if (wasSentToLogIn(seed.url, entry.url) && !seed.includes(entry.url)) return seed.noteLogIn(true);
    if (entry.url !== seed.url) seed.landedOn(entry.url);
    if (!seed.includes(entry.url) || seed.settings.scope === 'page' || !seed.allowsDepth(1)) return;
    const { sitemaps } = await this.context.fetcher.robotsFor(seed, entry);
    const urls = (sitemaps.length > 0 ? sitemaps : ['/sitemap.xml']).flatMap(
      (text) => resolveUrl(text, entry.url) ?? [],
    );
    this.context.links.take(
      seed,
      entry,
      urls.map((url) => ({ url, kind: 'sitemap' })),
    );
  }

  private willRetry({ isWorthRetrying }: Outcome): boolean {
    return isWorthRetrying && this.entry.attempts < this.seed.settings.retries;
  }

  /** Returns false if the entry gets another attempt. */
  private conclude(outcome: Outcome): boolean {
    const { state, reason } = outcome;
    const { entry } = this;
    const { scheduler, frontier, upstream } = this.context;
    if (this.willRetry(outcome)) {
      scheduler.retryLater(entry, backoffMs(upstream.network.retryMs, entry.attempts), reason);
      return false;
    }
    // The user did not ask for the sitemap, so a refused one counts as absent.
    frontier.finish(
      entry,
      entry.role === 'sitemap' && (state === 'robots' || state === 'overLimit') ? 'absent' : state,
      reason,
    );
    return true;
  }
}
