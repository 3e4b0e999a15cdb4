// Runs the server that others may reach. It has its own ports, and exposes none of the app's methods.
import type { ViewerConfig } from '../../../shared/api/replay-frame.ts';
import type { ServingSettings } from '../../../shared/api/serving.ts';
import { codeOf, Problem } from '../../../shared/problem.ts';
import { listenAsOwn } from '../../capture/network/own-ports.ts';
import { createServer, sendJson, startLocalServer } from '../../replay/local-server.ts';
import type { CaptureRule } from '../../replay/lookup.ts';
import { replayHandler } from '../../replay/replay-origin.ts';
import { viewerFiles } from '../../replay/viewer-files.ts';
import { addressesOf, baseFor, isOnThisComputer } from './addresses.ts';
import { ROUTES } from './routes.ts';
import { type Site, sendText } from './site.ts';

export interface SharedServer {
  addresses: string[];
  close(): void;
}

interface Source extends Pick<Site, 'catalog' | 'profile'> {
  /** Brings the catalog up to date, where this process is not the archive's writer. */
  refresh?: () => Promise<void>;
}

const UNKNOWN_NAME = 'This archive is not shared under that name. Its keeper can give the name as the public address.';
const UNAVAILABLE = 'This archive is not available at present. Its keeper can see why under Fixity.';

export async function startSharedServer(
  { catalog, profile, refresh }: Source,
  settings: ServingSettings,
): Promise<SharedServer> {
  const { archive, access } = catalog;
  const accessNow = (): CaptureRule => {
    archive.journal.refresh();
    return (capture) => access.allowsCapture(capture);
  };
  let port = 0;
  const sendReplay = replayHandler(
    () => archive,
    () => port,
    accessNow,
  );
  const replay = await startLocalServer(sendReplay);
  const sendFile = viewerFiles(replay.port);
  const config: ViewerConfig = { replayPort: replay.port, archive: { name: archive.name } };

  const server = createServer(async (request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    // What is open now may be restricted in a moment.
    response.setHeader('Cache-Control', 'no-store');
    const base = baseFor(request, settings);
    if (!base) return sendText(response, 403, UNKNOWN_NAME);
    const name = request.url?.split(/[/?]/)[1] ?? '';
    const isHere = isOnThisComputer(request, settings);
    if (isHere && name === 'config.json') return sendJson(response, config);
    if (isHere && name === 'assets') return sendFile(request, response);

    const route = Object.hasOwn(ROUTES, name) ? ROUTES[name] : undefined;
    if (!route) return sendText(response, 404, `Nothing is here. Begin at ${base}/`);
    const sendViewer = isHere ? () => sendFile(request, response, '/viewer.html') : undefined;
    archive.journal.refresh();
    await refresh?.();
    // A harvester would mistake missing records for deleted ones.
    if (access.problem) return sendText(response, 503, UNAVAILABLE);
    return route({ archive, catalog, profile, base, sendViewer }, request, response);
  });

  try {
    port = await listenAsOwn(server, settings.port, settings.toNetwork ? '0.0.0.0' : '127.0.0.1');
  } catch (error) {
    replay.close();
    const cause = codeOf(error) === 'EADDRINUSE' ? 'is taken by another program' : `cannot be used (${codeOf(error)})`;
    throw new Problem(`Port ${settings.port} ${cause}. Choose another port.`);
  }
  return {
    addresses: addressesOf(settings, port),
    close() {
      server.close().closeAllConnections();
      replay.close();
    },
  };
}
