// Runs the server that others may reach. It has its own ports, and exposes none of the app's methods.
import type { ServerResponse } from 'node:http';
import type { AboutVersion } from '../../../shared/api/replay-frame.ts';
import { replayAddressFault, type ServingSettings } from '../../../shared/api/serving.ts';
import { codeOf, Problem } from '../../../shared/problem.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import type { Capture } from '../../archive/capture.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type ProxyHandler, TabProxy } from '../../capture/browser/proxy.ts';
import { listenAsOwn } from '../../capture/network/own-ports.ts';
import { createServer, type LocalHandler, localSources, startLocalServer } from '../../replay/local-server.ts';
import type { CaptureRule } from '../../replay/lookup.ts';
import { replayHandler } from '../../replay/replay-origin.ts';
import { SeedStore } from '../../seeds/seed-store.ts';
import { factsOfVersion } from '../citations/about-version.ts';
import { viewerPage } from '../publish/pages/viewer.ts';
import { openScope, Publication } from '../publish/publication.ts';
import { SitePictures } from '../publish/site-pictures.ts';
import { addressesOf, baseFor, isForReplayName, proxyAddressOf, replayBaseFor } from './addresses.ts';
import { Authority } from './proxy/authority.ts';
import { proxyHandler } from './proxy/proxy.ts';
import { ROUTES } from './routes.ts';
import { type Site, sendMissing, sendPage, sendText, UNAVAILABLE } from './site.ts';

export interface SharedServer {
  addresses: string[];
  /** This is the proxy's address, if one was asked for. */
  proxy?: string;
  close(): void;
}

interface Source extends Pick<Site, 'catalog' | 'profile'> {
  /** Without a browser, a page that was captured without one gets no thumbnail. */
  browser?: BrowserSource;
  /** Brings the catalog up to date, where this process is not the archive's writer. */
  refresh?: () => Promise<void>;
  /** Opens the archive anew, where its owner does not restart this server for that. */
  reopen?: () => Promise<Catalog>;
}

const UNKNOWN_NAME = 'This archive is not shared under that name. Its keeper can give the name as the public address.';

function portProblem(port: number, error: unknown): Problem {
  const cause = codeOf(error) === 'EADDRINUSE' ? 'is taken by another program' : `cannot be used (${codeOf(error)})`;
  return new Problem(`Port ${port} ${cause}. Choose another port.`);
}

async function startProxy(handler: ProxyHandler, { folder }: Source['profile'], wanted: number, host: string) {
  const authority = await Authority.ofProfile(folder);
  const proxy = new TabProxy((name) => authority.contextFor(name), { isShared: true });
  proxy.handler = handler;
  const port = await proxy.listen(wanted, host).catch((error: unknown) => Promise.reject(portProblem(wanted, error)));
  return { port, certificate: authority.certificate, spki: authority.spki, close: () => proxy.close() };
}

function aboutVersion(catalog: Catalog, capture: Capture): AboutVersion {
  const { archive, access, records } = catalog;
  const record = records.byUrl(capture.url);
  const open = archive.captures.at(capture.url).filter((one) => !one.requestKey && access.allowsCapture(one));
  const versions = [...new Set(open.map(({ time }) => toTimestamp(time)))].sort();
  return { ...factsOfVersion(catalog, record && access.allowsRecord(record) ? record : undefined, capture), versions };
}

export async function startSharedServer(
  { catalog: first, profile, browser, refresh, reopen }: Source,
  settings: ServingSettings,
): Promise<SharedServer> {
  const fault = replayAddressFault(settings);
  if (fault) throw new Problem(fault);
  let catalog = first;
  let store = new SeedStore(catalog.archive.journal);
  let reopening: Promise<Catalog> | undefined;
  const reopenIfStale = async () => {
    if (reopen && !reopening && catalog.archive.isStale) reopening = reopen().finally(() => (reopening = undefined));
    const reopened = await reopening;
    if (reopened && reopened !== catalog) [catalog, store] = [reopened, new SeedStore(reopened.archive.journal)];
  };
  /** A request that meets a damaged cache is answered from the rebuilt one. */
  const mending =
    <Request extends { method?: string }>(handle: (request: Request, response: ServerResponse) => unknown) =>
    async (request: Request, response: ServerResponse): Promise<void> => {
      await reopenIfStale();
      const used = catalog;
      try {
        await handle(request, response);
      } catch (error) {
        await reopenIfStale();
        if (catalog === used || response.headersSent || request.method === 'POST') throw error;
        await handle(request, response);
      }
    };
  const accessNow = (): CaptureRule => {
    const { archive, access } = catalog;
    archive.journal.refresh();
    return (capture) => access.allowsCapture(capture);
  };
  let port = 0;
  let proxy: Awaited<ReturnType<typeof startProxy>> | undefined;
  const sendReplay = replayHandler({
    archive: () => catalog.archive,
    framers: () => URL.parse(settings.publicUrl)?.origin ?? localSources(port),
    access: accessNow,
    describe: (capture) => aboutVersion(catalog, capture),
  });
  const replay = await startLocalServer(mending(sendReplay));
  const pictures = new SitePictures(browser);
  const publication = () => new Publication(catalog, store, openScope(catalog));

  const respond: LocalHandler = async (request, response) => {
    if (isForReplayName(request, settings)) return sendReplay(request, response);
    const { archive, access } = catalog;
    response.setHeader('X-Content-Type-Options', 'nosniff');
    // What is open now may be restricted in a moment.
    response.setHeader('Cache-Control', 'no-store');
    const base = baseFor(request, settings);
    if (!base) return sendText(response, 403, UNKNOWN_NAME);
    const name = request.url?.split(/[/?]/)[1] ?? '';
    const route = Object.hasOwn(ROUTES, name) ? ROUTES[name] : undefined;
    if (!route) return sendMissing({ base }, response);
    const runsAt = replayBaseFor(request, settings, replay.port);
    const sendViewer = runsAt
      ? () => sendPage(response, viewerPage(publication(), { root: `${base}/`, replay: runsAt }))
      : undefined;
    archive.journal.refresh();
    await refresh?.();
    // A harvester would mistake missing records for deleted ones.
    if (access.problem) return sendText(response, 503, UNAVAILABLE);
    return route({ archive, catalog, profile, base, publication, pictures, sendViewer, proxy }, request, response);
  };
  const server = createServer(mending(respond));

  const close = () => {
    server.close().closeAllConnections();
    replay.close();
    proxy?.close();
    void pictures.close();
  };

  const host = settings.toNetwork ? '0.0.0.0' : '127.0.0.1';
  try {
    port = await listenAsOwn(server, settings.port, host).catch((error: unknown) => {
      throw portProblem(settings.port, error);
    });
    if (settings.proxyPort !== undefined) {
      const sendProxied = proxyHandler(() => catalog, settings.proxyDate);
      proxy = await startProxy(mending(sendProxied), profile, settings.proxyPort, host);
    }
  } catch (error) {
    close();
    throw error;
  }
  return { addresses: addressesOf(settings, port), proxy: proxy && proxyAddressOf(settings, proxy.port), close };
}
