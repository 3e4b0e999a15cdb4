// Keeps the open connections, so that neither idle ones nor slow ones pile up.
import type { Socket } from 'node:net';
import { type Connection, connectionReset } from './connection.ts';
import { FetchFailure } from './failure.ts';

/** This leaves room for the connections in use under a limit of 1,024 open files, which is common. */
export const MAX_IDLE = 128;
const LOWEST_BYTES_PER_SECOND = 100;
/** The rate is taken over this many of the times for which a connection may be silent. */
const SILENCES_PER_WINDOW = 4;
/** A request is worth naming once it has lasted this share of the time for which a connection may be silent. */
const LONG_SHARE = 1 / 3;

export class Connections {
  private readonly sockets = new Map<Connection, Socket>();
  /** Both of these have their oldest entry first. An idle connection is listed with the name of its pool. */
  private readonly idle = new Map<Connection, string>();
  private readonly busy = new Map<Connection, { url: string; since: number; timer: NodeJS.Timeout }>();

  constructor(private readonly stallMs: number) {}

  /** This is the address of the oldest request under way, if it has taken long. */
  get awaited(): string | undefined {
    const [oldest] = this.busy.values();
    return oldest && performance.now() - oldest.since > this.stallMs * LONG_SHARE ? oldest.url : undefined;
  }

  add(connection: Connection, socket: Socket): void {
    this.sockets.set(connection, socket);
    socket.once('close', () => {
      this.endRequest(connection);
      this.sockets.delete(connection);
      this.idle.delete(connection);
    });
  }

  /** Holds a request to the lowest rate, from its first byte to its response's last. */
  take(connection: Connection, url: string): void {
    this.idle.delete(connection);
    const windowMs = this.stallMs * SILENCES_PER_WINDOW;
    let before = this.bytesOn(connection);
    const timer = setInterval(() => {
      const moved = this.bytesOn(connection) - before;
      before += moved;
      if (moved * 1000 >= LOWEST_BYTES_PER_SECOND * windowMs) return;
      const reason = { code: 'trickle', host: new URL(url).host, rate: LOWEST_BYTES_PER_SECOND } as const;
      connection.destroy(new FetchFailure('stalled', reason));
    }, windowMs).unref();
    this.busy.set(connection, { url, since: performance.now(), timer });
  }

  release(connection: Connection, pool: string): void {
    this.endRequest(connection);
    if (connection.isOpen) this.keepIdle(connection, pool);
  }

  /** Returns a pool's open connections that are not in use, the most recently used last. */
  idleIn(pool: string): Connection[] {
    return [...this.idle.keys()].filter((connection) => connection.isOpen && this.idle.get(connection) === pool);
  }

  close(): void {
    for (const connection of this.sockets.keys()) connection.destroy(connectionReset());
  }

  private endRequest(connection: Connection): void {
    clearInterval(this.busy.get(connection)?.timer);
    this.busy.delete(connection);
  }

  private bytesOn(connection: Connection): number {
    const socket = this.sockets.get(connection);
    return socket ? socket.bytesRead + socket.bytesWritten : 0;
  }

  private keepIdle(connection: Connection, pool: string): void {
    this.idle.set(connection, pool);
    const [oldest] = this.idle.keys();
    if (!oldest || this.idle.size <= MAX_IDLE) return;
    this.idle.delete(oldest);
    oldest.destroy(connectionReset());
  }
}
