import http from 'node:http';
import { codeOf, messageOf, Problem } from '../../shared/problem.ts';
import { listenAsOwn } from '../capture/network/own-ports.ts';

export interface LocalServer {
  server: http.Server;
  port: number;
  origin: string;
  close(): void;
}

export type LocalHandler = (request: http.IncomingMessage, response: http.ServerResponse) => void | Promise<void>;

/** Another site can point a name of its own at this machine, but cannot make the browser send ours. */
export function isForUs({ headers, socket, url }: http.IncomingMessage): boolean {
  const host = headers.host ?? '';
  const named = URL.parse(`http://${host}`);
  const isOurs =
    (named?.hostname === '127.0.0.1' || named?.hostname === 'localhost') &&
    Number(named.port || 80) === socket.localPort;
  return isOurs && url?.startsWith('/') === true;
}

/** A server on 127.0.0.1. It takes any free port if `port` is taken, unless that one is `required`. */
export async function startLocalServer(handle: LocalHandler, port = 0, required = false): Promise<LocalServer> {
  const server = http.createServer({ maxHeaderSize: 262_144 }, (request, response) => {
    if (!isForUs(request)) return void response.writeHead(403).end();
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    (async () => handle(request, response))().catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(500, { 'Content-Type': 'text/plain; charset=utf-8' }).end(messageOf(error));
    });
  });
  const taken = await listenAsOwn(server, port).catch((error: unknown) => {
    if (!required) return listenAsOwn(server);
    throw new Problem(`Port ${port} cannot be used (${codeOf(error)}). Choose another with --port.`);
  });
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

/** Both names of a port of this machine, for a Content-Security-Policy. */
export function localSources(port: number): string {
  return `http://127.0.0.1:${port} http://localhost:${port}`;
}
