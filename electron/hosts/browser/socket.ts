import { randomBytes, timingSafeEqual } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { hasLocalHost, type LocalServer } from '../../replay/local-server.ts';

const MAX_MESSAGE_BYTES = 50_000_000;

const request = z.object({ id: z.int(), method: z.string(), input: z.unknown().optional() });

/** Carries the contract to a browser window. Cookies cross ports, so the window shows a token instead. */
export class ApiSocket extends EventEmitter<{ connections: [count: number] }> {
  /** The ticket is good for one connection, so it does no harm in the list of running programs. */
  readonly ticket = randomBytes(24).toString('hex');
  readonly token = randomBytes(24).toString('hex');
  private isTicketUsed = false;
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  constructor(
    private readonly server: LocalServer,
    private readonly viewerOrigin: string,
    /** Returns the reply as JSON. */
    private readonly dispatch: (method: string, input: unknown) => Promise<string>,
  ) {
    super();
    server.server.on('upgrade', (incoming, socket, head) => {
      socket.on('error', () => socket.destroy());
      if (this.admits(incoming)) this.sockets.handleUpgrade(incoming, socket, head, (client) => this.serve(client));
      else socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
    });
  }

  broadcast(event: string, json: string): void {
    for (const client of this.sockets.clients) client.send(`{"event":"${event}","payload":${json}}`);
  }

  close(): void {
    for (const client of this.sockets.clients) client.terminate();
    this.server.close();
  }

  private admits(incoming: IncomingMessage): boolean {
    if (!hasLocalHost(incoming) || incoming.headers.origin !== this.viewerOrigin) return false;
    const shown = Buffer.from(incoming.headers['sec-websocket-protocol'] ?? '');
    const is = (secret: string) => shown.length === secret.length && timingSafeEqual(shown, Buffer.from(secret));
    if (is(this.token)) return true;
    if (this.isTicketUsed || !is(this.ticket)) return false;
    this.isTicketUsed = true;
    return true;
  }

  private serve(client: WebSocket): void {
    const reply = async (text: string) => {
      const { id, method, input } = request.parse(JSON.parse(text));
      client.send(`{"id":${id},"reply":${await this.dispatch(method, input)}}`);
    };
    client.send(JSON.stringify({ token: this.token }));
    client.on('message', (data: Buffer) => void reply(data.toString()).catch(() => client.close(1003)));
    client.on('error', () => client.terminate());
    client.on('close', () => this.emit('connections', this.sockets.clients.size));
    this.emit('connections', this.sockets.clients.size);
  }
}
