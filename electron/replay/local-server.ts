import http from 'node:http';
import { messageOf } from '../../shared/problem.ts';
import { listenAsOwn } from '../capture/network/own-ports.ts';

export interface LocalServer {
  server: http.Server;
  port: number;
  origin: string;
  close(): void;
}

export type LocalHandler = (request: http.IncomingMessage, response: http.ServerResponse) => void | Promise<void>;

/** Checks the Host header, which guards against DNS rebinding. */
export function hasLocalHost({ headers, socket, url }: http.IncomingMessage): boolean {
  const host = headers.host ?? '';
  const named = URL.parse(`http://${host}`);
  const isOurs =
    (named?.hostname === '127.0.0.1' || named?.hostname === 'localhost') &&
    Number(named.port || 80) === socket.localPort;
  return isOurs && url?.startsWith('/') === true;
}

/** Creates a server without listening. A handler that fails ends only its own response. */
export function createServer(handle: LocalHandler): http.Server {
  return http.createServer({ maxHeaderSize: 262_144 }, (request, response) => {
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    (async () => handle(request, response))().catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(500, { 'Content-Type': 'text/plain; charset=utf-8' }).end(messageOf(error));
    });
  });
}

/** Starts a server on 127.0.0.1. It takes any free port if `port` is taken. */
export async function startLocalServer(handle: LocalHandler, port = 0): Promise<LocalServer> {
  const server = createServer((request, response) =>
    hasLocalHost(request) ? handle(request, response) : void response.writeHead(403).end(),
  );
  const taken = await listenAsOwn(server, port).catch(() => listenAsOwn(server));
  return {
    server,
    port: taken,
    origin: `http://127.0.0.1:${taken}`,
    close: () => server.close().closeAllConnections(),
  };
}

export function sendJson(response: http.ServerResponse, value: unknown): void {
  response
    .writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' })
    .end(JSON.stringify(value));
}

/** Returns both names of a port of this machine, for a Content-Security-Policy. */
export function localSources(port: number): string {
  return `http://127.0.0.1:${port} http://localhost:${port}`;
}
