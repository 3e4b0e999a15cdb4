import type { Socket } from 'node:net';
import { codeOf } from '../../../shared/problem.ts';
import { type HttpHead, serializeHead } from '../../warc/http-head.ts';
import {
  type Connection,
  connectionReset,
  NoResponse,
  type Peer,
  ResponseBody,
  type WebRequest,
} from './connection.ts';
import { ResponseParser } from './response-parser.ts';

interface Pending {
  parser: ResponseParser;
  body: ResponseBody;
  hasData: boolean;
  reject(error: Error): void;
  onEnd(): void;
}

/** Speaks HTTP/1.1 on a socket. */
export class Http1Connection implements Connection {
  readonly protocol = 'http/1.1';
  private pending: Pending | undefined;

  /** `proxyFields` is given if the socket leads to an HTTP proxy, which wants these and whole addresses. */
  constructor(
    private readonly socket: Socket,
    readonly peer: Peer,
    private readonly proxyFields?: Record<string, string | undefined>,
  ) {
    socket.on('data', (bytes: Buffer) => this.onData(bytes));
    socket.on('end', () => this.onServerClose());
    socket.on('error', (error) => this.onLoss(error));
    socket.on('close', () => this.pending && this.onLoss(connectionReset()));
  }

  get isOpen(): boolean {
    return !this.socket.destroyed;
  }

  send(request: WebRequest, onEnd: () => void): Promise<{ head: HttpHead; body: ResponseBody }> {
    const { socket, proxyFields } = this;
    const { method } = request;
    const url = new URL(request.url);
    const line = `${method} ${proxyFields ? url.origin : ''}${url.pathname}${url.search} HTTP/1.1`;
    const head = serializeHead({ line, fields: proxyFields ? request.fields.with(proxyFields) : request.fields });
    return new Promise((resolve, reject) => {
      const body = new ResponseBody({
        pause: () => socket.pause(),
        resume: () => socket.resume(),
        cancel: (error) => this.destroy(error),
      });
      const parser = new ResponseParser(
        { onHead: (received) => resolve({ head: received, body }), onData: (bytes) => body.push(bytes) },
        // As in Chromium, what another service says on another port is not taken for a page.
        { method, allowsHeadless: url.protocol === 'http:' && url.port === '' },
      );
      this.pending = { parser, body, hasData: false, reject, onEnd };
      socket.ref().write(request.body?.length ? Buffer.concat([head, request.body]) : head);
    });
  }

  onSilence(ms: number, listener: () => void): void {
    this.socket.setTimeout(ms, listener);
  }

  destroy(error: Error): void {
    this.socket.destroy();
    this.finish(error);
  }

  private onData(bytes: Buffer): void {
    const { pending, socket } = this;
    if (!pending) return void socket.destroy();
    pending.hasData = true;
    try {
      pending.parser.push(bytes);
    } catch (error) {
      if (!pending.parser.isComplete) return this.destroy(error as Error);
    }
    if (!pending.parser.isComplete) return;
    if (pending.parser.isReusable && socket.writableLength === 0) socket.unref().resume();
    else socket.destroy();
    this.finish();
  }

  private onServerClose(): void {
    const { pending } = this;
    this.socket.destroy();
    if (!pending) return;
    const ending = pending.parser.end();
    pending.body.isUnconfirmed = ending === 'unconfirmed';
    if (ending === 'whole') this.finish();
    else this.onLoss(connectionReset());
  }

  private onLoss(error: Error): void {
    const code = codeOf(error) ?? '';
    const isUnanswered = !this.pending?.hasData && (code === 'ECONNRESET' || code === 'EPIPE');
    this.destroy(isUnanswered ? new NoResponse(code) : error);
  }

  private finish(error?: Error): void {
    const { pending } = this;
    this.pending = undefined;
    if (error) pending?.reject(error);
    pending?.body.end(error);
    pending?.onEnd();
  }
}
