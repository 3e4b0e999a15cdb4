import { MAX_TEXT_CHARACTERS, type PageLayout, type Source, type WebPage } from './description.ts';
import type { Tags } from './tags/tags.ts';

/** A file as a reader gets it: unpacked, and with its type known. */
export interface Content extends Source {
  mime: string;
  bytes: Buffer;
  /** Whether the file goes on after `bytes`. */
  isCut: boolean;
}

/** A reader's findings, in the format's own terms. */
export interface Reading {
  /** The type, if the reader knows it better than the first bytes told. */
  mime?: string;
  tags?: Tags;
  text?: string;
  /** Whether the text was cut, even if tidying has brought it back under the limit. */
  isTextCut?: boolean;
  pages?: number;
  width?: number;
  height?: number;
  technical?: Record<string, string | undefined>;
  thin?: string;
  isUnreadable?: boolean;
  lacks?: 'text' | 'ghostscript';
  layout?: PageLayout[];
  webPage?: WebPage;
  scannedPages?: number[];
}

/** Says why little could be read of a file. */
export type Shortfall = Pick<Reading, 'thin' | 'isUnreadable' | 'lacks'>;

export function unreadable(thin: string): Shortfall {
  return { thin, isUnreadable: true };
}

export const NEEDS_PASSWORD = unreadable('The file is encrypted, and cannot be read without its password.');

/** A fault inside WebAssembly leaves its memory unfit for other files, so it must end the thread. */
export function rethrowIfFatal(error: unknown): undefined {
  if (error instanceof WebAssembly.RuntimeError) throw error;
}

/** Gathers text, and takes no more once it has more than a description holds. */
export class TextBuffer {
  text = '';

  get isFull(): boolean {
    return this.text.length > MAX_TEXT_CHARACTERS;
  }

  add(part: string): void {
    if (!this.isFull) this.text += part;
  }
}
