// Has OCR read the scans that drafting has found. Each page is saved as it is read, so the work may stop anywhere.
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { sourceOf } from '../../archive/document-source.ts';
import { Recognizer } from '../../documents/ocr/recognizer.ts';
import type { Task } from '../../task.ts';
import type { Versions, WaitingScan } from '../tables/versions.ts';
import { addLanguageFile, languageFiles } from './languages.ts';
import { recognizedPagesOf, saveRecognizedPages, unreadPages } from './ocr-files.ts';

const YIELD_CHECK_MS = 100;

export interface ScanOptions {
  withPictures?: boolean;
  /** The reading ends, with nothing more written, as soon as this returns true. */
  mustYield?: () => boolean;
}

interface Run {
  recognizer: Recognizer;
  languages: string[];
  isOver: () => boolean;
  onPage: () => void;
}

export class ScanReader {
  constructor(
    private readonly archive: Archive,
    private readonly versions: Versions,
    /** This is called in a transaction, when a record has new text. */
    private readonly onRead: (record: number) => void,
  ) {}

  /** Counts the files that wait, the pages of the documents among them, and the pictures. */
  get waiting(): { files: number; pages: number; pictures: number } {
    return this.versions.countScans();
  }

  get hasWork(): boolean {
    return this.versions.nextScan(true) !== undefined;
  }

  /** All scans are then read again, and keep their text meanwhile. */
  async addLanguage(path: string): Promise<string> {
    const code = await addLanguageFile(this.archive, path);
    this.versions.queueAllScans();
    return code;
  }

  /** Needs the archive's lock. Returns how many files it has finished. */
  async read(task: Task, { withPictures = true, mustYield = () => false }: ScanOptions = {}): Promise<number> {
    const files = languageFiles(this.archive);
    const languages = Object.keys(files);
    const recognizer = new Recognizer(files);
    let hasEnded = false;
    const isOver = () => {
      hasEnded ||=
        task.signal.aborted || mustYield() || Object.keys(languageFiles(this.archive)).join() !== languages.join();
      return hasEnded;
    };
    const { pages, pictures } = this.waiting;
    let [done, finished] = [0, 0];
    const onPage = () => task.report(done++, Math.max(done, pages + (withPictures ? pictures : 0)));
    const next = () => (isOver() ? undefined : this.versions.nextScan(withPictures));
    const watch = setInterval(() => isOver() && void recognizer.cancel(), YIELD_CHECK_MS);
    try {
      const fault = next() && (await recognizer.fault());
      if (fault && !isOver())
        throw new Problem(`OCR cannot start. ${fault} Remove the language that was last added, or reinstall Stillweb.`);
      for (let scan = next(); scan; scan = next())
        if (await this.readScan(scan, { recognizer, languages, isOver, onPage })) finished++;
    } finally {
      clearInterval(watch);
      await recognizer.cancel();
    }
    task.signal.throwIfAborted();
    return finished;
  }

  private async readScan(scan: WaitingScan, { recognizer, languages, isOver, onPage }: Run): Promise<boolean> {
    const { archive } = this;
    const capture = archive.captures.byId(scan.capture);
    // A file that is lost or withdrawn is drafted again when it is back.
    const source = capture && !capture.withdrawn && (await sourceOf(archive, capture).catch(() => undefined));
    if (!source) {
      if (!isOver()) this.versions.finishScan(scan);
      return false;
    }
    const pages = new Map(recognizedPagesOf(archive, capture).map((page) => [page.number, page]));
    for (const number of unreadPages(JSON.parse(scan.scannedPages ?? '[]'), [...pages.values()], languages)) {
      if (isOver()) return false;
      onPage();
      const page = await recognizer.read(source, number);
      // Nothing may be written of a file that has been erased meanwhile.
      if (isOver() || archive.captures.byId(capture.id)?.recordId !== capture.recordId) return false;
      // A failure must not replace an earlier reading, nor keep the page from being tried after a rebuild.
      if (!page) continue;
      pages.set(number, { ...page, languages });
      saveRecognizedPages(archive, capture, [...pages.values()]);
    }
    archive.cache.transaction(() => {
      this.versions.finishScan(scan);
      if ([...pages.values()].some(({ lines }) => lines.length > 0)) this.onRead(scan.record);
    });
    return true;
  }
}
