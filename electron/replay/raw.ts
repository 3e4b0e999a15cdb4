// Serves captures to wabac's service worker, which rewrites them and hands them to the page.
import type { ServerResponse } from 'node:http';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sendPayload } from '../archive/send-payload.ts';
import { LostContent } from '../archive/warc-damage.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { INERT, isUnshowable, rangeFor, rawFields, wantsPage } from './answers.ts';
import { withEchoesReplaced } from './matching/echoes.ts';
import { fileNotice, lossNotice, missingNotice } from './notices.ts';

const LOST_STATUS = 503;

export function sendNotice(response: ServerResponse, status: number, html: string): void {
  response.writeHead(status, { ...INERT, 'Content-Type': 'text/html; charset=utf-8' }).end(html);
}

/**
 * Runs `send`, and says so if the capture's content is lost. Damage that has only just been found may leave another
 * version to be shown, so the client is then sent to `retryAt`.
 */
export async function sendUnlessLost(
  { captures }: Archive,
  capture: Capture,
  { response, retryAt, isForWabac }: { response: ServerResponse; retryAt: string; isForWabac?: boolean },
  send: () => Promise<void>,
): Promise<void> {
  const wasKnown = captures.lossOf(capture) !== undefined;
  try {
    await send();
  } catch (error) {
    if (!(error instanceof LostContent) || response.headersSent) throw error;
    response.removeHeader('Memento-Datetime');
    if (!wasKnown && captures.lossOf(capture)) response.writeHead(307, { ...INERT, Location: retryAt }).end();
    else {
      // wabac would replace an error page with its own, so for it the status travels on a 200.
      if (isForWabac) response.setHeader('X-Redirect-Status', LOST_STATUS);
      sendNotice(response, isForWabac ? 200 : LOST_STATUS, lossNotice(capture.url, error.message));
    }
  }
}

export async function sendRaw(
  archive: Archive,
  request: WebRequest,
  capture: Capture | undefined,
  response: ServerResponse,
): Promise<void> {
  if (!capture && wantsPage(request)) return sendNotice(response, 404, missingNotice(request.url));
  if (!capture) return void response.writeHead(404, { ...INERT, 'Content-Type': 'text/plain' }).end();
  if (isUnshowable(capture, request) && !archive.captures.lossOf(capture)) {
    return sendNotice(response, 200, fileNotice(capture));
  }
  const send = () => sendCapture(archive, request, capture, response);
  return sendUnlessLost(archive, capture, { response, retryAt: response.req.url ?? '/', isForWabac: true }, send);
}

async function sendCapture(
  archive: Archive,
  request: WebRequest,
  capture: Capture,
  response: ServerResponse,
): Promise<void> {
  const range = rangeFor(capture, request);
  if (range) await archive.records.checkForRange(capture);
  const renamed = await withEchoesReplaced(archive, capture, request);
  await archive.open(capture, async ({ fields: recordFields, http, payload, payloadFrom }) => {
    if (!http) throw new Error(`The record of ${capture.url} holds no HTTP answer.`);
    const options = {
      capture,
      status: 200,
      fields: rawFields(recordFields, http, capture, request),
      payload,
      payloadFrom,
      range,
      decode: true,
    };
    if (!renamed) return sendPayload(response, options);
    const fields = options.fields.without(/^content-encoding$/);
    return sendPayload(response, {
      ...options,
      fields,
      payload: [renamed],
      payloadFrom: undefined,
      capture: { ...capture, size: renamed.length },
    });
  });
}
