import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv from 'sirv';
import { installedFile } from '../installation.ts';
import { localSources } from './local-server.ts';

function viewerPolicy(replayPort: number, socketPort: number | undefined): string {
  return [
    "default-src 'self'",
    ...(socketPort ? [`connect-src 'self' ws://127.0.0.1:${socketPort}`] : []),
    "img-src 'self' data:",
    "style-src 'self' 'unsafe-inline'",
    `frame-src ${localSources(replayPort)}`,
    "frame-ancestors 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** Sends the built renderer's files, whose pages may frame the replay origin and nothing else. */
export function viewerFiles(replayPort: number, socketPort?: number) {
  const files = sirv(installedFile('dist', 'renderer'), { etag: true, extensions: [] });
  return (request: IncomingMessage, response: ServerResponse, path = request.url): void => {
    response.setHeader('Content-Security-Policy', viewerPolicy(replayPort, socketPort));
    // The header requests a separate process, so that a replayed page that hangs does not hang the app.
    response.setHeader('Origin-Agent-Cluster', '?1');
    response.setHeader('Cache-Control', 'no-cache');
    files(Object.assign(request, { url: path }), response);
  };
}
