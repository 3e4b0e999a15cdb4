import type { ServerResponse } from 'node:http';
import type { Part } from '../../../shared/api/page-in-view.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { PageSource } from '../../capture/browser/open-page.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { partOf } from '../../replay/exact/part.ts';
import { ExactResponder } from '../../replay/exact/responder.ts';
import type { CaptureRule } from '../../replay/lookup.ts';
import { causeInResponse } from '../findings/gap-cause.ts';
import { isNoise } from './noise.ts';

const MAX_LACKS = 1000;
const OPENS_AS_HTML = /^\W{0,50}<(?:!doctype html|html|head|body|title|h1)/i;

/** A server may call a picture HTML, and browsers show it all the same. */
async function isMislabelled(archive: Archive, capture: Capture): Promise<boolean> {
  if (capture.status !== 200 || capture.truncated) return false;
  return !OPENS_AS_HTML.test((await archive.content(capture, 500)).toString('latin1'));
}

/** Tells whether a reader would miss something, if the archive answers the request with `capture`. */
export async function isLacking(archive: Archive, request: WebRequest, capture: Capture | undefined): Promise<boolean> {
  const isLive = request.pageSocket !== undefined || request.fields.get('accept') === 'text/event-stream';
  if (!/^(?:GET|POST)$/.test(request.method) || isLive || isNoise(request.url)) return false;
  if (!capture) return true;
  return causeInResponse(capture, partOf(request).as) !== undefined && !(await isMislabelled(archive, capture));
}

/** Serves a tab from the archive alone, and notes what the archive lacks. */
export class OfflinePage implements PageSource {
  readonly url: string;
  readonly lacks = new Map<string, Part>();
  private readonly responder: ExactResponder;

  constructor(
    private readonly archive: Archive,
    private readonly page: Capture,
    allows: CaptureRule,
  ) {
    this.url = page.url;
    this.responder = new ExactResponder(archive, { time: page.time, allows, keepsFrames: true, mayCache: true });
  }

  readonly sendPage = (request: WebRequest, response: ServerResponse) =>
    this.responder.send(this.page, request, response);

  readonly sendPart = (request: WebRequest, response: ServerResponse) =>
    this.responder.respond(request, response, async (capture) => {
      const part = partOf(request);
      if (this.lacks.size < MAX_LACKS && (await isLacking(this.archive, request, capture)))
        this.lacks.set(`${part.url} ${part.key}`, part);
    });
}
