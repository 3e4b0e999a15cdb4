import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { messageOf } from '../../../shared/problem.ts';
import { installedFile } from '../../installation.ts';
import { CAPTURE_PIXEL_RATIO } from '../../warc/pixel-ratio.ts';
import { type BrowserState, type Cookies, cookieList, toBrowser } from '../cookies.ts';
import { AGENT_NAME, type Agent } from '../in-page/protocol.ts';
import { userAgentOverride } from '../network/identity.ts';
import type { Shortage } from './memory-guard.ts';
import type { TabProxy } from './proxy.ts';
import { forgettingScript, restoringScript } from './storage.ts';
import { type Frame, type Tab, VIEWPORT } from './tab.ts';
import type { Traffic } from './traffic.ts';

const SUBFRAME_MS = 3000;
/** A worker that computes for longer than this is not waited for again. */
const WORKER_MS = 20_000;
const PICTURE_MS = 15_000;
/** After this many pictures in a row have hung, the tab is asked for no more. */
const MAX_HUNG_PICTURES = 2;
const DATABASES = 'indexeddb,cache_storage,file_systems,service_workers';
/** The tab is only ever drawn at the thumbnail's size, which spares a second drawing. A page cannot tell. */
const THUMBNAIL = { x: 0, y: 0, ...VIEWPORT, scale: 0.375 };
const NOT_AWAITED = ['Media', 'EventSource', 'Ping', 'WebSocket', 'Preflight', 'CSPViolationReport'];

const evaluated = z.object({ result: z.object({ value: z.unknown().optional() }) });

interface RequestEvent {
  requestId: string;
  type?: string;
  request: { url: string; postData?: string };
}

/** The browser could not finish with a page. The tab is not used again. */
export class VisitFailure extends Error {
  constructor(
    readonly kind: 'crashed' | 'hung' | Shortage,
    message: string,
  ) {
    super(message);
  }
}

/** Wraps a tab, its proxy and its agent, so that every command ends in a result or a VisitFailure. */
export class DrivenTab {
  visits = 0;
  /** This is the seed whose files are in the tab's cache. */
  cacheOwner: string | undefined;
  traffic: Traffic | undefined;
  isGone = false;
  hasServiceWorker = false;
  /** The script that restores a sign-in's storage cannot be taken back, and runs in frames too. */
  holdsSignIn = false;
  private watchesNetwork = false;
  private cookieVersion = 0;
  private hungPictures = 0;
  private signedIn: BrowserState['storage'] | undefined;
  /** Holds the identifiers of the scripts that are replaced from page to page. */
  private readonly scripts = new Map<'clock' | 'forgetting', object>();
  private readonly waiting = new Set<(failure: VisitFailure) => void>();
  private onLoadEvent: ((name: string, loaderId: string) => void) | undefined;
  private readonly storages = new WeakSet<object>();
  private readonly silentFrames = new WeakSet<Frame>();

  constructor(
    private readonly tab: Tab,
    readonly proxy: TabProxy,
    private readonly timeoutMs: number,
  ) {
    tab.onGone(() => this.abandon());
    tab.on('Network.requestWillBeSent', (event) => {
      const { requestId, type, request } = event as RequestEvent;
      if (!NOT_AWAITED.includes(type ?? '')) this.traffic?.announce(requestId, request.url, request.postData ?? '');
    });
    for (const end of ['Network.loadingFinished', 'Network.loadingFailed']) {
      tab.on(end, (event) => this.traffic?.finished((event as RequestEvent).requestId));
    }
    tab.on('Page.lifecycleEvent', (event) => {
      const { name, loaderId } = event as { name: string; loaderId: string };
      this.onLoadEvent?.(name, loaderId);
    });
    tab.on('Page.javascriptDialogOpening', (event) => {
      const accept = (event as { type: string }).type === 'beforeunload';
      this.send('Page.handleJavaScriptDialog', { accept }).catch(() => {});
    });
  }

  async prepare(): Promise<void> {
    await Promise.all([
      this.send('Page.enable'),
      this.send('Page.setLifecycleEventsEnabled', { enabled: true }),
      this.watchNetwork(true),
      this.send('Emulation.setDeviceMetricsOverride', {
        ...VIEWPORT,
        deviceScaleFactor: CAPTURE_PIXEL_RATIO,
        mobile: false,
        viewport: THUMBNAIL,
      }),
      this.send('Emulation.setUserAgentOverride', userAgentOverride()),
      this.guard(this.tab.addScript(readFileSync(installedFile('dist', 'page-agent.js'), 'utf8'))),
      this.replaceScript('forgetting', forgettingScript()),
    ]);
  }

  /** Switches the page's network events on or off. Those for cached files are a tenth of a page's cost. */
  async watchNetwork(isWanted: boolean): Promise<void> {
    if (isWanted === this.watchesNetwork || (!isWanted && this.hasServiceWorker)) return;
    this.watchesNetwork = isWanted;
    if (!isWanted) return void (await this.send('Network.disable'));
    await Promise.all([
      this.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 2000 }),
      // A site's service worker may install itself, but later pages must still come by the proxy.
      this.send('Network.setBypassServiceWorker', { bypass: true }),
    ]);
  }

  /** Resolves once the document is parsed, with a promise of its load event. */
  async navigate(url: string): Promise<{ loaded: Promise<void> }> {
    const seen = new Set<string>();
    let check = () => {};
    this.onLoadEvent = (name, loader) => {
      seen.add(`${name} ${loader}`);
      check();
    };
    const { loaderId, errorText } = (await this.send('Page.navigate', { url })) as {
      loaderId?: string;
      errorText?: string;
    };
    if (errorText) throw new VisitFailure('hung', `The browser could not show the page (${errorText}).`);
    const reached = (...names: string[]) =>
      new Promise<void>((resolve) => {
        check = () => names.some((name) => seen.has(`${name} ${loaderId}`)) && resolve();
        check();
      });
    // A slow script in the page's head is no hang, as long as it is being fetched.
    await this.guard(reached('DOMContentLoaded', 'load', 'networkIdle'), () => (this.traffic?.openAtProxy ?? 0) > 0);
    return { loaded: reached('load') };
  }

  /** Calls the agent of the page itself. */
  async callAgent<Schema extends z.ZodType>(
    schema: Schema,
    name: keyof Agent,
    ...args: string[]
  ): Promise<z.output<Schema> | undefined> {
    const expression = callOf(name, args);
    const reply = await this.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    return schema.safeParse(evaluated.parse(reply).result.value).data;
  }

  /** Calls the agent of each subframe. Frames that vanish or hang are left out. */
  async callSubframes<Schema extends z.ZodType>(schema: Schema, name: keyof Agent): Promise<z.output<Schema>[]> {
    const replies = await this.evaluateIn(await this.guard(this.tab.subframes()), callOf(name, []), SUBFRAME_MS);
    return replies.flatMap((reply) => {
      const parsed = schema.safeParse(reply);
      return parsed.success ? [parsed.data] : [];
    });
  }

  /** Resolves once every worker has finished what it is computing, since only then can it evaluate anything. */
  async awaitWorkers(): Promise<void> {
    await this.evaluateIn(
      await this.guard(this.tab.workers()),
      'new Promise((resolve) => setTimeout(resolve))',
      WORKER_MS,
    );
  }

  async hasSubframes(): Promise<boolean> {
    return (await this.guard(this.tab.subframes())).length > 0;
  }

  async thumbnail(): Promise<Buffer> {
    const shot = await this.send('Page.captureScreenshot', {
      format: 'jpeg',
      quality: 75,
      clip: THUMBNAIL,
      optimizeForSpeed: true,
    });
    return Buffer.from((shot as { data: string }).data, 'base64');
  }

  /** Returns undefined if the browser gives no picture, which must cost the page nothing else. */
  async thumbnailIfAny(): Promise<Buffer | undefined> {
    if (this.hungPictures >= MAX_HUNG_PICTURES) return undefined;
    const cancel = new AbortController();
    const hanging = sleep(Math.min(PICTURE_MS, this.timeoutMs / 2), undefined, cancel).then(
      () => void this.hungPictures++,
    );
    const picture = await Promise.race([this.thumbnail(), hanging]).catch(() => undefined);
    cancel.abort();
    if (picture) this.hungPictures = 0;
    return picture;
  }

  /** A file that comes from the cache never reaches the proxy, so another seed would not be known to hold it. */
  async useCacheFor(seed: string): Promise<void> {
    if (this.cacheOwner !== undefined && this.cacheOwner !== seed) await this.send('Network.clearBrowserCache');
    this.cacheOwner = seed;
  }

  async loadCookies(jar: Cookies): Promise<void> {
    const changed = jar.changedSince(this.cookieVersion);
    this.cookieVersion = jar.version;
    // Cookies are set one by one, since Chromium refuses a whole list for one cookie that it dislikes.
    await this.guard(
      Promise.allSettled(changed.map((cookie) => this.tab.send('Network.setCookie', toBrowser(cookie)))),
    );
  }

  /** Gives the next page the storage of a sign-in, or none at all. */
  async loadStorage(storage: BrowserState['storage'] | undefined): Promise<void> {
    if (storage !== this.signedIn) await this.replaceScript('forgetting', forgettingScript(storage));
    this.signedIn = storage;
    if (!storage || this.storages.has(storage)) return;
    this.storages.add(storage);
    this.holdsSignIn ||= Object.keys(storage).length > 0;
    await this.guard(this.tab.addScript(restoringScript(storage)));
  }

  /** Sets the clock of the documents that are loaded from now on. */
  async setClock(time: number): Promise<void> {
    await this.replaceScript('clock', `{ const now = Date.now; Date.now = () => now() + ${time - Date.now()}; }`);
  }

  /** Deletes what an origin keeps in IndexedDB, the cache storage and its private file system. */
  async clearDatabases(origin: string): Promise<void> {
    await this.send('Storage.clearDataForOrigin', { origin, storageTypes: DATABASES });
  }

  async clearCookies(): Promise<void> {
    await this.send('Network.clearBrowserCookies');
  }

  async saveCookies(jar: Cookies): Promise<void> {
    jar.takeFromTab(cookieList.parse(await this.send('Network.getCookies')).cookies, this.cookieVersion);
  }

  async close(): Promise<void> {
    this.abandon();
    this.proxy.close();
    await this.tab.close().catch(() => {});
  }

  private async replaceScript(name: 'clock' | 'forgetting', source: string): Promise<void> {
    const old = this.scripts.get(name);
    if (old) await this.send('Page.removeScriptToEvaluateOnNewDocument', old);
    this.scripts.set(name, (await this.send('Page.addScriptToEvaluateOnNewDocument', { source })) as object);
  }

  /** A frame that does not reply in time yields undefined, and is not called again. */
  private evaluateIn(frames: Frame[], expression: string, timeoutMs: number): Promise<unknown[]> {
    const replies = frames
      .filter((frame) => !this.silentFrames.has(frame))
      .map(async (frame) => {
        const cancel = new AbortController();
        const silence = sleep(timeoutMs, frame, cancel).then((silent) => void this.silentFrames.add(silent));
        const reply = await Promise.race([frame.evaluate(expression), silence]).catch(() => undefined);
        cancel.abort();
        return reply;
      });
    return Promise.all(replies);
  }

  private abandon(): void {
    this.isGone = true;
    for (const fail of this.waiting) fail(crashed());
  }

  private send(method: string, params?: object): Promise<unknown> {
    return this.guard(this.tab.send(method, params));
  }

  private guard<Result>(work: Promise<Result>, isStillWorking = () => false): Promise<Result> {
    return new Promise((resolve, reject) => {
      const end = () => {
        clearInterval(timer);
        this.waiting.delete(fail);
      };
      const fail = (failure: VisitFailure) => {
        end();
        reject(failure);
      };
      const hung = () => new VisitFailure('hung', 'The page’s scripts stopped answering.');
      const timer = setInterval(() => isStillWorking() || fail(hung()), this.timeoutMs);
      this.waiting.add(fail);
      if (this.isGone) fail(crashed());
      work.finally(end).then(resolve, (error: unknown) => {
        reject(new VisitFailure('crashed', `The browser lost the page (${messageOf(error).split('\n')[0]}).`));
      });
    });
  }
}

function crashed(): VisitFailure {
  return new VisitFailure('crashed', 'The browser crashed on this page.');
}

function callOf(name: string, args: string[]): string {
  return `globalThis.${AGENT_NAME}?.${name}(...${JSON.stringify(args)})`;
}
