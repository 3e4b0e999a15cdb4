// Answers a proxied request from the archive alone, at its true address and with nothing rewritten.
import type { ServerResponse } from 'node:http';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { LostContent } from '../../archive/warc-damage.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import { respondToTab } from '../../capture/browser/respond-to-tab.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { codingsOf } from '../../warc/content-coding.ts';
import { Fields, type HttpHead, statusOf } from '../../warc/http-head.ts';
import type { CaptureRule } from '../lookup.ts';
import { withEchoesReplaced } from '../matching/echoes.ts';
import { findAnswer } from '../matching/find-answer.ts';
import { lossNotice, missingNotice } from '../notices.ts';

const PLAIN_SUCCESS = 'HTTP/1.1 200 OK';

export interface ExactOptions {
  /** Each address is answered with its capture nearest to this time. */
  time: number;
  allows: CaptureRule;
  /** Decides which of a page's parts the browser may keep. That suits only a tab whose date and access never change. */
  mayCache?: CaptureRule;
  /** What was sent as an attachment stays one. Otherwise it is shown. */
  mayDownload?: boolean;
  omitsCookies?: boolean;
  /** Decides which captures a page of another site may read without their server's permission. By default, all. */
  isShared?: CaptureRule;
}

/** Shows one of our own pages at the address that was asked for. */
export function sendNotice(response: ServerResponse, status: number, html: string): void {
  const policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
  const fields = { 'Content-Type': 'text/html; charset=utf-8', 'Content-Security-Policy': policy };
  response.writeHead(status, { ...fields, 'Cache-Control': 'no-store' }).end(html);
}

/** A file that was fetched without a browser lacks the permission that its server would have given to the page. */
function permissionFor({ fields }: WebRequest): Record<string, string | undefined> {
  return {
    'Access-Control-Allow-Origin': fields.get('origin') ?? '*',
    'Access-Control-Allow-Credentials': 'true',
    'Access-Control-Allow-Headers': fields.get('access-control-request-headers') ?? '*',
    'Access-Control-Allow-Methods': fields.get('access-control-request-method'),
  };
}

function acceptsCodings({ fields }: WebRequest, head: HttpHead): boolean {
  const accepted = (fields.get('accept-encoding') ?? '').toLowerCase().split(/[\s,;]+/);
  return codingsOf(head.fields).every((coding) => accepted.includes(coding));
}

/** Browsers insist on HTTPS for many hosts that were captured when they had none. */
function isUpgraded(request: WebRequest, capture: Capture): boolean {
  return request.url.startsWith('https:') && capture.url.startsWith('http:');
}

/** An upgraded page would be refused its parts, unless they are upgraded too. */
function upgradingPolicy({ fields }: HttpHead): string {
  return [...fields.all('content-security-policy'), 'upgrade-insecure-requests'].join(', ');
}

/** A page is shown at its own origin, since its storage and its links depend on that. */
function belongsElsewhere(request: WebRequest, capture: Capture): boolean {
  const isVisit = isNavigation(request) && request.method === 'GET' && !isUpgraded(request, capture);
  return isVisit && new URL(request.url).origin !== new URL(capture.url).origin;
}

/** It has no way to the network. HTTPS and WebSockets reach it through a `TabProxy`. */
export class ExactResponder {
  constructor(
    private readonly archive: Archive,
    private readonly options: ExactOptions,
  ) {}

  /** Returns undefined if the archive lacks an answer. */
  async find(request: WebRequest): Promise<Capture | undefined> {
    const { time, allows } = this.options;
    return findAnswer(this.archive, request, time, allows);
  }

  /** `onFound` hears which capture will answer, or that there is none, before the browser does. */
  async respond(
    request: WebRequest,
    response: ServerResponse,
    onFound?: (capture: Capture | undefined) => void | Promise<void>,
  ): Promise<void> {
    if (request.method === 'OPTIONS') return this.sendEmpty(204, request, response);
    const capture = await this.find(request);
    await onFound?.(capture);
    if (!capture) return this.sendMissing(request, response);
    if (belongsElsewhere(request, capture)) return this.sendEmpty(307, request, response, { Location: capture.url });
    try {
      await this.send(capture, request, response);
    } catch (error) {
      if (!(error instanceof LostContent) || response.headersSent) throw error;
      // Damage that has only just been found may leave another version to be shown.
      if ((await this.find(request))?.id !== capture.id) return this.respond(request, response, onFound);
      sendNotice(response, 503, lossNotice(capture.url, error.message));
    }
  }

  /** Sends a capture that the caller has chosen. */
  async send(capture: Capture, request: WebRequest, response: ServerResponse): Promise<void> {
    const { archive } = this;
    const { mayCache, mayDownload, omitsCookies, isShared } = this.options;
    const head = await this.headOf(capture);
    const payload = await withEchoesReplaced(archive, capture, request);
    const fields = {
      ...((isShared?.(capture) ?? true) && permissionFor(request)),
      ...(payload && { 'Content-Encoding': undefined }),
      ...(!mayCache?.(capture) && { 'Cache-Control': 'no-store' }),
      ...(mayDownload && { 'Content-Disposition': head.fields.get('content-disposition') }),
      ...(omitsCookies && { 'Set-Cookie': undefined }),
      ...(isUpgraded(request, capture) && { 'Content-Security-Policy': upgradingPolicy(head) }),
      'Memento-Datetime': new Date(capture.time).toUTCString(),
    };
    const exchange = { capture: { ...capture, size: payload?.length ?? capture.size }, head, payload };
    await respondToTab(archive, request, response, exchange, { fields, decode: !acceptsCodings(request, head) });
  }

  private async headOf(capture: Capture): Promise<HttpHead> {
    const stored = await this.archive.open(capture, async ({ http }) => http);
    if (!stored) return { line: PLAIN_SUCCESS, fields: Fields.of({ 'Content-Type': capture.mime ?? undefined }) };
    // A revisit with "not modified" comes with its original's body.
    return statusOf(stored) === 304 ? { ...stored, line: PLAIN_SUCCESS } : stored;
  }

  private sendMissing(request: WebRequest, response: ServerResponse): void {
    if (!isNavigation(request)) this.sendEmpty(404, request, response);
    else sendNotice(response, 404, missingNotice(request.url));
  }

  private sendEmpty(status: number, request: WebRequest, response: ServerResponse, fields = {}): void {
    const all = Fields.of({ ...permissionFor(request), 'Cache-Control': 'no-store', ...fields });
    response.writeHead(status, all.list.flat()).end();
  }
}
