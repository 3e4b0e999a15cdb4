import pLimit from 'p-limit';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sourceOf } from '../archive/document-source.ts';
import { VisitFailure } from '../capture/browser/driven-tab.ts';
import type { ProxyHandler } from '../capture/browser/proxy.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import { TabPool } from '../capture/browser/tab-pool.ts';
import { photographPage } from '../capture/browser/visit.ts';
import { renderingOf } from '../archive/rendering.ts';
import type { Describer } from '../documents/describer.ts';
import { ExactResponder } from './exact/responder.ts';
import { isKept } from './lookup.ts';

const RENDERABLE = /^(?:text\/(?:html|plain)|application\/xhtml\+xml|image\/(?:png|jpeg|gif|webp|svg\+xml))$/;
const MAX_JPEG_BYTES = 5_000_000;
const WIDTH = 480;
const TABS = 2;
const TIMEOUT_MS = 10_000;
const IDLE_MS = 30_000;

/** Labels every picture as JPEG, since a browser recognises a PNG by its content. */
export function asDataUrl(picture: Uint8Array | undefined): string | null {
  return picture ? `data:image/jpeg;base64,${Buffer.from(picture).toString('base64')}` : null;
}

/** Provides thumbnails. A page that was rendered has one in the WARC, and any other gets one on demand. */
export class Thumbnails {
  /** Documents are drawn one at a time, since each is read whole into memory. */
  private readonly limitDocuments = pLimit(1);
  private pool: TabPool | undefined;
  private idle: NodeJS.Timeout | undefined;
  private readonly pending = new Map<number, Promise<Uint8Array | undefined>>();

  constructor(
    private readonly archive: Archive,
    private readonly browser: () => BrowserSource,
    private readonly isCapturing: () => boolean,
    private readonly describer: () => Describer,
  ) {}

  of(page: number, fromReplay = false): Promise<Uint8Array | undefined> {
    return this.ofCapture(this.archive.pages.captureOf(page) ?? 0, fromReplay);
  }

  async ofCapture(id: number, fromReplay = false): Promise<Uint8Array | undefined> {
    const { captures, pages } = this.archive;
    const capture = captures.byId(id);
    if (!capture) return undefined;
    const taken = renderingOf(this.archive, capture, 'thumbnail');
    if (taken && !fromReplay) return this.archive.content(taken, MAX_JPEG_BYTES);
    const kept = pages.thumbnail(capture.id);
    if (kept) return kept;
    if (!RENDERABLE.test(capture.mime ?? '') || capture.type === 'resource') return this.firstPageOf(capture);

    const making = this.pending.get(capture.id) ?? this.make(capture).finally(() => this.release(capture.id));
    this.pending.set(capture.id, making);
    return making;
  }

  async close(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await pool?.close();
    await Promise.allSettled(this.pending.values());
    clearTimeout(this.idle);
  }

  private async firstPageOf(capture: Capture): Promise<Uint8Array | undefined> {
    const picture = await this.limitDocuments(async () =>
      this.describer().picture(await sourceOf(this.archive, capture), { width: WIDTH }),
    );
    if (picture) this.archive.pages.keepThumbnail(capture.id, picture.bytes);
    return picture?.bytes;
  }

  private async make(page: Capture): Promise<Uint8Array | undefined> {
    const { archive } = this;
    clearTimeout(this.idle);
    this.pool ??= new TabPool(this.browser(), TIMEOUT_MS, TABS);
    let isWhole = true;
    let borrows = false;
    const allows = (part: Capture) => isKept(part) || (!isKept(page) && part.crawl === page.crawl);
    const responder = new ExactResponder(archive, { time: page.time, allows });
    const sendPage: ProxyHandler = (request, response) => responder.send(page, request, response);
    const sendPart: ProxyHandler = (request, response) =>
      responder.respond(request, response, (found) => {
        if (request.url.endsWith('/favicon.ico')) return;
        isWhole &&= found !== undefined;
        borrows ||= found !== undefined && found.crawl !== page.crawl;
      });
    try {
      const jpeg = await photographPage(this.pool, { url: page.url, sendPage, sendPart });
      // A part that is missing during a capture may be there a moment later, and a borrowed one may be withdrawn.
      if (!borrows && (isWhole || !this.isCapturing())) archive.pages.keepThumbnail(page.id, jpeg);
      return jpeg;
    } catch (error) {
      if (error instanceof VisitFailure) return undefined;
      throw error;
    }
  }

  private release(capture: number): void {
    this.pending.delete(capture);
    if (this.pending.size === 0 && this.pool) this.idle = setTimeout(() => void this.close(), IDLE_MS).unref();
  }
}
