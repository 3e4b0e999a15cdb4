import http from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { createSecureContext, type SecureContext } from 'node:tls';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { codeOf } from '../../../shared/problem.ts';
import type { Fields, HttpHead } from '../../warc/http-head.ts';
import { describeFailure, FetchFailure } from './failure.ts';
import { headOf, withOwnHeaders } from './messages.ts';
import type { Network } from './network.ts';
import { AddressGuard, type Reach } from './reach.ts';

export interface WebRequest {
  url: string;
  method: string;
  fields: Fields;
  body?: Buffer;
}

/** Names the other end of a connection, which is the server or the user's proxy. */
export interface Peer {
  address: string;
  port: number;
}

/** Holds a response whose head has arrived and whose body is still to be read. */
export interface LiveResponse {
  /** This is the request as it was sent, at `time` and with `reach`. */
  request: WebRequest;
  time: number;
  reach: Reach;
  head: HttpHead;
  body: http.IncomingMessage;
  peer: Peer;
  /** The server's address is unknown behind a proxy. */
  ip: string | undefined;
}

const MAX_HEAD_BYTES = 262_144;

function proxyRefusal(proxy: URL, url: URL, status: number): FetchFailure {
  return new FetchFailure('proxy', { code: 'proxyRefused', proxy: proxy.host, host: url.host, status });
}

/** Opens every connection to the web, with guarded addresses, verified certificates and the user's proxy. */
export class Upstream {
  readonly guard: AddressGuard;
  private readonly agents = new Map<string, http.Agent>();
  private secureContext: SecureContext | undefined;

  constructor(readonly network: Network) {
    this.guard = new AddressGuard(network);
  }

  /** Resolves once the response's head has arrived. */
  async send(given: WebRequest, reach: Reach, signal: AbortSignal): Promise<LiveResponse> {
    const request = withOwnHeaders(given, this.network.operator);
    const time = Date.now();
    const url = new URL(request.url);
    const proxy = await this.proxyFor(url);
    try {
      const addresses = await this.guard.addressesFor(url, reach).catch((error: unknown) => {
        // Behind a proxy, the proxy may be the only one that can resolve public names.
        if (!proxy || error instanceof FetchFailure) throw error;
        return [];
      });
      const { body, peer } = await this.exchange(request, { url, proxy, addresses, reach, signal });
      return { request, time, reach, head: headOf(body), body, peer, ip: proxy ? undefined : peer.address };
    } catch (error) {
      signal.throwIfAborted();
      throw describeFailure(error, url, proxy);
    }
  }

  private async proxyFor(url: URL): Promise<URL | undefined> {
    const proxy = await this.network.proxyFor(url.href);
    if (proxy === undefined) return undefined;
    if (URL.canParse(proxy) && /^(?:https?|socks\w*):/i.test(proxy)) return new URL(proxy);
    throw new FetchFailure('proxy', { code: 'badProxySetting' });
  }

  private exchange(
    request: WebRequest,
    route: { url: URL; proxy: URL | undefined; addresses: string[]; reach: Reach; signal: AbortSignal },
  ): Promise<Pick<LiveResponse, 'body' | 'peer'>> {
    const { url, proxy, addresses, reach, signal } = route;
    const isSecure = url.protocol === 'https:';
    const lookup: LookupFunction = (_name, options, done) => {
      const all = addresses.map((address) => ({ address, family: isIP(address) }));
      process.nextTick(() => (options.all ? done(null, all) : done(null, all[0]?.address ?? '', all[0]?.family)));
    };
    const options = {
      method: request.method,
      headers: Object.fromEntries(request.fields.list),
      agent: this.agentFor(url, proxy, reach),
      lookup: proxy ? undefined : lookup,
      // Old servers, the ones most in need of archiving, end lines and fold headers in old ways.
      insecureHTTPParser: true,
      maxHeaderSize: MAX_HEAD_BYTES,
      ...(isSecure && { secureContext: this.trust(), rejectUnauthorized: reach.verifyCertificate }),
    };

    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const outgoing = (isSecure ? https : http).request(url, options);
      let incoming: http.IncomingMessage | undefined;
      const fail = (error: Error) => {
        (incoming ?? outgoing).destroy(error);
        reject(error);
      };
      const seconds = this.network.stallMs / 1000;
      const stall = () => fail(new FetchFailure('stalled', { code: 'stalled', host: url.host, seconds }));
      const abort = () => fail(signal.reason as Error);
      // The socket's own timer starts only once it is connected.
      const connecting = setTimeout(stall, this.network.stallMs);
      outgoing.setTimeout(this.network.stallMs, stall);
      signal.addEventListener('abort', abort);
      outgoing.once('close', () => {
        clearTimeout(connecting);
        signal.removeEventListener('abort', abort);
      });
      outgoing.once('proxyConnect', ({ statusCode }: { statusCode?: number }) => {
        if (proxy && isSecure && statusCode !== undefined && statusCode !== 200)
          fail(proxyRefusal(proxy, url, statusCode));
      });
      outgoing.on('error', (error) => {
        // The server closed an idle connection just as it was taken up again.
        const wasStale =
          !incoming && outgoing.reusedSocket && request.method === 'GET' && codeOf(error) === 'ECONNRESET';
        if (wasStale) resolve(this.exchange(request, route));
        else reject(error);
      });
      outgoing.once('response', (response) => {
        clearTimeout(connecting);
        incoming = response.on('error', reject);
        if (proxy && response.statusCode === 407) return fail(proxyRefusal(proxy, url, 407));
        const peer = { address: response.socket.remoteAddress ?? '', port: response.socket.remotePort ?? 0 };
        resolve({ body: response, peer });
      });
      outgoing.end(request.body);
    });
  }

  private trust(): SecureContext {
    this.secureContext ??= createSecureContext({ ca: this.network.certificates() });
    return this.secureContext;
  }

  /** Connections are pooled by reach, so that none opened for one seed carries another's request past a check. */
  private agentFor(url: URL, proxy: URL | undefined, reach: Reach): http.Agent {
    const key = [url.protocol, proxy?.href, reach.intranet, reach.verifyCertificate].join(' ');
    let agent = this.agents.get(key);
    if (!agent) {
      const options = { keepAlive: true };
      const isSecure = url.protocol === 'https:';
      if (!proxy) agent = isSecure ? new https.Agent(options) : new http.Agent(options);
      else if (proxy.protocol.startsWith('socks')) agent = new SocksProxyAgent(proxy, options);
      else agent = isSecure ? new HttpsProxyAgent(proxy, options) : new HttpProxyAgent(proxy, options);
      this.agents.set(key, agent);
    }
    return agent;
  }

  close(): void {
    for (const agent of this.agents.values()) agent.destroy();
  }
}
