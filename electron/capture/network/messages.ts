// Gives requests and responses the headers with which they are sent and stored.
import type { IncomingMessage } from 'node:http';
import type { Operator } from '../../../shared/api/operator.ts';
import { VERSION } from '../../installation.ts';
import { ACCEPTED_CODINGS } from '../../warc/content-coding.ts';
import { Fields, type HttpHead } from '../../warc/http-head.ts';
import type { WebRequest } from './upstream.ts';

export const USER_AGENT = `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36 Stillweb/${VERSION}`;

/** Without these the server sends the whole body, whatever the browser had cached or wanted first. */
const NOT_FORWARDED = /^(?:host|connection|keep-alive|proxy-.*|te|upgrade|transfer-encoding|expect|range|if-.*)$/;

export function userAgent(operator: Operator | undefined): string {
  return operator?.url ? `${USER_AGENT} (+${operator.url})` : USER_AGENT;
}

/** Returns the request as it is sent. Browser requests and plain fetches get the same headers. */
export function withOwnHeaders(request: WebRequest, operator: Operator | undefined): WebRequest {
  const own = Fields.of({ Host: new URL(request.url).host, Connection: 'keep-alive' });
  const given = request.fields.without(NOT_FORWARDED).with({
    'User-Agent': userAgent(operator),
    From: operator?.email || undefined,
    'Accept-Encoding': ACCEPTED_CODINGS,
    'Content-Length': request.method === 'POST' || request.body?.length ? String(request.body?.length ?? 0) : undefined,
  });
  return { ...request, fields: new Fields([...own.list, ...given.list]) };
}

/** Node has taken the chunk framing off the body, so the field that announces it is renamed. */
export function headOf(response: IncomingMessage): HttpHead {
  const fields = Fields.fromRaw(response.rawHeaders).list.map(([name, value]): [string, string] => [
    /^transfer-encoding$/i.test(name) ? `X-Archive-Orig-${name}` : name,
    value,
  ]);
  const line = `HTTP/${response.httpVersion} ${response.statusCode} ${response.statusMessage}`;
  return { line, fields: new Fields(fields) };
}
