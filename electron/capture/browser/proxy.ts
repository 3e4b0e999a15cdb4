import http from 'node:http';
import { Duplex } from 'node:stream';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { bareHostOf } from '../../../shared/url/address.ts';
import { transcriptUrl } from '../../../shared/websocket.ts';
import { collect } from '../../warc/content-coding.ts';
import { Fields } from '../../warc/http-head.ts';
import type { Certificate } from '../network/certificate.ts';
import { listenAsOwn } from '../network/own-ports.ts';
import type { WebRequest } from '../network/upstream.ts';

const MAX_REQUEST_BYTES = 10_000_000;
const TLS_HANDSHAKE = 0x16;
/** A visitor's connection is dropped after this much silence. */
const IDLE_MS = 300_000;

/** A request that has no response when the handler returns fails in the page as a network error. */
export type ProxyHandler = (request: WebRequest, response: http.ServerResponse) => Promise<void>;

type ContextSource = (host: string) => SecureContext | Promise<SecureContext>;

/** Recognizes Chromium's own requests for updates, autofill and reports. No page can send these marks. */
function isBrowsersOwn({ fields }: WebRequest): boolean {
  const isUnprompted = fields.get('sec-fetch-site') === 'none' && fields.get('sec-fetch-mode') !== 'navigate';
  return isUnprompted || /csp-report|reports\+json|text\/ping/.test(fields.get('content-type') ?? '');
}

export function isNavigation({ fields }: WebRequest): boolean {
  // Over plain HTTP the browser sends no Sec-Fetch fields.
  return fields.get('sec-fetch-mode') === 'navigate' || fields.get('upgrade-insecure-requests') === '1';
}

/** Recognizes media players, which ask for identity coding, and event streams. Both outlast the page's load. */
export function isMedia({ fields }: WebRequest): boolean {
  return fields.get('accept') === 'text/event-stream' || (fields.get('accept-encoding') ?? '').startsWith('identity');
}

/** A script's range request also asks for identity coding, but without the weights that players add. */
export function isScriptsRange({ fields }: WebRequest): boolean {
  return fields.get('accept-encoding') === 'identity';
}

/**
 * Proxies one tab. With a port for each tab, every request belongs to a known page, also those of workers
 * and frames. It tunnels nothing: HTTPS is opened with the run's certificate, and a WebSocket reaches
 * the handler as the request for its transcript.
 */
export class TabProxy {
  handler: ProxyHandler | undefined;
  private readonly server = http.createServer({ maxHeaderSize: 262_144, keepAliveTimeout: 0, requestTimeout: 0 });
  private readonly tunnels = new Set<Duplex>();
  private readonly origins = new WeakMap<object, string>();
  private readonly contextFor: ContextSource;

  /** A proxy that `isShared` serves other people's browsers, which need a certificate for each host. */
  constructor(certificate: Certificate | ContextSource, { isShared = false } = {}) {
    if (typeof certificate === 'function') this.contextFor = certificate;
    else {
      const context = createSecureContext(certificate);
      this.contextFor = () => context;
    }
    if (isShared) this.server.on('connection', (socket) => socket.setTimeout?.(IDLE_MS, () => socket.destroy()));
    this.server.on('request', (request, response) => void this.handle(request, response));
    this.server.on('connect', (request, socket) => void this.openTunnel(request, socket).catch(() => socket.destroy()));
    this.server.on('upgrade', (request, socket) => void this.handleUpgrade(request, socket));
  }

  listen(port?: number, host?: string): Promise<number> {
    return listenAsOwn(this.server, port, host);
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
    for (const tunnel of this.tunnels) tunnel.destroy();
  }

  private async openTunnel(request: http.IncomingMessage, socket: Duplex): Promise<void> {
    this.tunnels.add(socket);
    socket.on('error', () => socket.destroy()).once('close', () => this.tunnels.delete(socket));
    const secureContext = await this.contextFor(bareHostOf(new URL(`https://${request.url}`)));
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    socket.once('readable', () => {
      const opening = socket.read() as Buffer | null;
      if (!opening) return void socket.destroy();
      socket.unshift(opening);
      if (opening[0] !== TLS_HANDSHAKE) {
        // The browser asks for a tunnel for a plain WebSocket too.
        const plain = Duplex.from({ readable: socket, writable: socket });
        this.origins.set(plain, `http://${request.url}`);
        return void this.server.emit('connection', plain);
      }
      const secure = new TLSSocket(socket as TLSSocket, { isServer: true, secureContext });
      this.origins.set(secure, `https://${request.url}`);
      this.server.emit('connection', secure);
    });
  }

  private async handleUpgrade(incoming: http.IncomingMessage, socket: Duplex): Promise<void> {
    const { handler } = this;
    socket.on('error', () => socket.destroy());
    const { PageSocket } = await import('../websocket/page-socket.ts');
    const pageSocket = new PageSocket(incoming, socket);
    try {
      const url = transcriptUrl(new URL(`${this.origins.get(socket)}${incoming.url}`).href);
      const request = { url, method: 'GET', fields: Fields.fromRaw(incoming.rawHeaders), pageSocket };
      await handler?.(request, pageSocket.discardedResponse());
    } catch {
      // The page hung up, or the request came through no tunnel. Handlers report their own failures.
    }
    pageSocket.refuseIfUnanswered();
  }

  private async handle(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { handler } = this;
    try {
      const url = new URL((this.origins.get(incoming.socket) ?? '') + incoming.url);
      const body = incoming.method === 'GET' ? undefined : await collect(incoming, MAX_REQUEST_BYTES);
      const request = {
        url: url.href,
        method: incoming.method ?? 'GET',
        fields: Fields.fromRaw(incoming.rawHeaders),
        body,
      };
      const isWhole = (body?.length ?? 0) < MAX_REQUEST_BYTES;
      if (isWhole && /^https?:$/.test(url.protocol) && !isBrowsersOwn(request)) await handler?.(request, response);
    } catch {
      // The page hung up, or this was no proxy request. Handlers report their own failures.
    }
    if (response.writableEnded) return;
    // On a dropped connection Chromium would retry, so it gets a response that it cannot accept.
    if (response.headersSent) response.destroy();
    else response.socket?.end('HTTP/1.1 502 Refused\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n');
  }
}
