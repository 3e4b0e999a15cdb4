// Works out the names under which the shared server can be reached.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import type { ServingSettings } from '../../../shared/api/serving.ts';
import { hasLocalHost } from '../../replay/local-server.ts';

/** Returns the server's addresses, the best first. */
export function addressesOf({ toNetwork, publicUrl }: ServingSettings, port: number): string[] {
  if (publicUrl) return [publicUrl];
  const cards = toNetwork ? Object.values(networkInterfaces()).flat() : [];
  const hosts = cards.flatMap((card) => (card?.family === 'IPv4' && !card.internal ? [card.address] : []));
  return [...hosts, '127.0.0.1'].map((host) => `http://${host}:${port}`);
}

/** Returns the proxy's address. A public address lends it only its host name, since no reverse proxy can pass it on. */
export function proxyAddressOf(settings: ServingSettings, port: number): string {
  const [best = ''] = addressesOf(settings.toNetwork ? settings : { ...settings, publicUrl: '' }, port);
  return `http://${new URL(best).hostname}:${port}`;
}

/**
 * Returns where captured pages run for this visitor, if they can at all. Service workers need HTTPS, unless the browser
 * is on this computer, where `port` serves them.
 */
export function replayBaseFor(request: IncomingMessage, settings: ServingSettings, port: number): string | undefined {
  if (settings.publicUrl) return settings.replayUrl || undefined;
  const isHere = request.socket.localAddress === '127.0.0.1' && hasLocalHost(request);
  // The frame has the same host name, so that it is no third party and may have its service worker.
  return isHere ? `http://${new URL(`http://${request.headers.host}`).hostname}:${port}` : undefined;
}

/** A reverse proxy passes on the name that the visitor asked for in one of two headers. */
export function isForReplayName({ headers }: IncomingMessage, { replayUrl }: ServingSettings): boolean {
  const names = [headers.host, headers['x-forwarded-host']].map(
    (name) => URL.parse(`http://${String(name)}`)?.hostname,
  );
  return Boolean(replayUrl) && names.includes(URL.parse(replayUrl ?? '')?.hostname);
}

/** Returns undefined for a host name that is not ours, which guards against DNS rebinding. */
export function baseFor(request: IncomingMessage, { toNetwork, publicUrl }: ServingSettings): string | undefined {
  const named = URL.parse(`http://${request.headers.host ?? ''}`);
  if (!named || !request.url?.startsWith('/')) return undefined;
  const own = hostname().toLowerCase();
  const isOurs =
    ['127.0.0.1', 'localhost', URL.parse(publicUrl)?.hostname].includes(named.hostname) ||
    (toNetwork && (isIP(named.hostname) !== 0 || [own, `${own}.local`].includes(named.hostname)));
  return isOurs ? publicUrl || named.origin : undefined;
}
