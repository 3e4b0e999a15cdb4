// Serves the origin on which captured pages run. It holds nothing but the archive, and can reach nothing else.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AboutVersion } from '../../shared/api/replay-frame.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sendPayload } from '../archive/send-payload.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { installedFile } from '../installation.ts';
import { collect } from '../warc/content-coding.ts';
import { Fields } from '../warc/http-head.ts';
import { copyFields, FRAME_PAGE, INERT, parseRoute, replayPolicy, shownVersionOf } from './answers.ts';
import { type LocalHandler, sendJson } from './local-server.ts';
import type { CaptureRule } from './lookup.ts';
import { findAnswer } from './matching/find-answer.ts';
import { sendRaw } from './raw.ts';

const MAX_BODY_BYTES = 10_000_000;
const SCRIPTS = new Map([
  ['/frame.js', 'replay-frame.js'],
  ['/sw.js', 'replay-worker.js'],
]);

/** Observes each address that replay looks up, and each page that the pane shows. */
export interface ReplayWatcher {
  lookedUp(archive: Archive, request: WebRequest, capture: Capture | undefined): void;
  shows(url: string, capture: Capture | undefined): void;
}

/** Returns the rule for a request that names this time. */
export type ReplayAccess = (time: number) => CaptureRule | undefined;

interface Options {
  archive: () => Archive | undefined;
  /** Returns the origins whose pages may frame replay. */
  framers: () => string;
  /** This is called for each request. Without it, all that is not withdrawn is shown. */
  access?: ReplayAccess;
  watcher?: ReplayWatcher;
  /** Tells a visitor's banner about a version, since that cannot call the engine. */
  describe?: (capture: Capture) => AboutVersion;
}

async function sendCopy(archive: Archive, capture: Capture, response: ServerResponse): Promise<void> {
  await archive.open(capture, ({ http, payload }) => {
    const fields = copyFields(http, capture);
    return sendPayload(response, { capture, status: 200, fields, payload, range: undefined, decode: true });
  });
}

async function sendFromArchive(options: Options, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const { access, watcher, describe } = options;
  const archive = options.archive();
  const wanted = parseRoute(incoming.url?.slice(1) ?? '');
  if (!archive || !wanted) return void response.writeHead(404, INERT).end();
  const { route } = wanted;
  const request: WebRequest = {
    url: wanted.url,
    method: incoming.method ?? 'GET',
    fields: route === 'raw' ? Fields.fromRaw(incoming.rawHeaders) : Fields.of({ Accept: 'text/html' }),
    body: await collect(incoming, MAX_BODY_BYTES),
  };
  const found = await findAnswer(archive, request, wanted.time, access?.(wanted.time));
  if (route === 'raw') watcher?.lookedUp(archive, request, found);
  if (route === 'raw') return sendRaw(archive, request, found, response);
  if (route === 'copy') return found ? sendCopy(archive, found, response) : void response.writeHead(204).end();
  watcher?.shows(request.url, found);
  sendJson(response, { ...shownVersionOf(found), about: found && describe?.(found) });
}

export function replayHandler(options: Options): LocalHandler {
  return async (request, response) => {
    const policy = replayPolicy(["form-action 'self'", `frame-ancestors 'self' ${options.framers()}`]);
    const headers = {
      'Content-Security-Policy': policy,
      'Cache-Control': 'no-cache',
      'Cross-Origin-Resource-Policy': 'same-site',
    };
    const script = SCRIPTS.get(request.url ?? '');
    if (request.url === '/frame.html') {
      response.writeHead(200, { ...headers, 'Content-Type': 'text/html; charset=utf-8' }).end(FRAME_PAGE);
    } else if (script) {
      const prelude = request.url === '/sw.js' ? `self.REPLAY_POLICY = ${JSON.stringify(policy)};\n` : '';
      const source = await readFile(installedFile('dist', script), 'utf8');
      response.writeHead(200, { ...headers, 'Content-Type': 'text/javascript; charset=utf-8' }).end(prelude + source);
    } else {
      await sendFromArchive(options, request, response);
    }
  };
}
