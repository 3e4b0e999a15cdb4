import { type IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { type Duplex, Writable } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { type Transcript, TURN_TIMEOUT_MS } from '../../../shared/websocket.ts';

const MAX_SENT_BYTES = 1_000_000;
/** This code stands for a close that names no code. */
const NO_CODE = 1005;

const transcript = z.object({
  protocol: z.string(),
  messages: z.array(z.object({ after: z.number(), text: z.string().optional(), base64: z.string().optional() })),
  closeCode: z.number().optional(),
}) satisfies z.ZodType<Transcript>;

/** Holds the tab's end of a WebSocket. It ends at the proxy, and is never a tunnel to a server. */
export class PageSocket {
  /** Counts the messages that the page has sent. */
  sent = 0;
  onMessage: ((data: Buffer, isBinary: boolean) => void) | undefined;
  private accepted: WebSocket | undefined;

  constructor(
    private readonly request: IncomingMessage,
    private readonly socket: Duplex,
  ) {}

  /** Returns a response for the proxy's handlers, whose output goes nowhere. */
  discardedResponse(): ServerResponse {
    const response = new ServerResponse(this.request);
    response.assignSocket(new Writable({ write: (_chunk, _encoding, done) => done() }) as Socket);
    return response;
  }

  /** Completes the handshake. */
  accept(protocol: string): void {
    if (this.accepted) return;
    const handleProtocols = () => protocol || false;
    const server = new WebSocketServer({ noServer: true, maxPayload: MAX_SENT_BYTES, handleProtocols });
    server.handleUpgrade(this.request, this.socket, Buffer.alloc(0), (accepted) => {
      this.accepted = accepted.on('error', () => accepted.terminate());
      accepted.on('message', (data, isBinary) => {
        this.sent++;
        this.onMessage?.(data as Buffer, isBinary);
      });
    });
  }

  deliver(data: Buffer | string, isBinary: boolean): void {
    this.accepted?.send(data, { binary: isBinary });
  }

  close(code: number): void {
    this.accepted?.close(code === NO_CODE ? undefined : code);
  }

  /** Fails the handshake unless it was completed. An open socket is left silent, or the page would reconnect. */
  refuseIfUnanswered(): void {
    if (!this.accepted) this.socket.destroy();
  }

  /** Plays a stored transcript, unless the page has just had its messages from the server. */
  async playBack(stored: Buffer): Promise<void> {
    if (this.accepted) return;
    const { protocol, messages, closeCode } = transcript.parse(JSON.parse(stored.toString()));
    this.accept(protocol);
    let keepsTurns = true;
    for (const { after, text, base64 = '' } of messages) {
      keepsTurns &&= await this.untilSent(after);
      this.deliver(text ?? Buffer.from(base64, 'base64'), text === undefined);
    }
    if (closeCode !== undefined) this.close(closeCode);
  }

  /** Returns false if the page has not sent `count` messages in time. */
  private untilSent(count: number): Promise<boolean> {
    return new Promise((resolve) => {
      if (this.sent >= count) return resolve(true);
      const timer = setTimeout(resolve, TURN_TIMEOUT_MS, false);
      this.onMessage = () => {
        if (this.sent < count) return;
        clearTimeout(timer);
        resolve(true);
      };
    });
  }
}
