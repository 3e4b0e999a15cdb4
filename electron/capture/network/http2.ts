import { STATUS_CODES } from 'node:http';
import { type ClientHttp2Session, connect, constants, type OutgoingHttpHeaders } from 'node:http2';
import type { Socket } from 'node:net';
import { Fields, type HttpHead } from '../../warc/http-head.ts';
import {
  type Connection,
  connectionReset,
  NoResponse,
  type Peer,
  ResponseBody,
  type WebRequest,
} from './connection.ts';
import { MAX_HEAD_BYTES } from './response-parser.ts';

/** The default window of 64 kB would slow down every download from a distant server. */
const WINDOW_BYTES = 6_291_456;
const HTTP1_ONLY = /^(?:host|connection|keep-alive|http2-settings)$/;

function headersOf({ url, method, fields }: WebRequest): OutgoingHttpHeaders {
  const { host, pathname, search } = new URL(url);
  const named = fields.without(HTTP1_ONLY).list.map(([name, value]) => [name.toLowerCase(), value] as const);
  const pseudo = { ':method': method, ':authority': host, ':scheme': 'https', ':path': pathname + search };
  return { ...pseudo, ...Object.fromEntries(named) };
}

/** WARC readers know only the syntax of HTTP/1, so the head is given in that. */
function headOf(rawHeaders: string[]): HttpHead {
  const fields = Fields.fromRaw(rawHeaders);
  const status = fields.get(':status') ?? '';
  return { line: `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`, fields: fields.without(/^:/) };
}

/** Speaks HTTP/2 on a socket that has agreed to it. */
export class Http2Connection implements Connection {
  readonly protocol = 'h2';
  private readonly session: ClientHttp2Session;
  private finish: ((error?: Error) => void) | undefined;

  constructor(
    private readonly socket: Socket,
    readonly peer: Peer,
    origin: string,
  ) {
    this.session = connect(origin, {
      createConnection: () => socket,
      maxHeaderListPairs: 2000,
      settings: { enablePush: false, initialWindowSize: WINDOW_BYTES, maxHeaderListSize: MAX_HEAD_BYTES },
    });
    this.session.once('connect', () => this.isOpen && this.session.setLocalWindowSize(WINDOW_BYTES));
    this.session.on('error', (error: Error) => this.destroy(error));
  }

  get isOpen(): boolean {
    return !this.session.closed && !this.session.destroyed && !this.socket.destroyed;
  }

  send(request: WebRequest, onEnd: () => void): Promise<{ head: HttpHead; body: ResponseBody }> {
    return new Promise((resolve, reject) => {
      let hasHead = false;
      const stream = this.session.request(headersOf(request), { endStream: !request.body?.length });
      const body = new ResponseBody({
        pause: () => stream.pause(),
        resume: () => stream.resume(),
        cancel: (error) => this.destroy(error),
      });
      const finish = (error?: Error) => {
        if (this.finish !== finish) return;
        this.finish = undefined;
        if (error) reject(error);
        body.end(error);
        this.socket.unref();
        onEnd();
      };
      const onLoss = () =>
        this.finish === finish && this.destroy(hasHead ? connectionReset() : new NoResponse('ECONNRESET'));
      this.finish = finish;
      this.socket.ref();
      stream.once('response', (_headers: unknown, _flags: number, rawHeaders: string[] = []) => {
        hasHead = true;
        resolve({ head: headOf(rawHeaders), body });
      });
      stream.on('data', (bytes: Buffer) => body.push(bytes));
      // Node also ends a stream that was cancelled, or whose connection was lost.
      stream.once('end', () => {
        const isReset = (stream.rstCode ?? constants.NGHTTP2_NO_ERROR) !== constants.NGHTTP2_NO_ERROR;
        if (hasHead && !isReset) finish();
        else onLoss();
      });
      stream.on('error', onLoss).once('close', onLoss);
      if (request.body?.length) stream.end(request.body);
    });
  }

  onSilence(ms: number, listener: () => void): void {
    this.session.setTimeout(ms, listener);
  }

  destroy(error: Error): void {
    this.session.destroy();
    this.socket.destroy();
    this.finish?.(error);
  }
}
