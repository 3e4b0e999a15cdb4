import type { ViewerConfig } from '../../shared/api/replay-frame.ts';
import { OBJECT_PATH, VERSION_PAGE_PATH } from '../../shared/metadata/viewing.ts';
import type { Archive } from '../archive/archive.ts';
import { addOwnPort } from '../capture/network/own-ports.ts';
import { type LocalHandler, type LocalServer, localSources, sendJson, startLocalServer } from './local-server.ts';
import { type ReplayAccess, type ReplayWatcher, replayHandler } from './replay-origin.ts';
import { viewerFiles } from './viewer-files.ts';

export interface Origins {
  /** Serves the renderer. It is also the window's proxy, and refuses every proxied request. */
  viewer: LocalServer;
  replay: LocalServer;
  close(): void;
}

interface Options {
  archive: () => Archive | undefined;
  sendObject: LocalHandler;
  ports: { viewer?: number; replay?: number };
  /** The window may connect to this port too, where its host carries the contract. */
  socketPort?: number;
  access?: ReplayAccess;
  watcher?: ReplayWatcher;
}

/** Starts the app's two loopback origins: one for its own pages, and one for the captured pages inside them. */
export async function startOrigins({
  archive,
  sendObject,
  ports,
  socketPort,
  access,
  watcher,
}: Options): Promise<Origins> {
  let viewerPort = 0;
  if (socketPort) addOwnPort(socketPort);
  const replay = await startLocalServer(
    replayHandler({ archive, framers: () => localSources(viewerPort), access, watcher }),
    ports.replay,
  );
  const sendFile = viewerFiles(replay.port, socketPort);
  const viewer = await startLocalServer((request, response) => {
    const isObject = [OBJECT_PATH, VERSION_PAGE_PATH].some((path) => path.test(request.url ?? ''));
    if (isObject) return sendObject(request, response);
    if (request.url === '/config.json')
      sendJson(response, { replayPort: replay.port, socketPort } satisfies ViewerConfig);
    else sendFile(request, response, request.url === '/' ? '/index.html' : request.url);
  }, ports.viewer);
  viewerPort = viewer.port;
  return { viewer, replay, close: () => [viewer, replay].forEach((server) => server.close()) };
}
