// Opens the byte stream to a server: directly, through a tunnel of the user's proxy, or through SOCKS.
import { once } from 'node:events';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { connect as connectTls } from 'node:tls';
import { bareHostOf } from '../../../shared/url/address.ts';
import { Fields, type HttpHead, serializeHead, statusOf } from '../../warc/http-head.ts';
import { connectionReset } from './connection.ts';
import { FetchFailure } from './failure.ts';
import type { Reach } from './reach.ts';
import { ResponseParser } from './response-parser.ts';

/** Says where a connection leads, and by which way. */
export interface Route {
  url: URL;
  reach: Reach;
  proxy: URL | undefined;
  /** The guard has allowed these addresses. There are none if only the proxy can resolve the name. */
  addresses: string[];
  /** This stays true if the proxy itself takes no connection, so that nothing was sent. */
  isProxySilent?: boolean;
}

export function serverNameOf(url: URL): string | undefined {
  return isIP(bareHostOf(url)) ? undefined : url.hostname.replace(/\.$/, '');
}

function isSocks(proxy: URL): boolean {
  return proxy.protocol.startsWith('socks');
}

function portOf(url: URL): number {
  if (url.port) return Number(url.port);
  if (isSocks(url)) return 1080;
  return url.protocol === 'https:' ? 443 : 80;
}

export function proxyRefusal(proxy: URL, url: URL, status: number): FetchFailure {
  return new FetchFailure('proxy', { code: 'proxyRefused', proxy: proxy.host, host: url.host, status });
}

function credentialsFor({ username, password }: URL): Record<string, string | undefined> {
  const pair = Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`);
  return { 'Proxy-Authorization': username || password ? `Basic ${pair.toString('base64')}` : undefined };
}

/** Returns the fields for a proxy that is handed whole requests, or undefined if the route has none. */
export function forwardingFields({ url, proxy }: Route): Record<string, string | undefined> | undefined {
  return proxy && !isSocks(proxy) && url.protocol === 'http:' ? credentialsFor(proxy) : undefined;
}

/** Waits for the event by which a socket is ready. The socket is closed if that does not come. */
export async function whenReady<Opening extends Socket>(
  socket: Opening,
  event: 'connect' | 'secureConnect',
  signal: AbortSignal,
): Promise<Opening> {
  // An error between two owners of the socket must not end the process.
  socket.on('error', () => {});
  try {
    await once(socket, event, { signal });
    return socket.setNoDelay(true);
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

function connectDirectly({ url, addresses }: Route, signal: AbortSignal): Promise<Socket> {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_name, options, done) => {
    process.nextTick(() => (options.all ? done(null, all) : done(null, all[0]?.address ?? '', all[0]?.family)));
  };
  return whenReady(connect({ host: bareHostOf(url), port: portOf(url), lookup }), 'connect', signal);
}

function connectToProxy(proxy: URL, signal: AbortSignal): Promise<Socket> {
  const target = { host: bareHostOf(proxy), port: portOf(proxy) };
  if (proxy.protocol !== 'https:') return whenReady(connect(target), 'connect', signal);
  return whenReady(connectTls({ ...target, servername: serverNameOf(proxy) }), 'secureConnect', signal);
}

async function openTunnel(socket: Socket, proxy: URL, url: URL): Promise<void> {
  const authority = `${url.hostname}:${portOf(url)}`;
  const fields = Fields.of({ Host: authority, ...credentialsFor(proxy) });
  socket.write(serializeHead({ line: `CONNECT ${authority} HTTP/1.1`, fields }));
  const heads: HttpHead[] = [];
  const parser = new ResponseParser({ onHead: (head) => heads.push(head), onData: () => {} }, { method: 'CONNECT' });
  for await (const bytes of socket.iterator({ destroyOnReturn: false })) {
    parser.push(bytes as Buffer);
    const [head] = heads;
    if (head && statusOf(head) !== 200) throw proxyRefusal(proxy, url, statusOf(head));
    if (head) return;
  }
  throw connectionReset();
}

async function openSocks(socket: Socket, proxy: URL, { url, addresses }: Route): Promise<void> {
  const { SocksClient } = await import('socks');
  const type = proxy.protocol.startsWith('socks4') ? 4 : 5;
  // With socks4: and socks5: the name is resolved here, and with the other schemes by the proxy.
  const isResolvedHere = /^socks[45]:$/.test(proxy.protocol);
  const host = isResolvedHere ? addresses.find((address) => type === 5 || isIP(address) === 4) : bareHostOf(url);
  if (host === undefined) throw new FetchFailure('dns', { code: 'dns', host: url.hostname });
  const [userId, password] = [proxy.username, proxy.password].map((part) => percentDecode(part));
  await SocksClient.createConnection({
    command: 'connect',
    proxy: { host: bareHostOf(proxy), port: portOf(proxy), type, userId, password },
    destination: { host, port: portOf(url) },
    existing_socket: socket,
  });
}

/** Returns a socket that leads to the route's server, or to the proxy that forwards its requests. */
export async function openTransport(route: Route, signal: AbortSignal): Promise<Socket> {
  const { url, proxy } = route;
  if (!proxy) return connectDirectly(route, signal);
  route.isProxySilent = true;
  const socket = await connectToProxy(proxy, signal);
  route.isProxySilent = false;
  const abort = () => socket.destroy(connectionReset());
  signal.addEventListener('abort', abort);
  try {
    if (isSocks(proxy)) await openSocks(socket, proxy, route);
    else if (!forwardingFields(route)) await openTunnel(socket, proxy, url);
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    signal.removeEventListener('abort', abort);
  }
}
