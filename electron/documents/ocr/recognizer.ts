import { ReaderThread } from '../../thread/reader-thread.ts';
import { type Description, END_PAGES, MAX_TEXT_CHARACTERS, type PageLayout, type Source } from '../description.ts';
import { rejoined } from '../print/lines.ts';
import type { LanguageFiles } from './tesseract.ts';
import type { OcrRequest } from './worker.ts';

const LIMITS = { seconds: 180, heapMegabytes: 512, totalMegabytes: 1500 };

/** Reads the text in scanned pages off the main thread. */
export class Recognizer {
  readonly #thread: ReaderThread<OcrRequest, Omit<PageLayout, 'number'>>;

  constructor(languages: LanguageFiles) {
    this.#thread = new ReaderThread({ script: 'ocr-worker.js', workerData: languages, limits: LIMITS });
  }

  /** Returns why the languages cannot be used, if they cannot. */
  async fault(): Promise<string | undefined> {
    const outcome = await this.#thread.request({ source: { name: '', size: 0, bytes: new Uint8Array() }, page: 0 });
    return 'failure' in outcome ? outcome.failure : undefined;
  }

  /** Returns undefined if the page cannot be read. */
  async read(source: Source, page: number): Promise<PageLayout | undefined> {
    const outcome = await this.#thread.request({ source, page });
    return 'response' in outcome ? { number: page, ...outcome.response } : undefined;
  }

  /** Ends the thread at once, even in the middle of a page. */
  cancel(): Promise<void> {
    return this.#thread.cancel();
  }
}

/** Returns the description with the text that OCR found, or undefined if it found none. */
export function withRecognized(description: Description, recognized: PageLayout[]): Description | undefined {
  const pages = recognized.filter(({ lines }) => lines.length > 0);
  if (pages.length === 0) return undefined;
  const { text: printed, pages: count = 1, layout = [], scannedPages = [], lacks, thin } = description;
  const found = rejoined(pages.map(({ lines }) => lines.map(({ text }) => text).join('\n')).join('\n\n'));
  // The judge of e-prints takes the beginning of the text for the first page.
  const parts = scannedPages[0] === 1 ? [found, printed] : [printed, found];
  const atEnds = pages.filter(({ number }) => number <= END_PAGES || number > count - END_PAGES);
  const byNumber = new Map([...layout, ...atEnds].map((page) => [page.number, page]));
  return {
    ...description,
    text: parts.join('\n\n').trim().slice(0, MAX_TEXT_CHARACTERS),
    layout: [...byNumber.values()].sort((one, other) => one.number - other.number),
    technical: { ...description.technical, Text: 'Read by OCR, which makes mistakes' },
    thin: lacks === 'text' ? undefined : thin,
    lacks: undefined,
  };
}
