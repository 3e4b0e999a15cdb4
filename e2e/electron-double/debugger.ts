import { EventEmitter, once } from 'node:events';
import type * as Electron from 'electron';
import { WebSocket } from 'ws';
import { DEBUG_PORT } from './app.ts';

interface Message {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
  params?: unknown;
  sessionId?: string;
}

/** Forwards commands and events to a page of real Chromium, child sessions included. */
export class Debugger extends EventEmitter implements Pick<Electron.Debugger, 'attach' | 'sendCommand'> {
  /** Known once something has been loaded. Before that, Electron's commands hang. */
  targetId: string | undefined;
  private socket: Promise<WebSocket> | undefined;
  private readonly waiting = new Map<number, (message: Message) => void>();
  private lastId = 0;

  attach(): void {
    if (!this.targetId) throw new Error('Nothing has been loaded yet');
    const socket = new WebSocket(`ws://127.0.0.1:${DEBUG_PORT}/devtools/page/${this.targetId}`);
    socket.on('message', (data: Buffer) => {
      const message = JSON.parse(data.toString()) as Message;
      if (message.id) this.waiting.get(message.id)?.(message);
      else this.emit('message', {}, message.method, message.params, message.sessionId ?? '');
    });
    socket.on('close', () => {
      for (const answer of this.waiting.values())
        answer({ error: { message: 'target closed while handling command' } });
      this.emit('detach', {}, 'target closed');
    });
    this.socket = once(socket, 'open').then(() => socket);
  }

  async sendCommand(method: string, params?: unknown, sessionId?: string): Promise<unknown> {
    const socket = await this.socket;
    if (socket?.readyState !== WebSocket.OPEN) throw new Error('No target available');
    if (method === process.env.DOUBLE_FAILS_AT) throw new Error(`${method} was told to fail`);
    const id = ++this.lastId;
    socket.send(JSON.stringify({ id, method, params, sessionId }));
    const { result, error } = await new Promise<Message>((resolve) => this.waiting.set(id, resolve));
    this.waiting.delete(id);
    if (error) throw new Error(error.message);
    return result;
  }
}
