// This script comes before the viewer's own in a published site's service worker. It answers what the viewer would
// ask the engine, and lets no other request out.
import type { ShownVersion } from '../../../../shared/api/replay-frame.ts';
import { messageOf } from '../../../../shared/problem.ts';
import { toTimestamp } from '../../../../shared/url/timestamp.ts';
import { partFor, sendableFields } from '../../../archive/byte-range.ts';
import type { Capture } from '../../../archive/capture.ts';
import type { WebRequest } from '../../../capture/network/upstream.ts';
import {
  copyFields,
  INERT,
  isUnshowable,
  parseRoute,
  rangeFor,
  rawFields,
  replayPolicy,
  shownVersionOf,
  wantsPage,
} from '../../../replay/answers.ts';
import { withEchoesReplaced } from '../../../replay/matching/echoes.ts';
import { findAnswer } from '../../../replay/matching/find-answer.ts';
import { fileNotice, missingNotice, unloadedNotice } from '../../../replay/notices.ts';
import type { ReplaySource } from '../../../replay/source.ts';
import { Fields } from '../../../warc/http-head.ts';
import { fetchFromHost, readManifest } from './data-files.ts';
import { type Published, PublishedArchive } from './published-archive.ts';

const BASE = new URL('.', location.href).href;
const ROOT = new URL('..', BASE).href;
/** What has been taken off the site is gone for an open window after this long. */
const FRESH_MS = 30_000;

let opened: { at: number; archive: Promise<PublishedArchive> } | undefined;

function currentArchive(): Promise<PublishedArchive> {
  if (!opened || Date.now() - opened.at > FRESH_MS)
    opened = { at: Date.now(), archive: readManifest(ROOT).then((manifest) => new PublishedArchive(ROOT, manifest)) };
  return opened.archive;
}

function notice(status: number, html: string): Response {
  return new Response(html, { status, headers: { ...INERT, 'Content-Type': 'text/html; charset=utf-8' } });
}

async function rawAnswer(archive: PublishedArchive, source: ReplaySource, request: WebRequest, found?: Capture) {
  if (!found) return wantsPage(request) ? notice(404, missingNotice(request.url)) : new Response(null, { status: 404 });
  const capture = found as Published;
  if (isUnshowable(capture, request)) return notice(200, fileNotice(capture));
  const [{ fields, http, read }, renamed] = await Promise.all([
    archive.open(capture),
    withEchoesReplaced(source, capture, request),
  ]);
  const part = partFor(rangeFor(capture, request), renamed?.length ?? capture.size);
  const body = renamed
    ? new Uint8Array(renamed.subarray(part.start, part.start + part.size))
    : await read(part.start, part.size);
  const headers = sendableFields(rawFields(fields, http, found, request).with(part.fields), part.size);
  return new Response(body, { status: part.status, headers });
}

async function answer(asked: Request, { route, url, time }: NonNullable<ReturnType<typeof parseRoute>>) {
  const archive = await currentArchive();
  const source = await archive.sourceFor(url);
  const fields = route === 'raw' ? new Fields([...asked.headers]) : Fields.of({ Accept: 'text/html' });
  const request = { url, method: asked.method, fields, body: Buffer.from(await asked.clone().arrayBuffer()) };
  const found = await findAnswer(source, request, time);
  const capture = found as Published | undefined;
  if (route === 'raw') return rawAnswer(archive, source, request, found);
  if (route === 'capture') {
    const same = source.twins.filter((one) => one.url === capture?.url && !one.requestKey);
    const versions = [...new Set(same.map((one) => toTimestamp(one.time)))].sort();
    const about = capture && { title: '', creators: [], organizations: [], ...capture.about, versions };
    return Response.json({ ...shownVersionOf(capture), about } satisfies ShownVersion);
  }
  if (!capture) return new Response(null, { status: 204 });
  const { http, read } = await archive.open(capture);
  return new Response(await read(0, capture.size), {
    headers: sendableFields(copyFields(http, capture), capture.size),
  });
}

async function fetchFromArchive(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const asked = input instanceof Request ? input : new Request(input, init);
  const path = asked.url.startsWith(BASE) ? asked.url.slice(BASE.length) : '';
  if (path === 'frame.html' || path === 'frame.js') return fetchFromHost(asked);
  const wanted = parseRoute(path);
  if (!wanted) return new Response(null, { status: 404 });
  // The site may have been published again since its list of files was read.
  const afresh = () => {
    opened = undefined;
    return answer(asked, wanted);
  };
  return answer(asked, wanted)
    .catch(afresh)
    .catch((error: unknown) => notice(404, unloadedNotice(wanted.url, messageOf(error))));
}

// A navigation out of the folder would not pass this worker, so the policy has to stop it.
const REPLAY_POLICY = replayPolicy([`form-action ${BASE}`, `frame-src ${BASE} data: blob:`]);
Object.assign(globalThis, { fetch: fetchFromArchive, REPLAY_POLICY });
