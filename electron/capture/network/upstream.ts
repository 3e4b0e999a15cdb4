import QuickLRU from 'quick-lru';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { codeOf } from '../../../shared/problem.ts';
import { socketUrl } from '../../../shared/websocket.ts';
import { codingsOf, collect, decoded } from '../../warc/content-coding.ts';
import { Fields, type HttpHead, redirectTarget, statusOf } from '../../warc/http-head.ts';
import {
  type Connection,
  connectionReset,
  NoResponse,
  type Peer,
  type ResponseBody,
  type WebRequest,
} from './connection.ts';
import { Connections } from './connections.ts';
import { describeFailure, FetchFailure } from './failure.ts';
import { Http1Connection } from './http1.ts';
import { withOwnHeaders } from './messages.ts';
import type { Network } from './network.ts';
import { AddressGuard, type Reach } from './reach.ts';
import { TlsConnector } from './tls.ts';
import { forwardingFields, openTransport, proxyRefusal, type Route } from './transport.ts';

export type { Peer, WebRequest };

/** Holds a response whose head has arrived and whose body is still to be read. */
export interface LiveResponse {
  /** This is the request as it was sent, at `time` and with `reach`. */
  request: WebRequest;
  time: number;
  reach: Reach;
  head: HttpHead;
  body: ResponseBody;
  protocol: Connection['protocol'];
  peer: Peer;
  /** The server's address is unknown behind a proxy. */
  ip: string | undefined;
}

type Received = Pick<LiveResponse, 'head' | 'body' | 'protocol' | 'peer'>;

/** Stands for the connections that one reach has to one origin. */
interface Pool {
  name: string;
  /** Lists the protocols to offer by ALPN. It is undefined until the first connection has shown what works. */
  protocols?: string[];
}

const HTTP1 = ['http/1.1'];
const HTTP2_FIRST = ['h2', 'http/1.1'];
/** With these statuses a server asks for another version of HTTP. */
const WRONG_VERSION = [426, 505];
const MAX_ISSUER_BYTES = 65_536;
const MAX_ISSUER_REDIRECTS = 3;

function peerOf(socket: Socket): Peer {
  return { address: socket.remoteAddress ?? '', port: socket.remotePort ?? 0 };
}

const SILENT_PROXY_MS = 300_000;

/** Opens every connection to the web, with guarded addresses, verified certificates and the user's proxy. */
export class Upstream {
  readonly guard: AddressGuard;
  private readonly tls: TlsConnector;
  private readonly pools = new Map<string, Pool>();
  private readonly connections: Connections;
  private readonly silentProxies = new QuickLRU<string, true>({ maxSize: 20, maxAge: SILENT_PROXY_MS });

  constructor(readonly network: Network) {
    this.guard = new AddressGuard(network);
    this.connections = new Connections(network.stallMs);
    this.tls = new TlsConnector(network, (url, { reach }, signal) => this.downloadIssuer(url, reach, signal));
  }

  /** This is the address of the request that has taken longest, if any has taken long. */
  get awaited(): string | undefined {
    return this.connections.awaited;
  }

  /** Resolves once the response's head has arrived. */
  async send(given: WebRequest, reach: Reach, signal: AbortSignal): Promise<LiveResponse> {
    const request = withOwnHeaders(given, this.network.operator);
    const time = Date.now();
    const url = new URL(request.url);
    const proxies = await this.proxiesFor(url);
    while (true) {
      const proxy = proxies.shift();
      let route: Route | undefined;
      try {
        route = await this.routeTo(url, proxy, reach);
        const socket = socketUrl(request.url);
        const received = await (socket
          ? this.converse(socket, request, route, signal)
          : this.exchange(request, route, signal));
        return { ...received, request, time, reach, ip: proxy ? undefined : received.peer.address };
      } catch (error) {
        signal.throwIfAborted();
        if (!proxy || !route?.isProxySilent || proxies.length === 0) throw describeFailure(error, url, proxy);
        this.silentProxies.set(proxy.href, true);
      }
    }
  }

  close(): void {
    this.connections.close();
  }

  /** A proxy that was silent lately comes last, so that not every request waits for it. */
  private async proxiesFor(url: URL): Promise<(URL | undefined)[]> {
    const proxies = (await this.network.proxiesFor(url.href)).map((proxy) => {
      if (proxy === undefined) return undefined;
      if (URL.canParse(proxy) && /^(?:https?|socks(?:4a?|5h?)?):/i.test(proxy)) return new URL(proxy);
      throw new FetchFailure('proxy', { code: 'badProxySetting' });
    });
    const wasSilent = (proxy: URL | undefined) => Number(proxy !== undefined && this.silentProxies.has(proxy.href));
    // Sorting would move an undefined entry to the end.
    return [0, 1].flatMap((rank) => proxies.filter((proxy) => wasSilent(proxy) === rank));
  }

  private async routeTo(url: URL, proxy: URL | undefined, reach: Reach): Promise<Route> {
    const addresses = await this.guard.addressesFor(url, reach).catch((error: unknown) => {
      // Behind a proxy, the proxy may be the only one that can resolve public names.
      if (!proxy || error instanceof FetchFailure) throw error;
      return [];
    });
    return { url, proxy, addresses, reach };
  }

  /** Connections are pooled by reach, so that none opened for one seed carries another's request past a check. */
  private poolFor({ url, proxy, reach }: Route): Pool {
    const name = [url.origin, proxy?.href, reach.intranet, reach.verifyCertificate].join(' ');
    const pool = this.pools.get(name) ?? { name };
    this.pools.set(name, pool);
    return pool;
  }

  private async exchange(request: WebRequest, route: Route, signal: AbortSignal): Promise<Received> {
    const { url, proxy } = route;
    const pool = this.poolFor(route);
    const reused = this.connections.idleIn(pool.name).at(-1);
    const offered = pool.protocols;
    const connection = reused ?? (await this.open(route, pool, signal));
    let received: Received;
    try {
      received = await this.sendOn(connection, request, pool, signal);
    } catch (error) {
      // The server closed an idle connection just as it was taken up again.
      if (reused && error instanceof NoResponse && request.method === 'GET')
        return this.exchange(request, route, signal);
      throw error;
    }

    const status = statusOf(received.head);
    if (proxy && status === 407) {
      received.body.destroy();
      throw proxyRefusal(proxy, url, status);
    }
    const mayUpgrade = url.protocol === 'https:' && connection.protocol !== 'h2' && offered !== HTTP2_FIRST;
    if (!mayUpgrade || !WRONG_VERSION.includes(status)) return received;
    for (const refused of [connection, ...this.connections.idleIn(pool.name)]) refused.destroy(connectionReset());
    pool.protocols = HTTP2_FIRST;
    return this.exchange(request, route, signal);
  }

  private async sendOn(
    connection: Connection,
    request: WebRequest,
    pool: Pool,
    signal: AbortSignal,
  ): Promise<Received> {
    const abort = () => connection.destroy(signal.reason as Error);
    if (signal.aborted) abort();
    signal.throwIfAborted();
    signal.addEventListener('abort', abort);
    this.connections.take(connection, request.url);
    const response = await connection.send(request, () => {
      this.connections.release(connection, pool.name);
      signal.removeEventListener('abort', abort);
    });
    return { ...response, protocol: connection.protocol, peer: connection.peer };
  }

  /** A WebSocket has a connection of its own, which is opened as any other and closed before this returns. */
  private async converse(url: string, request: WebRequest, route: Route, signal: AbortSignal): Promise<Received> {
    const { converse } = await import('../websocket/conversation.ts');
    // With its own scheme, a plain socket gets a tunnel from the user's proxy.
    const socket = await this.inTime(route.url, signal, (limited) =>
      url.startsWith('wss:')
        ? this.tls.connect(route, HTTP1, limited)
        : openTransport(Object.assign(route, { url: new URL(url) }), limited),
    );
    const peer = peerOf(socket);
    const close = () => socket.destroy();
    signal.addEventListener('abort', close);
    try {
      const response = await converse(url, request, socket, this.network.stallMs);
      signal.throwIfAborted();
      return { ...response, protocol: 'http/1.1', peer };
    } finally {
      signal.removeEventListener('abort', close);
      close();
    }
  }

  private stalled({ host }: URL): FetchFailure {
    return new FetchFailure('stalled', { code: 'stalled', host, seconds: this.network.stallMs / 1000 });
  }

  /** Runs `connect` with a signal that also ends it when the server has been silent for too long. */
  private async inTime(
    url: URL,
    signal: AbortSignal,
    connect: (signal: AbortSignal) => Promise<Socket>,
  ): Promise<Socket> {
    signal.throwIfAborted();
    const connecting = new AbortController();
    const abort = () => connecting.abort();
    const timer = setTimeout(abort, this.network.stallMs);
    signal.addEventListener('abort', abort);
    try {
      return await connect(connecting.signal);
    } catch (error) {
      throw connecting.signal.aborted ? this.stalled(url) : error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
  }

  private async open(route: Route, pool: Pool, signal: AbortSignal): Promise<Connection> {
    const { url } = route;
    const socket = await this.inTime(url, signal, (limited) =>
      url.protocol === 'https:' ? this.negotiate(route, pool, limited) : openTransport(route, limited),
    );
    const peer = peerOf(socket);
    const connection =
      (socket as Partial<TLSSocket>).alpnProtocol === 'h2'
        ? new (await import('./http2.ts')).Http2Connection(socket, peer, url.origin)
        : new Http1Connection(socket, peer, forwardingFields(route));
    // This also closes a connection that has been idle for as long.
    connection.onSilence(this.network.stallMs, () => connection.destroy(this.stalled(url)));
    this.connections.add(connection, socket);
    return connection;
  }

  /** A WARC holds HTTP/1.1 as it was sent, so HTTP/2 is offered only to a server that does not agree to that. */
  private async negotiate(route: Route, pool: Pool, signal: AbortSignal): Promise<TLSSocket> {
    if (pool.protocols) return this.tls.connect(route, pool.protocols, signal);
    const first = await this.tls.connect(route, HTTP1, signal).catch((error: unknown) => {
      if (/NO_APPLICATION_PROTOCOL/.test(codeOf(error) ?? '')) return undefined;
      throw error;
    });
    pool.protocols ??= first?.alpnProtocol ? HTTP1 : HTTP2_FIRST;
    if (first?.alpnProtocol) return first;
    first?.destroy();
    return this.tls.connect(route, HTTP2_FIRST, signal);
  }

  /** Only plain HTTP is followed, since a secure address might need a missing certificate in its turn. */
  private async downloadIssuer(first: string, reach: Reach, signal: AbortSignal): Promise<Buffer | undefined> {
    let url: string | undefined = first;
    try {
      for (let redirects = 0; url?.startsWith('http:') && redirects <= MAX_ISSUER_REDIRECTS; redirects++) {
        const { head, body } = await this.send(
          { url, method: 'GET', fields: Fields.of({ Accept: '*/*' }) },
          reach,
          signal,
        );
        if (statusOf(head) === 200) return await collect(decoded(body, codingsOf(head.fields)), MAX_ISSUER_BYTES);
        body.destroy();
        url = redirectTarget(head, url);
      }
    } catch {
      // The server's certificate is then reported as untrusted, which is the fault that the user can act on.
    }
    return undefined;
  }
}
