import type { ServerResponse } from 'node:http';
import type { BarCommand, BarState } from '../../../shared/api/exact.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { describeReason } from '../../../shared/reasons.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import { fromTimestamp, toTimestamp } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { SeedCrawl } from '../../archive/tables/holding-index.ts';
import { LogInWatch } from '../../capture/browser/log-in-watch.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import { VisibleBrowser } from '../../capture/browser/visible-browser.ts';
import type { BrowserState } from '../../capture/cookies.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { coalesced } from '../../coalesce.ts';
import type { Crawl } from '../../crawl/crawl.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import type { Browsing } from '../../crawl/job/by-hand.ts';
import { Fields } from '../../warc/http-head.ts';
import { findCapture, isKept } from '../lookup.ts';
import { failureNotice } from '../notices.ts';
import { SHOWABLE } from '../answers.ts';
import { BarServer } from './bar-server.ts';
import { Conditions } from './conditions.ts';
import { type LoadedPage, Navigation } from './navigation.ts';
import { Recording, type StartCrawl } from './recording.ts';
import { ExactResponder, sendNotice } from './responder.ts';
import { type Snapshot, takeSnapshot } from './snapshot.ts';

const MAX_LACKS = 1000;

/** The engine gives a window these, which belong to features above replay. */
export interface WindowServices {
  archive: Archive;
  browser: BrowserSource;
  isLacking(request: WebRequest, capture: Capture | undefined): Promise<boolean>;
  /** Returns the timestamps of a page's versions. */
  versionsOf(url: string): string[];
  signInOf(seed: string): BrowserState | undefined;
  /** Throws a Problem if nothing can be added to this crawl now. */
  checkPatchable(seedCrawl: SeedCrawl): void;
  patchOf(seedCrawl: SeedCrawl): StartCrawl;
  /** Returns what the person is to be told. */
  keepSnapshot(page: Capture, snapshot: Snapshot, isRestricted: boolean): Promise<string>;
}

function isFile({ status, mime }: Capture): boolean {
  return status === 200 && mime !== 'application/pdf' && !SHOWABLE.test(mime ?? 'text/html');
}

/** Shows pages at their true addresses from the archive alone. Only its bar can let a request through to the web. */
export class ExactWindow {
  private readonly bar = new BarServer({ state: () => this.state(), obey: (command) => this.obey(command) });
  private readonly announce = coalesced(() => this.bar.announce());
  private readonly navigation = new Navigation(this.announce);
  private readonly logIn = new LogInWatch();
  private readonly recording: Recording;
  private readonly signedIn = new Set<string>();
  private browser!: VisibleBrowser;
  private conditions!: Conditions;
  /** A link leads to the capture nearest to this time. */
  private time = fromTimestamp('');
  /** This seed's crawl holds the last captured page that the window came to, and so gets what is recorded. */
  private holder: SeedCrawl | undefined;
  private notice: BarState['notice'] = null;
  private closing: Promise<void> | undefined;

  private constructor(private readonly services: WindowServices) {
    this.recording = new Recording({
      patchOf: (seedCrawl) => services.patchOf(seedCrawl),
      onChange: this.announce,
      onEnded: (problem) => (problem ? this.tell(messageOf(problem), true) : this.tellRecorded()),
    });
  }

  /** `onClosed` is called when the person has closed the window, and its recording has ended. */
  static async open(services: WindowServices, onClosed: () => void): Promise<ExactWindow> {
    const window = new ExactWindow(services);
    try {
      await window.start();
    } catch (error) {
      await window.close();
      throw error;
    }
    void window.browser.whenClosed.then(() => window.close()).then(onClosed);
    return window;
  }

  async show(url: string, timestamp: string): Promise<void> {
    await this.setDate(url, timestamp);
    this.browser.navigate(url);
  }

  /** Opens a seed's live site, with Record on, as a new capture. */
  async recordByHand(seed: string, start: StartCrawl): Promise<Crawl> {
    await this.signIn(seed);
    const crawl = await this.recording.beginCapture(start);
    this.browser.navigate(seed);
    return crawl;
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      this.bar.close();
      await Promise.allSettled([this.recording.end({ isPatient: false }), this.browser?.close()]);
    })();
    return this.closing;
  }

  private async start(): Promise<void> {
    const respond = (request: WebRequest, response: ServerResponse) => this.respond(request, response);
    this.browser = await VisibleBrowser.open(this.services.browser, respond, await this.bar.listen());
    const { tab } = this.browser;
    this.conditions = new Conditions(tab);
    await Promise.all([this.logIn.watch(tab), this.navigation.follow(tab), this.conditions.apply()]);
  }

  private async respond(request: WebRequest, response: ServerResponse): Promise<void> {
    const { recording, logIn } = this;
    const isTop = this.navigation.begins(request);
    const page = this.navigation.loading;
    const responder = this.responderFor(isTop ? undefined : page);
    const note = (capture: Capture | undefined) => this.note(request, capture, page, isTop);

    if (recording.state !== 'on') return responder.respond(request, response, note);
    const stored = recording.takesAll ? undefined : await responder.find(request);
    if (stored && !(await this.services.isLacking(request, stored))) return responder.respond(request, response, note);

    // What the archive has of a page tells whose it is, and stands if the live site gives nothing better.
    if (isTop) await note(stored);
    const browsing: Browsing = {
      logIn,
      isTop,
      page: page?.url,
      onStored(capture) {
        recording.count++;
        return note(capture);
      },
    };
    const { isSent, failure } = await recording.fetch(request, response, browsing, this.holder);
    if (!isSent || (failure && stored)) return responder.respond(request, response, note);
    if (!failure) return;
    await note(undefined);
    if (isNavigation(request)) sendNotice(response, 502, failureNotice(request.url, describeReason(failure)));
  }

  /** A page's parts are taken from that page's own time. */
  private responderFor(page: LoadedPage | undefined): ExactResponder {
    const { archive } = this.services;
    const { holder } = this;
    return new ExactResponder(archive, {
      time: page?.capture?.time ?? this.time,
      allows: isKept,
      // A page must not read other seeds' captures, since it could send them out while Record is on.
      isShared: (capture) => archive.holdings.holdersOf(capture).some(({ seed }) => seed === holder?.seed),
      // A cookie of the past would replace one of the live site.
      omitsCookies: this.recording.state === 'on' || this.logIn.isRestricted,
    });
  }

  private async note(request: WebRequest, capture: Capture | undefined, page: LoadedPage | undefined, isTop: boolean) {
    this.logIn.isRestricted ||= Boolean(capture?.restricted);
    if (!page) return;
    if (isTop) {
      page.capture = capture;
      this.holder = (capture && this.holderOf(capture)) ?? this.holder;
      // A tab takes no script while it waits for its page, so this is not waited for.
      if (this.holder && this.recording.state === 'on') this.signIn(this.holder.seed).catch(() => {});
      if (!this.notice?.isProblem) this.notice = null;
      if (capture && isFile(capture)) this.tell('That is a file. Save a copy of it from Stillweb’s own window.');
    }
    const isLacking = await this.services.isLacking(request, capture).catch(() => true);
    if (!isLacking) page.lacks.delete(request.url);
    else if (page.lacks.size < MAX_LACKS) page.lacks.add(request.url);
    this.announce();
  }

  /** Of several seeds that hold a page, the one by which the window came is preferred, and then the nearest. */
  private holderOf(page: Capture): SeedCrawl | undefined {
    const { archive } = this.services;
    const holders = archive.holdings.holdersOf(page).filter(({ withdrawn }) => !withdrawn);
    const rank = ({ seed, role, depth }: (typeof holders)[number]) =>
      seed === this.holder?.seed ? -1 : role === 'page' ? depth : Number.MAX_SAFE_INTEGER;
    const [best] = holders.sort((one, other) => rank(one) - rank(other));
    if (!best || !page.crawl) return undefined;
    try {
      return { crawl: new CrawlFolder(archive, page.crawl).settings.patchOf ?? page.crawl, seed: best.seed };
    } catch {
      // A page whose crawl has lost its folder is still shown.
      return undefined;
    }
  }

  private async signIn(seed: string): Promise<void> {
    const state = this.signedIn.has(seed) ? undefined : this.services.signInOf(seed);
    if (!state) return;
    this.signedIn.add(seed);
    this.logIn.isRestricted = true;
    await this.browser.restore(state);
  }

  private state(): BarState {
    const { navigation, recording } = this;
    const capture = navigation.shown?.capture;
    return {
      url: navigation.url.startsWith('http') ? navigation.url : '',
      canGoBack: navigation.entryAt(-1) !== undefined,
      canGoForward: navigation.entryAt(1) !== undefined,
      capturedAt: capture ? toTimestamp(capture.time) : null,
      versions: capture ? this.services.versionsOf(capture.url) : [],
      lacks: [...(navigation.shown?.lacks ?? [])],
      pending: Array.from(recording.pending, ({ url }) => url),
      recording: recording.state,
      recorded: recording.count,
      isRestricted: this.logIn.isRestricted,
      notice: this.notice,
    };
  }

  private tell(message: string, isProblem = false): void {
    this.notice = { message, isProblem };
    this.announce();
  }

  private tellRecorded(): void {
    const { count } = this.recording;
    this.tell(count > 0 ? `Recorded ${formatCount(count, 'address', 'addresses')}.` : 'Nothing was recorded.');
  }

  private async obey(command: BarCommand): Promise<void> {
    const { tab } = this.browser;
    if (command.type === 'resize') return tab.resizeBar?.(command.height);
    this.notice = null;
    try {
      if (command.type === 'go') this.browser.navigate(command.url);
      else if (command.type === 'step') await this.step(command.by);
      else if (command.type === 'date') await this.changeDate(command.timestamp);
      else if (command.type === 'snapshot') await this.snapshot();
      else await (command.isOn ? this.startRecording() : this.stopRecording());
    } catch (error) {
      this.tell(messageOf(error), true);
    }
    this.bar.announce();
  }

  private async step(by: number): Promise<void> {
    const entryId = this.navigation.entryAt(by);
    if (entryId !== undefined) await this.browser.tab.send('Page.navigateToHistoryEntry', { entryId });
  }

  /** The pages' clock goes back to when this one was captured. */
  private async setDate(url: string, timestamp: string): Promise<void> {
    this.time = fromTimestamp(timestamp);
    const request = { url: withoutFragment(url), method: 'GET', fields: Fields.of({ Accept: 'text/html' }) };
    const found = findCapture(this.services.archive.captures, request, this.time);
    if (found) await this.conditions.setClock(found.time);
  }

  private async changeDate(timestamp: string): Promise<void> {
    await this.setDate(this.navigation.shown?.url ?? this.navigation.url, timestamp);
    await this.reload();
  }

  /** A form's answer is not loaded again, since that would send the form a second time. */
  private async reload(): Promise<void> {
    if (this.navigation.shown?.method === 'GET') await this.browser.tab.send('Page.reload', { ignoreCache: true });
  }

  private async startRecording(): Promise<void> {
    const { recording, holder } = this;
    if (recording.state !== 'off') return;
    if (!holder) throw new Problem('Record adds to the capture of a page. Go to a page that is in the archive first.');
    this.services.checkPatchable(holder);
    await this.signIn(holder.seed);
    recording.beginPatching();
    if (this.navigation.shown?.lacks.size) await this.reload();
  }

  private async stopRecording(): Promise<void> {
    if (this.recording.state !== 'on') return;
    await this.recording.end();
    if (!this.notice) this.tellRecorded();
    await this.browser.tab.send('Network.clearBrowserCache');
  }

  private async snapshot(): Promise<void> {
    const { shown, url } = this.navigation;
    const { captures } = this.services.archive;
    if (!shown?.capture) throw new Problem('Only a page that is in the archive can have a snapshot.');
    const snapshot = await takeSnapshot(this.browser.tab);
    if (shown !== this.navigation.shown) throw new Problem('The window went to another page meanwhile. Try again.');
    const route = url.includes('#') ? captures.inCrawl(shown.capture.crawl, url)[0] : undefined;
    this.tell(await this.services.keepSnapshot(route ?? shown.capture, snapshot, this.logIn.isRestricted));
  }
}
