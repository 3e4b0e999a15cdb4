// Defines the describer's input and output.

/** Only the beginning of a larger file is read. This also bounds what a file may unpack to. */
export const MAX_DOCUMENT_BYTES = 100_000_000;
export const MAX_TEXT_CHARACTERS = 1_000_000;
/** The layout of so many pages at each end of a file is kept. */
export const END_PAGES = 3;
export const UNKNOWN_MIME = 'application/octet-stream';

/** These two reasons for a thin description are no fault of the file. */
export const NO_TEXT = 'The pages hold no text: they are scans or drawings.';
export const NO_GHOSTSCRIPT = 'Ghostscript is not installed, so the text of this PostScript file was not read.';

export interface Source {
  /** A file name or URL. */
  name: string;
  /** The Content-Type header, with any charset. */
  contentType?: string;
  size: number;
  /** The file's beginning: see `bytesWanted`. */
  bytes: Uint8Array;
}

/** A run of text on one baseline, in points. Columns give separate lines. */
export interface Line {
  text: string;
  /** The size of type that most of it is set in. */
  size: number;
  x: number;
  /** The baseline, from the top of the page. */
  y: number;
  width: number;
}

export interface PageLayout {
  /** The page's number, from 1, in reading order. */
  number: number;
  width: number;
  height: number;
  lines: Line[];
}

/** Holds what only a web page has. */
export interface WebPage {
  /** These lines of the text, counted from 0, belong to menus, banners and footers. */
  menuLines: number[];
  heading?: string;
  /** The page names this address, which may be relative, as its proper one. */
  canonical?: string;
}

export interface Description {
  /** The type according to the content. For a gzipped file it is the type of what is inside. */
  mime: string;
  /** The values by Goddard Core name. An element with no value is absent. */
  elements: Record<string, string[]>;
  text: string;
  pages?: number;
  width?: number;
  height?: number;
  /** Technical facts by label, worded for people. */
  technical: Record<string, string>;
  /** One sentence on why little could be read. */
  thin?: string;
  /** This is true if that is the file's own fault: it is empty, damaged or locked by a password. */
  isUnreadable?: boolean;
  /** A sound file may still give no text: it has only pictures, or the program that reads it is not installed. */
  lacks?: 'text' | 'ghostscript';
  /** The layout of the first and last pages of a PDF, PostScript or DVI file, if it was requested. */
  layout?: PageLayout[];
  webPage?: WebPage;
  /** These pages, numbered from 1, are pictures that may show text. */
  scannedPages?: number[];
}

export interface Picture {
  mime: string;
  bytes: Uint8Array;
}

/** This many bytes tell the type, and hold the metadata of pictures and recordings. */
const OPENING_BYTES = 4_000_000;

/** Returns how many bytes a `Source` should hold. Pass `Infinity` for a size that is not yet known. */
export function bytesWanted(contentType: string | undefined, size: number): number {
  const isRecording = /^\s*(?:audio|video)\//i.test(contentType ?? '');
  const isTooLarge = size > MAX_DOCUMENT_BYTES && size < Infinity;
  return Math.min(size, isRecording || isTooLarge ? OPENING_BYTES : MAX_DOCUMENT_BYTES);
}

/** Returns the type that the server named, without its parameters. */
export function declaredMime({ contentType }: Source): string | undefined {
  return contentType?.match(/^\s*([\w.+-]+\/[\w.+-]+)/)?.[1]?.toLowerCase();
}
