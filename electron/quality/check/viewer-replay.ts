// Loads pages in the viewer as the pane has it: wabac on a replay origin, in a sandboxed frame of another origin.
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { REPLAY_SANDBOX, type ReplayCommand } from '../../../shared/api/replay-frame.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import { OpenPage, type PageSource } from '../../capture/browser/open-page.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import type { TabPool } from '../../capture/browser/tab-pool.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { escapeHtml } from '../../markup/html.ts';
import { REPLAY_PREFIX } from '../../replay/in-browser/paths.ts';
import { type LocalServer, localSources, startLocalServer } from '../../replay/local-server.ts';
import type { CaptureRule } from '../../replay/lookup.ts';
import { type ReplayWatcher, replayHandler } from '../../replay/replay-origin.ts';
import { Fields } from '../../warc/http-head.ts';
import { isNoise } from './noise.ts';
import { loadAndPresent, PAGE_MS, type PageToShow, readThrough, type Sight, tryControls } from './sight.ts';
import { withViewerTabs } from './viewer-tab.ts';

/** The host page is served by the tab's proxy, so nothing listens on this port. */
const HOST_PORT = 8080;
/** Tells the replay origin's watcher which load a lookup belongs to. */
const LOAD_FIELD = 'x-stillweb-load';
const OF_THE_HOP = /^(?:(?:proxy-)?connection|keep-alive|transfer-encoding)$/;
const REWRITTEN = new RegExp(`^.*?/${REPLAY_PREFIX}\\d*(?:[a-z]+_)?/`);

export interface ViewerLoad {
  sight: Sight | VisitFailure;
  /** The page's controls asked for these addresses in vain. */
  missedByControls: string[];
}

function hostPage(replayOrigin: string, { url, capture }: PageToShow): string {
  const command: ReplayCommand = { type: 'open', url, timestamp: toTimestamp(capture.time) };
  return `<!doctype html><link rel="icon" href="data:,">
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<body data-command="${escapeHtml(JSON.stringify(command))}"><script>
  const open = ({ source }) => source.postMessage(JSON.parse(document.body.dataset.command), '*');
  addEventListener('message', open, { once: true });
</script><iframe src="${replayOrigin}/frame.html" sandbox="${REPLAY_SANDBOX}"></iframe>`;
}

export class ViewerReplay {
  private loads = 0;

  private constructor(
    private readonly server: LocalServer,
    private readonly pool: TabPool,
    private readonly misses: Map<string, Set<string>>,
  ) {}

  static async start(
    { archive, allows }: { archive: Archive; allows: CaptureRule },
    browser: BrowserSource,
    newPool: (source: BrowserSource) => TabPool,
  ): Promise<ViewerReplay> {
    const misses = new Map<string, Set<string>>();
    const watcher: ReplayWatcher = {
      shows: () => {},
      lookedUp(_archive, { url, method, fields }, capture) {
        if (!capture && method === 'GET' && !isNoise(url)) misses.get(fields.get(LOAD_FIELD) ?? '')?.add(url);
      },
    };
    const handler = replayHandler({
      archive: () => archive,
      framers: () => localSources(HOST_PORT),
      access: () => allows,
      watcher,
    });
    const server = await startLocalServer(handler);
    const pool = newPool(withViewerTabs(browser, server.origin));
    return new ViewerReplay(server, pool, misses);
  }

  /** The page's controls are tried only if `hasActiveControls` says that this is worth the time. */
  async load(wanted: PageToShow, hasActiveControls: () => Promise<boolean>): Promise<ViewerLoad> {
    const { pool, misses } = this;
    const id = String(this.loads++);
    const missed = new Set<string>();
    const source: PageSource = {
      url: `http://127.0.0.1:${HOST_PORT}/${id}`,
      sendPage: async (_request, response) => {
        response
          .writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' })
          .end(hostPage(this.server.origin, wanted));
      },
      sendPart: (request, response) => this.forward(id, request, response),
    };
    let sight: Sight | VisitFailure | undefined;
    try {
      await pool.use(async (tab) => {
        const page = new OpenPage(tab, source, pool.visitHistory, performance.now() + PAGE_MS);
        await tab.clearCookies();
        sight = await readThrough(page, await loadAndPresent(page), (url) => url.replace(REWRITTEN, ''));
        misses.set(id, missed);
        if (await hasActiveControls()) await tryControls(page, pool.visitHistory);
        await page.close();
      });
    } catch (error) {
      if (!(error instanceof VisitFailure)) throw error;
      sight ??= error;
    } finally {
      misses.delete(id);
    }
    return { sight: sight ?? new VisitFailure('crashed', 'The browser lost the page.'), missedByControls: [...missed] };
  }

  async close(): Promise<void> {
    await this.pool.close();
    this.server.close();
  }

  /** Passes a request on to the replay origin. Any other is refused, as the app's window does. */
  private async forward(id: string, { url, method, fields, body }: WebRequest, response: ServerResponse) {
    const { origin, port } = this.server;
    if (!url.startsWith(`${origin}/`)) return;
    const headers = Object.fromEntries(fields.without(OF_THE_HOP).with({ [LOAD_FIELD]: id }).list);
    const outgoing = http.request({ host: '127.0.0.1', port, path: url.slice(origin.length), method, headers });
    // A connection that is reset in mid-response fails the request too, which would end the process.
    outgoing.on('error', () => response.headersSent && response.destroy());
    const [incoming] = (await once(outgoing.end(body), 'response')) as [IncomingMessage];
    response.writeHead(incoming.statusCode ?? 502, Fields.fromRaw(incoming.rawHeaders).without(OF_THE_HOP).list.flat());
    await pipeline(incoming, response);
  }
}
