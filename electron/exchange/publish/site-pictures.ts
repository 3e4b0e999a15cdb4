import type { Capture } from '../../archive/capture.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import { TabPool } from '../../capture/browser/tab-pool.ts';
import { photographPage } from '../../capture/browser/visit.ts';
import { isHtmlType } from '../../markup/html.ts';
import { ExactResponder } from '../../replay/exact/responder.ts';
import { type Publication, type PublicSite, shortHash } from './publication.ts';

const MAX_JPEG_BYTES = 5_000_000;
const TIMEOUT_MS = 10_000;
const TABS = 2;
const IDLE_MS = 30_000;

export interface SitePicture {
  /** The name changes with anything that the picture shows. */
  name: string;
  make(): Promise<Uint8Array | undefined>;
}

/** Provides pictures of home pages for visitors. The app's own thumbnails may show a part that is closed. */
export class SitePictures {
  private pool: TabPool | undefined;
  private idle: NodeJS.Timeout | undefined;
  private working = 0;

  constructor(private readonly browser: BrowserSource | undefined) {}

  of(publication: Publication, { latest, addresses }: PublicSite): SitePicture | undefined {
    const { scope, catalog } = publication;
    const { archive } = catalog;
    const taken = renderingOf(archive, latest, 'thumbnail');
    if (taken && scope.access.allowsCapture(taken) && !archive.captures.lossOf(taken))
      return { name: shortHash(taken.recordId), make: () => archive.content(taken, MAX_JPEG_BYTES) };
    const { browser } = this;
    if (!browser || !isHtmlType(latest.mime)) return undefined;

    const seedCrawl = { crawl: latest.crawl ?? '', seed: publication.seedOf(latest, addresses) ?? '' };
    const held = archive.holdings.partsOfHome(seedCrawl).flatMap((id) => archive.captures.byId(id) ?? []);
    const shown = new Set([latest, ...held.filter((part) => scope.allows(part))].map(({ recordId }) => recordId));
    const allows = ({ recordId }: Capture) => shown.has(recordId);
    const responder = new ExactResponder(archive, { time: latest.time, allows });
    return { name: shortHash([...shown].sort().join()), make: () => this.photograph(browser, latest, responder) };
  }

  async close(): Promise<void> {
    const { pool } = this;
    clearTimeout(this.idle);
    this.pool = undefined;
    await pool?.close();
  }

  private async photograph(browser: BrowserSource, page: Capture, responder: ExactResponder) {
    clearTimeout(this.idle);
    this.pool ??= new TabPool(browser, TIMEOUT_MS, TABS);
    this.working++;
    try {
      return await photographPage(this.pool, {
        url: page.url,
        sendPage: (request, response) => responder.send(page, request, response),
        sendPart: (request, response) => responder.respond(request, response, () => {}),
      });
    } catch (error) {
      if (error instanceof VisitFailure) return undefined;
      throw error;
    } finally {
      if (--this.working === 0) this.idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    }
  }
}
