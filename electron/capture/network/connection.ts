// Defines what connections of both HTTP versions have in common.
import type { Fields, HttpHead } from '../../warc/http-head.ts';
import type { PageSocket } from '../websocket/page-socket.ts';

/** The source is paused while this many bytes wait to be read. */
const MAX_QUEUED_BYTES = 262_144;

export interface WebRequest {
  url: string;
  method: string;
  fields: Fields;
  body?: Buffer;
  /** These `If-` fields are our own. The browser's are never sent. */
  conditions?: Record<string, string | undefined>;
  /** This is set if the request stands for a WebSocket that a page is opening. */
  pageSocket?: PageSocket;
}

/** Names the other end of a connection, which is the server or the user's proxy. */
export interface Peer {
  address: string;
  port: number;
}

/** Carries one request at a time. */
export interface Connection {
  readonly peer: Peer;
  readonly protocol: 'http/1.1' | 'h2';
  readonly isOpen: boolean;
  /** Resolves once the head has arrived. `onEnd` is called once, when the connection is idle again or closed. */
  send(request: WebRequest, onEnd: () => void): Promise<{ head: HttpHead; body: ResponseBody }>;
  /** Calls `listener` when nothing has been sent or received for `ms`. */
  onSilence(ms: number, listener: () => void): void;
  /** Closes the connection. A request in progress fails with `error`. */
  destroy(error: Error): void;
}

/** Reports a connection that ended before any of the response had arrived. */
export class NoResponse extends Error {
  constructor(readonly code: string) {
    super('The connection was closed without a response.');
  }
}

/** Returns the error for a connection or stream that was closed in the middle of a response. */
export function connectionReset(): Error {
  return Object.assign(new Error('The connection was closed.'), { code: 'ECONNRESET' });
}

interface BodySource {
  pause(): void;
  resume(): void;
  /** Is called if the reader gives up before the body's end. */
  cancel(error: Error): void;
}

/** Yields a body as it arrives. Unlike a stream, it yields all that has arrived before it throws. */
export class ResponseBody implements AsyncIterable<Buffer> {
  /** This is true if the server closed the connection in good order, but before the end that it announced. */
  isUnconfirmed = false;
  /** Names the limit at which the sender cut the body, as a value of WARC-Truncated. */
  truncated: 'time' | 'length' | undefined;
  private queue: Buffer[] = [];
  private queuedBytes = 0;
  private ending: 'ended' | Error | undefined;
  private wake: (() => void) | undefined;

  constructor(private readonly source: BodySource) {}

  push(bytes: Buffer): void {
    if (this.ending) return;
    this.queue.push(bytes);
    this.queuedBytes += bytes.length;
    if (this.queuedBytes > MAX_QUEUED_BYTES) this.source.pause();
    this.wake?.();
  }

  /** Marks the end of the body. The reader gets `error` after the last byte. */
  end(error?: Error): void {
    this.ending ??= error ?? 'ended';
    this.wake?.();
  }

  /** Gives up on whatever has not arrived yet. */
  destroy(error?: Error): void {
    if (this.ending) return;
    const reason = error ?? connectionReset();
    this.end(reason);
    this.source.cancel(reason);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer, void> {
    try {
      while (this.queue.length > 0 || !this.ending) {
        if (this.queue.length > 0) yield this.takeQueued();
        else await new Promise<void>((resolve) => (this.wake = resolve));
      }
      if (this.ending !== 'ended') throw this.ending;
    } finally {
      this.destroy();
    }
  }

  private takeQueued(): Buffer {
    const [first] = this.queue;
    const bytes = first && this.queue.length === 1 ? first : Buffer.concat(this.queue);
    [this.queue, this.queuedBytes] = [[], 0];
    // After the end, the source may already serve another request.
    if (!this.ending) this.source.resume();
    return bytes;
  }
}
