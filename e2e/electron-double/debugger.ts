import { EventEmitter, once } from 'node:events';
import type * as Electron from 'electron';
import { WebSocket } from 'ws';

interface Message {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
  params?: unknown;
  sessionId?: string;
}

/** Speaks the DevTools protocol with one target and its child sessions. It emits `event` and `close`. */
export class Connection extends EventEmitter {
  private readonly socket: Promise<WebSocket>;
  private readonly waiting = new Map<number, (message: Message) => void>();
  private lastId = 0;

  constructor(address: string) {
    super();
    const socket = new WebSocket(address, { perMessageDeflate: false });
    socket.on('message', (data: Buffer) => {
      const message = JSON.parse(data.toString()) as Message;
      if (message.id) this.waiting.get(message.id)?.(message);
      else this.emit('event', message.method, message.params, message.sessionId ?? '');
    });
    socket.on('close', () => {
      for (const end of this.waiting.values()) end({ error: { message: 'target closed while handling command' } });
      this.emit('close');
    });
    this.socket = once(socket, 'open').then(() => socket);
  }

  async send(method: string, params?: unknown, sessionId?: string): Promise<unknown> {
    const socket = await this.socket;
    if (socket.readyState !== WebSocket.OPEN) throw new Error('No target available');
    const id = ++this.lastId;
    socket.send(JSON.stringify({ id, method, params, sessionId }));
    const { result, error } = await new Promise<Message>((resolve) => this.waiting.set(id, resolve));
    this.waiting.delete(id);
    if (error) throw new Error(error.message);
    return result;
  }
}

/** Forwards commands and events to a page of real Chromium, child sessions included. */
export class Debugger extends EventEmitter implements Pick<Electron.Debugger, 'attach' | 'sendCommand'> {
  /** This is known once something has been loaded. Before that, Electron's commands hang. */
  address: string | undefined;
  private connection: Connection | undefined;

  constructor(private readonly onAttach: (connection: Connection) => void) {
    super();
  }

  attach(): void {
    if (!this.address) throw new Error('Nothing has been loaded yet');
    this.connection = new Connection(this.address);
    this.onAttach(this.connection);
    this.connection.on('event', (...event: unknown[]) => this.emit('message', {}, ...event));
    this.connection.on('close', () => this.emit('detach', {}, 'target closed'));
  }

  async sendCommand(method: string, params?: unknown, sessionId?: string): Promise<unknown> {
    if (!this.connection) throw new Error('No target available');
    if (sessionId === '') throw new Error('Empty session id is not allowed');
    if (method === process.env.DOUBLE_FAILS_AT) throw new Error(`${method} was told to fail`);
    if (method === process.env.DOUBLE_HANGS_AT) await new Promise(() => {});
    if (method === process.env.DOUBLE_CRASHES_AT) process.kill(process.pid, 'SIGKILL');
    return this.connection.send(method, params, sessionId);
  }
}
