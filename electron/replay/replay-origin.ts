// Serves the origin on which captured pages run. It holds nothing but the archive, and can reach nothing else.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isWebUrl } from '../../shared/url/address.ts';
import { fromTimestamp, toTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sendPayload } from '../archive/send-payload.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { installedFile } from '../installation.ts';
import { collect } from '../warc/content-coding.ts';
import { Fields } from '../warc/http-head.ts';
import { type LocalHandler, localSources, sendJson } from './local-server.ts';
import type { CaptureRule, Found } from './lookup.ts';
import { findAnswer } from './matching/find-answer.ts';
import { INERT, sendRaw } from './raw.ts';

const MAX_BODY_BYTES = 10_000_000;
const SCRIPTS = new Map([
  ['/frame.js', 'replay-frame.js'],
  ['/sw.js', 'replay-worker.js'],
]);
const FRAME = `<!doctype html><html lang="en"><title>Replay</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0; background: white }</style>
<body><script src="/frame.js"></script>`;

/** Observes each address that replay looks up, and each page that the pane shows. */
export interface ReplayWatcher {
  lookedUp(archive: Archive, request: WebRequest, capture: Capture | undefined): void;
  shows(url: string, capture: Capture | undefined): void;
}

/** Returns the rule for a request that names this time. */
export type ReplayAccess = (time: number) => CaptureRule | undefined;

function policyFor(viewerPort: number): string {
  return [
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: mediastream:",
    "form-action 'self'",
    "object-src 'none'",
    `frame-ancestors 'self' ${localSources(viewerPort)}`,
  ].join('; ');
}

/** Reads `TIMESTAMP/URL`, as it stands in the paths of replay. */
export function parseDatedUrl(path: string): { time: number; url: string } | undefined {
  const [, timestamp, address] = path.match(/^(\d{0,17})(?:id_)?\/(.+)$/s) ?? [];
  const url = address === undefined ? null : URL.parse(address);
  if (!url || !isWebUrl(url)) return undefined;
  return { time: fromTimestamp(timestamp ?? ''), url: Object.assign(url, { hash: '' }).href };
}

async function sendCopy(archive: Archive, { capture }: Found, response: ServerResponse): Promise<void> {
  await archive.open(capture, ({ http, payload }) => {
    const sent = http?.fields.get('content-disposition')?.match(/filename\*?=.*/i)?.[0];
    const name = new URL(capture.url).pathname.split('/').at(-1) || 'index.html';
    const fields = (http?.fields ?? new Fields()).without(/^(?!content-(?:type|encoding)$)/).with({
      ...INERT,
      'Content-Disposition': `attachment; ${sent ?? `filename*=UTF-8''${name.replace(/[^\w.%-]/g, '_')}`}`,
    });
    return sendPayload(response, { capture, status: 200, fields, payload, range: undefined, decode: true });
  });
}

async function sendFromArchive(
  archive: Archive | undefined,
  { access, watcher }: { access?: ReplayAccess; watcher?: ReplayWatcher },
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, route, rest = ''] = incoming.url?.match(/^\/(raw|capture|copy)\/(.*)$/s) ?? [];
  const wanted = parseDatedUrl(rest);
  if (!archive || !wanted) return void response.writeHead(404, INERT).end();
  const request: WebRequest = {
    url: wanted.url,
    method: incoming.method ?? 'GET',
    fields: route === 'raw' ? Fields.fromRaw(incoming.rawHeaders) : Fields.of({ Accept: 'text/html' }),
    body: await collect(incoming, MAX_BODY_BYTES),
  };
  const found = await findAnswer(archive, request, wanted.time, access?.(wanted.time));
  if (route === 'raw') watcher?.lookedUp(archive, request, found?.capture);
  if (route === 'raw') return sendRaw(archive, request, found, response);
  if (route === 'copy') return found ? sendCopy(archive, found, response) : void response.writeHead(204).end();
  watcher?.shows(request.url, found?.capture);
  sendJson(response, {
    capturedAt: found ? toTimestamp(found.capture.time) : null,
    cutShort: Boolean(found?.capture.truncated),
    isWithdrawn: found?.capture.withdrawn ? true : undefined,
  });
}

/** `access` is called for each request. Without it, all that is not withdrawn is shown. */
export function replayHandler(
  archive: () => Archive | undefined,
  viewerPort: () => number,
  access?: ReplayAccess,
  watcher?: ReplayWatcher,
): LocalHandler {
  return async (request, response) => {
    const policy = policyFor(viewerPort());
    const headers = {
      'Content-Security-Policy': policy,
      'Cache-Control': 'no-cache',
      'Cross-Origin-Resource-Policy': 'same-site',
    };
    const script = SCRIPTS.get(request.url ?? '');
    if (request.url === '/frame') {
      response.writeHead(200, { ...headers, 'Content-Type': 'text/html; charset=utf-8' }).end(FRAME);
    } else if (script) {
      const prelude = request.url === '/sw.js' ? `self.REPLAY_POLICY = ${JSON.stringify(policy)};\n` : '';
      const source = await readFile(installedFile('dist', script), 'utf8');
      response.writeHead(200, { ...headers, 'Content-Type': 'text/javascript; charset=utf-8' }).end(prelude + source);
    } else {
      await sendFromArchive(archive(), { access, watcher }, request, response);
    }
  };
}
