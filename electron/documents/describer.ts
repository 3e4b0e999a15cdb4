import { type Description, declaredMime, type Picture, type Source, UNKNOWN_MIME } from './description.ts';
import { type Limits, ReaderThread } from '../thread/reader-thread.ts';
import { loadMapping } from './tags/mapping-file.ts';
import type { Request } from './worker.ts';

const LIMITS: Limits = { seconds: 60, heapMegabytes: 512, totalMegabytes: 1000 };

/** Reads files off the main thread. Calls resolve in order, and no file makes one fail. */
export class Describer {
  readonly #thread: ReaderThread<Request, unknown>;

  /** A `tag-mapping.json` in `folder` changes the built-in mapping. A faulty one throws a `Problem`. */
  constructor(folder?: string, limits: Partial<Limits> = {}) {
    this.#thread = new ReaderThread({
      script: 'document-worker.js',
      workerData: loadMapping(folder),
      limits: { ...LIMITS, ...limits },
    });
  }

  async describe(source: Source, options: { layout?: boolean } = {}): Promise<Description> {
    const outcome = await this.#thread.request({ kind: 'describe', source, layout: options.layout ?? false });
    if ('response' in outcome) return outcome.response as Description;
    const mime = outcome.mime ?? declaredMime(source) ?? UNKNOWN_MIME;
    return { mime, elements: {}, text: '', technical: {}, thin: outcome.failure };
  }

  /** Renders a page (from 1) of a PDF, PostScript or TIFF file as JPEG, or returns an Office file's thumbnail. */
  async picture(source: Source, options: { page?: number; width: number }): Promise<Picture | undefined> {
    const outcome = await this.#thread.request({
      kind: 'picture',
      source,
      page: options.page ?? 1,
      width: options.width,
    });
    return 'response' in outcome ? (outcome.response as Picture | undefined) : undefined;
  }

  /** Finishes the pending requests, and then ends the thread. */
  close(): Promise<void> {
    return this.#thread.close();
  }
}
