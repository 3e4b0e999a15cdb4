import sirv from 'sirv';
import type { ViewerConfig } from '../../shared/api/replay-frame.ts';
import type { Archive } from '../archive/archive.ts';
import { installedFile } from '../installation.ts';
import { type LocalServer, localSources, sendJson, startLocalServer } from './local-server.ts';
import { replayHandler } from './replay-origin.ts';

export interface Origins {
  /** Serves the renderer. It also is the window's proxy, and as that refuses everything. */
  viewer: LocalServer;
  replay: LocalServer;
  close(): void;
}

interface Options {
  archive: () => Archive | undefined;
  ports: { viewer?: number; replay?: number };
  /** Given by `serve`, which shows the replay pane alone, on exactly the port that was asked for,
   * and withholds what is restricted. */
  shared?: () => NonNullable<ViewerConfig['archive']>;
}

function viewerPolicy(replayPort: number): string {
  return [
    "default-src 'self'",
    "img-src 'self' data:",
    "style-src 'self' 'unsafe-inline'",
    `frame-src ${localSources(replayPort)}`,
    "frame-ancestors 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** Starts the two loopback origins: one for Stillweb's own pages, and one for the captured pages inside them. */
export async function startOrigins({ archive, ports, shared }: Options): Promise<Origins> {
  const files = sirv(installedFile('dist', 'renderer'), { etag: true, extensions: [] });
  let viewerPort = 0;
  const replay = await startLocalServer(
    replayHandler(archive, () => viewerPort, shared !== undefined),
    ports.replay,
  );
  const viewer = await startLocalServer(
    (request, response) => {
      response.setHeader('Content-Security-Policy', viewerPolicy(replay.port));
      // Asks for a process of its own, so that a replayed page that hangs does not hang the app.
      response.setHeader('Origin-Agent-Cluster', '?1');
      response.setHeader('Cache-Control', 'no-cache');
      const path = request.url ?? '';
      if (path === '/config.json')
        return sendJson(response, { replayPort: replay.port, archive: shared?.() } satisfies ViewerConfig);
      if (shared && (path === '/' || path.startsWith('/replay/'))) request.url = '/viewer.html';
      else if (shared && !path.startsWith('/assets/')) return void response.writeHead(404).end();
      else if (path === '/') request.url = '/index.html';
      files(request, response);
    },
    ports.viewer,
    shared !== undefined,
  ).catch((error: unknown) => {
    replay.close();
    throw error;
  });
  viewerPort = viewer.port;
  return { viewer, replay, close: () => [viewer, replay].forEach((server) => server.close()) };
}
