import type { ServerResponse } from 'node:http';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { PageSource } from '../../capture/browser/open-page.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { partOf } from '../../replay/exact/part.ts';
import { ExactResponder } from '../../replay/exact/responder.ts';
import { causeInResponse } from '../findings/gap-cause.ts';
import type { Lack } from './check-file.ts';
import { isNoise } from './noise.ts';
import type { PageToShow } from './sight.ts';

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

/** Browsers and frameworks mark what they fetch in case the reader goes on to another page. */
function isPrefetch({ fields }: WebRequest): boolean {
  return fields.list.some(([name, value]) => /prefetch/i.test(/purpose$|^x-moz$/i.test(name) ? value : name));
}

/** Serves a tab from the archive alone, and notes what the archive lacks. */
export class OfflinePage implements PageSource {
  readonly url: string;
  readonly lacks = new Map<string, Lack>();
  readonly requested = new Set<string>();
  /** This becomes true when the page gets a part that was stored after its text and picture were taken. */
  hasNewParts = false;
  /** What is requested while this is true is put down to a control. */
  isTryingControls = false;
  /** This becomes true when a control requests something. */
  hasActiveControls = false;
  private readonly responder: ExactResponder;

  constructor(
    private readonly archive: Archive,
    private readonly page: PageToShow,
  ) {
    const { url, capture, allows } = page;
    this.url = url;
    // A new part has to pass the proxy for every page that uses it.
    const mayCache = (part: Capture) => !this.isNew(part);
    this.responder = new ExactResponder(archive, { time: capture.time, allows, mayCache });
  }

  readonly sendPage = (request: WebRequest, response: ServerResponse) =>
    this.responder.send(this.page.capture, request, response);

  readonly sendPart = (request: WebRequest, response: ServerResponse) => {
    const use = isPrefetch(request) ? 'unseen' : this.isTryingControls ? 'control' : undefined;
    return this.responder.respond(request, response, (capture) => this.note(request, capture, use));
  };

  private isNew({ time }: Capture): boolean {
    return time > (this.page.renderedAt ?? Infinity);
  }

  private async note(request: WebRequest, capture: Capture | undefined, use: Lack['use']): Promise<void> {
    const part = partOf(request);
    if (isNoise(part.url)) return;
    this.requested.add(request.url);
    this.hasActiveControls ||= use === 'control';
    if (!(await isLacking(this.archive, request, capture))) {
      this.hasNewParts ||= capture !== undefined && use === undefined && this.isNew(capture);
      return;
    }
    const name = `${part.url} ${part.key}`;
    const known = this.lacks.get(name);
    if (known ? known.use === 'unseen' : this.lacks.size < MAX_LACKS) this.lacks.set(name, { ...part, use });
  }
}
