// Relays a WebSocket between a page and its server for a short while, and makes a response of what the server sent.
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocket } from 'ws';
import { codeOf } from '../../../shared/problem.ts';
import { type Transcript, TRANSCRIPT_TYPE } from '../../../shared/websocket.ts';
import { Fields, type HttpHead } from '../../warc/http-head.ts';
import { ResponseBody, type WebRequest } from '../network/connection.ts';

/** A conversation ends when both sides have been silent for this long. */
const QUIET_MS = 1500;
const MAX_MS = 5000;
const MAX_BYTES = 10_000_000;
/** A message counts this much more, so that the limit also bounds a flood of empty ones. */
const MESSAGE_OVERHEAD_BYTES = 100;
/** This code stands for a connection that was lost without a closing message. */
const LOST = 1006;
const OF_THE_HANDSHAKE = /^(?:connection|upgrade|sec-websocket-.*|transfer-encoding|content-.*)$/;

interface Conversation {
  head: HttpHead;
  body: ResponseBody;
}

function responseOf(
  line: string,
  fields: Fields,
  content: Buffer,
  truncated?: ResponseBody['truncated'],
): Conversation {
  const body = new ResponseBody({ pause() {}, resume() {}, cancel() {} });
  body.truncated = truncated;
  body.push(content);
  body.end();
  return { head: { line, fields: fields.with({ 'Content-Length': String(content.length) }) }, body };
}

function headOf({ statusCode, statusMessage, rawHeaders }: IncomingMessage): HttpHead {
  const fields = Fields.fromRaw(rawHeaders).without(OF_THE_HANDSHAKE);
  return { line: `HTTP/1.1 ${statusCode} ${statusMessage}`, fields };
}

/** `socket` is already connected to the server of `url`, past the address guard. A refusal is returned as its head. */
export function converse(
  url: string,
  { fields, pageSocket: page }: WebRequest,
  socket: Socket,
  handshakeTimeout: number,
): Promise<Conversation> {
  const protocols = fields.get('sec-websocket-protocol')?.split(/\s*,\s*/);
  const headers = Object.fromEntries(fields.without(OF_THE_HANDSHAKE).list);
  const server = new WebSocket(url, protocols, { headers, maxPayload: MAX_BYTES, createConnection: () => socket });
  const transcript: Transcript = { protocol: '', messages: [] };
  let timers: NodeJS.Timeout[] = [];
  let size = 0;

  return new Promise<Conversation>((resolve, reject) => {
    let handshake: HttpHead | undefined;
    const finish = (truncated?: ResponseBody['truncated']) => {
      // Other WARC readers expect no body after status 101, so the transcript is stored with 200.
      const stored = { 'Content-Type': TRANSCRIPT_TYPE, 'X-Archive-Orig-Status-Line': handshake?.line };
      const content = Buffer.from(JSON.stringify(transcript));
      resolve(responseOf('HTTP/1.1 200 OK', (handshake?.fields ?? new Fields()).with(stored), content, truncated));
    };
    const unanswered = setTimeout(() => {
      reject(Object.assign(new Error('The handshake was not answered.'), { code: 'ETIMEDOUT' }));
    }, handshakeTimeout);
    timers = [unanswered];

    server.once('upgrade', (response) => (handshake = headOf(response)));
    server.once('unexpected-response', (_request, response) => {
      const head = headOf(response);
      resolve(responseOf(head.line, head.fields, Buffer.alloc(0)));
    });
    server.on('error', (error) => {
      if (codeOf(error) === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH') finish('length');
      else reject(error);
    });
    server.once('open', () => {
      clearTimeout(unanswered);
      const quiet = setTimeout(finish, QUIET_MS);
      timers = [quiet, setTimeout(finish, MAX_MS, 'time')];
      transcript.protocol = server.protocol;
      page?.accept(server.protocol);
      if (page) {
        page.onMessage = (data, isBinary) => {
          quiet.refresh();
          server.send(data, { binary: isBinary });
        };
      }
      server.on('message', (data: Buffer, isBinary) => {
        size += data.length + MESSAGE_OVERHEAD_BYTES;
        if (size > MAX_BYTES) return finish('length');
        quiet.refresh();
        const content = isBinary ? { base64: data.toString('base64') } : { text: data.toString() };
        transcript.messages.push({ after: page?.sent ?? 0, ...content });
        page?.deliver(data, isBinary);
      });
      server.once('close', (code) => {
        if (code !== LOST) page?.close((transcript.closeCode = code));
        finish();
      });
    });
  }).finally(() => {
    for (const timer of timers) clearTimeout(timer);
    if (page) page.onMessage = undefined;
    server.removeAllListeners('message').removeAllListeners('close');
    server.terminate();
  });
}
