import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { siteOf } from '../../../shared/url/near-key.ts';
import type { Step } from '../in-page/protocol.ts';
import type { WebRequest } from '../network/upstream.ts';
import type { DrivenTab } from './driven-tab.ts';
import type { VisitHistory } from './visit-history.ts';
import { isMedia, isNavigation, isScriptsRange, type ProxyHandler } from './proxy.ts';
import { Traffic } from './traffic.ts';

/** A page gets this long to react to a response, depending on whether it has frames or workers. */
const LINGER_MS = { page: 30, frames: 150, workers: 500 };
/** A worker that takes longer than this to reply was busy, and may be about to request something. */
const BUSY_MS = 100;
const MAX_BUSY_WAITS = 10;
const MAX_TEXT = 2_000_000;

const step = z.object({
  acted: z.boolean(),
  hasWorkers: z.boolean(),
  hasSetCookies: z.boolean(),
  hasDatabases: z.boolean(),
  tried: z.array(z.tuple([z.string().max(300), z.boolean()])),
}) satisfies z.ZodType<Step>;
const presentation = z.object({
  title: z.string(),
  heading: z.string(),
  text: z.string(),
  errors: z.array(z.object({ message: z.string(), isThrown: z.boolean() })),
});

export interface PageSource {
  url: string;
  /** Serves the page itself, which was fetched before. */
  sendPage: ProxyHandler;
  sendPart: ProxyHandler;
}

/** Drives one page in a tab, from its loading to its last request. */
export class OpenPage {
  private readonly traffic: Traffic;
  hasSetCookies = false;
  private hasWorkers = false;
  private hasDatabases = false;
  private busyWaits = 0;
  private hasStarted = false;
  private hasTraffic = false;

  constructor(
    readonly tab: DrivenTab,
    private readonly source: PageSource,
    private readonly visitHistory: VisitHistory,
    private readonly deadline: number,
  ) {
    this.traffic = new Traffic(visitHistory);
  }

  get origin(): string {
    return new URL(this.source.url).origin;
  }

  get isOutOfTime(): boolean {
    return performance.now() > this.deadline;
  }

  /** Tells whether all that the page did was seen. Workers have no agent, and a late response has effects unseen. */
  get isFullyObserved(): boolean {
    return !this.hasWorkers && !this.traffic.hasGivenUp && !this.isOutOfTime;
  }

  async load(): Promise<void> {
    // To an address with a fragment, the browser would only scroll if it showed the same page before.
    if (this.source.url.includes('#') && this.tab.visits > 0) await this.tab.navigate('about:blank');
    this.tab.traffic = this.traffic;
    this.tab.proxy.handler = (request, response) => this.respond(request, response);
    const { loaded } = await this.tab.navigate(this.source.url);
    await this.traffic.untilLoaded(loaded);
    await this.run('settle');
  }

  /**
   * Steps the agents of all frames until none has anything left to do and no request is under way.
   * Returns true if any of them did something.
   */
  async run(phase: 'settle' | 'reveal' | 'explore'): Promise<boolean> {
    let hasActed = false;
    while (!this.isOutOfTime) {
      await this.traffic.quiet(await this.lingerMs());
      const requests = this.traffic.count;
      const [own, inFrames] = await Promise.all([this.tab.callAgent(step, phase), this.tab.callSubframes(step, phase)]);
      const steps = own ? [own, ...inFrames] : inFrames;
      const foundWorkers = !this.hasWorkers && steps.some(({ hasWorkers }) => hasWorkers);
      this.hasWorkers ||= foundWorkers;
      this.hasSetCookies ||= steps.some(({ hasSetCookies }) => hasSetCookies);
      this.hasDatabases ||= own?.hasDatabases ?? false;
      for (const [kind, ledSomewhere] of own?.tried ?? [])
        this.visitHistory.noteControl(this.origin, kind, ledSomewhere);
      if (foundWorkers) this.traffic.expectMore();
      if (phase !== 'settle' && own?.acted) await this.tab.watchNetwork(true);
      const acted = steps.some((one) => one.acted);
      hasActed ||= acted;
      if (!acted && !foundWorkers && !(await this.hadBusyWorker()) && requests === this.traffic.count) break;
    }
    return hasActed;
  }

  /** Returns the title, text and picture that a reader first sees, and the errors of the page's own scripts. */
  async present(): Promise<z.infer<typeof presentation> & { thumbnail: Buffer }> {
    return { ...(await this.read()), thumbnail: await this.tab.thumbnail() };
  }

  /** Returns what the page says now. */
  async read(): Promise<z.infer<typeof presentation>> {
    const [own, inFrames] = await Promise.all([
      this.tab.callAgent(presentation, 'present'),
      this.tab.callSubframes(presentation, 'present'),
    ]);
    const text = [own, ...inFrames].map((frame) => frame?.text ?? '').join('\n');
    const { title = '', heading = '', errors = [] } = own ?? {};
    return { title, heading, text: text.slice(0, MAX_TEXT), errors };
  }

  async close(): Promise<void> {
    this.tab.proxy.handler = undefined;
    this.tab.traffic = undefined;
    // A site's next page is likely to be as quiet as this one.
    if (!this.hasTraffic) await this.tab.watchNetwork(false);
    await Promise.all([this.tab.callAgent(z.unknown(), 'freeze'), this.tab.callSubframes(z.unknown(), 'freeze')]);
    // Workers have no agent to tell whether they stored anything.
    if (this.hasDatabases || this.hasWorkers) await this.tab.clearDatabases(this.origin);
  }

  /** Waits for the workers to finish computing, and tells whether any had to be waited for. */
  private async hadBusyWorker(): Promise<boolean> {
    if (!this.hasWorkers || this.busyWaits === MAX_BUSY_WAITS) return false;
    const started = performance.now();
    await this.tab.awaitWorkers();
    if (performance.now() - started < BUSY_MS) return false;
    this.busyWaits++;
    this.traffic.expectMore();
    return true;
  }

  private async lingerMs(): Promise<number> {
    if (this.hasWorkers) return LINGER_MS.workers;
    return (await this.tab.hasSubframes()) ? LINGER_MS.frames : LINGER_MS.page;
  }

  private async respond(request: WebRequest, response: ServerResponse): Promise<void> {
    if (!this.hasStarted) {
      // Until the page itself is requested, any request is left over from the tab's previous page.
      const isOfSite = siteOf(new URL(request.url)) === siteOf(new URL(this.source.url));
      this.hasStarted = isNavigation(request) && isOfSite && !request.fields.get('referer');
      if (this.hasStarted) await this.source.sendPage(request, response);
      return;
    }
    this.hasTraffic = true;
    this.tab.hasServiceWorker ||= request.fields.get('service-worker') !== undefined;
    const onResponded = this.traffic.reachedProxy(
      request.url,
      request.body?.toString('latin1', 0, 2000) ?? '',
      isMedia(request) && !isScriptsRange(request),
    );
    // This precedes the response, so later requests are announced. A blocked page could not confirm it.
    this.tab.watchNetwork(true).catch(() => {});
    await this.source.sendPart(request, response).finally(onResponded);
  }
}
