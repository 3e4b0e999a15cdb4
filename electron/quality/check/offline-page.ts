import type { ServerResponse } from 'node:http';
import type { Part } from '../../../shared/api/page-in-view.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { respondToTab } from '../../capture/browser/respond-to-tab.ts';
import type { PageSource } from '../../capture/browser/open-page.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { type CaptureRule, findCapture } from '../../replay/lookup.ts';
import { withCallbackRenamed } from '../../replay/raw.ts';
import { Fields } from '../../warc/http-head.ts';
import { requestKey } from '../../warc/request-key.ts';
import { causeInResponse } from '../findings/gap-cause.ts';
import { isNoise } from './noise.ts';

const MAX_LACKS = 1000;
const OPENS_AS_HTML = /^\W{0,50}<(?:!doctype html|html|head|body|title|h1)/i;

/** In replay all comes from one origin, so no site's permission is needed. */
function permissionFor({ fields }: WebRequest): Record<string, string> {
  return {
    'Access-Control-Allow-Origin': fields.get('origin') ?? '*',
    'Access-Control-Allow-Credentials': 'true',
    'Access-Control-Allow-Headers': fields.get('access-control-request-headers') ?? '*',
  };
}

export function partOf(request: WebRequest): Part {
  const { url, method, fields, body } = request;
  const isFile = /^(?:image\/|text\/css)/.test(fields.get('accept') ?? '') || /\.m?js(?:\?|$)/.test(url);
  const key = method === 'POST' ? requestKey(method, fields.get('content-type'), body) : undefined;
  return { url, key, as: isNavigation(request) ? 'frame' : isFile ? 'file' : 'data' };
}

/** Serves a tab from the archive alone, and notes what the archive lacks. It has no way to the network. */
export class OfflinePage implements PageSource {
  readonly url: string;
  readonly lacks = new Map<string, Part>();

  constructor(
    private readonly archive: Archive,
    private readonly page: Capture,
    private readonly allows: CaptureRule,
  ) {
    this.url = page.url;
  }

  readonly sendPage = (request: WebRequest, response: ServerResponse) => this.send(this.page, request, response);

  readonly sendPart = async (request: WebRequest, response: ServerResponse): Promise<void> => {
    if (request.method === 'OPTIONS') return void response.writeHead(204, permissionFor(request)).end();
    const capture = findCapture(this.archive.captures, request, this.page.time, this.allows)?.capture;
    const part = partOf(request);
    const isLive = request.pageSocket !== undefined || request.fields.get('accept') === 'text/event-stream';
    const isForReader = /^(?:GET|POST)$/.test(request.method) && !isLive;
    const isLacking = !capture || (causeInResponse(capture, part.as) && !(await this.isMislabelled(capture)));
    if (isLacking && isForReader && !isNoise(part.url) && this.lacks.size < MAX_LACKS)
      this.lacks.set(`${part.url} ${part.key}`, part);
    if (capture) await this.send(capture, request, response);
    // With "no content" a frame stays as it is.
    else response.writeHead(part.as === 'frame' ? 204 : 404, permissionFor(request)).end();
  };

  /** A server may call a picture HTML, and browsers show it all the same. */
  private async isMislabelled(capture: Capture): Promise<boolean> {
    if (capture.status !== 200 || capture.truncated) return false;
    return !OPENS_AS_HTML.test((await this.archive.content(capture, 500)).toString('latin1'));
  }

  private async send(capture: Capture, request: WebRequest, response: ServerResponse): Promise<void> {
    const { archive } = this;
    const stored = await archive.open(capture, async ({ http }) => http);
    const head = stored ?? {
      line: 'HTTP/1.1 200 OK',
      fields: Fields.of({ 'Content-Type': capture.mime ?? undefined }),
    };
    const payload = await withCallbackRenamed(archive, capture, request.url);
    const fields = head.fields.with({ ...permissionFor(request), ...(payload && { 'Content-Encoding': undefined }) });
    const size = payload?.length ?? capture.size;
    await respondToTab(archive, request, response, {
      capture: { ...capture, size },
      head: { ...head, fields },
      payload,
    });
  }
}
