import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';

const ports = new Set<number>();

/** Every server of the app listens through this, so that no captured page can be let through to it. */
export async function listenAsOwn(server: Server, port = 0, host = '127.0.0.1'): Promise<number> {
  await once(server.listen(port, host), 'listening');
  const taken = (server.address() as AddressInfo).port;
  ports.add(taken);
  server.once('close', () => ports.delete(taken));
  return taken;
}

/** Adds the port of a server that another thread of the app has. */
export function addOwnPort(port: number): void {
  ports.add(port);
}

export function isOwnPort(port: number): boolean {
  return ports.has(port);
}

/**
 * Returns a name of this computer that nobody can guess. A browser that may reach only that name without its proxy
 * still leaves its pages no way to the server.
 */
export function secretHostName(): string {
  return `${randomBytes(24).toString('hex')}.localhost`;
}
