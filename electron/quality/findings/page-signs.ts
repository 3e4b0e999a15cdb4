// Reads a stored page for error messages and plug-ins, once and without a browser.
import type { Archive } from '../../archive/archive.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { decodeText } from '../../markup/decode.ts';
import { type Attributes, type MarkupListener, readMarkup } from '../../markup/markup.ts';
import { needsPlugIn } from '../../survey/signs.ts';
import type { Task } from '../../task.ts';
import { codingsOf, collect, decoded } from '../../warc/content-coding.ts';
import { errorMessageOf, errorMessageShown } from './error-page.ts';
import { homeSignsIn, UNKNOWN_HOME } from './home-page.ts';
import type { AssessedCrawl, AssessedPage } from './assessed-crawl.ts';
import { type PageSigns, PageSignsTable } from '../tables/page-signs.ts';

const READ_BYTES = 1_000_000;
const MAX_TEXT = 20_000;
const HEADINGS = 3;
const NOT_THE_PAGES_OWN = /^(?:script|style|title|template|noscript|nav|footer|aside|select|a)$/;
const WRITES_PLUG_IN = /(?:embedSWF|new SWFObject|AC_FL_RunContent)\s*\(\s*["']([^"']*)/;
const NO_SIGNS: PageSigns = { errorMessage: null, plugIn: null, home: null };

export type { PageSigns };
type PageToRead = Pick<AssessedPage, 'capture' | 'recordId' | 'url' | 'title'>;

class SignReader implements MarkupListener {
  readonly headings: string[] = [];
  words = '';
  plugIn: string | undefined;
  private heading: string | undefined;
  /** The text of this element is skipped. */
  private skipped: string | undefined;
  private script = '';
  /** A plug-in inside a player is only for browsers that lack one. */
  private isInPlayer = false;

  constructor(private readonly url: string) {}

  open(tag: string, attributes: Attributes): void {
    if (tag === 'video' || tag === 'audio') this.isInPlayer = true;
    if (!this.isInPlayer && needsPlugIn(tag, attributes))
      this.plugIn ||= this.resolved(attributes.src ?? attributes.data ?? attributes.code) ?? `<${tag}>`;
    // An anchor with a name is often left open.
    if (NOT_THE_PAGES_OWN.test(tag) && (tag !== 'a' || attributes.href)) this.skipped ??= tag;
    if (/^h[1-3]$/.test(tag) && this.headings.length < HEADINGS) this.heading = '';
    this.text(' ');
  }

  text(text: string): void {
    if (this.skipped === 'script') this.script += text;
    if (this.skipped || this.words.length > MAX_TEXT) return;
    if (this.heading !== undefined) this.heading += text;
    if (text.trim() || !this.words.endsWith(' ')) this.words += text.replace(/\s+/g, ' ');
  }

  close(tag: string): void {
    if (tag === 'video' || tag === 'audio') this.isInPlayer = false;
    if (tag === this.skipped) this.skipped = undefined;
    if (tag === 'script')
      [this.plugIn, this.script] = [this.plugIn ?? this.resolved(this.script.match(WRITES_PLUG_IN)?.[1]), ''];
    if (!/^h[1-3]$/.test(tag) || this.heading === undefined) return;
    if (this.heading.trim()) this.headings.push(this.heading);
    this.heading = undefined;
  }

  /** Only a whole address can be kept out of an export when its file is closed. */
  private resolved(written: string | undefined): string | undefined {
    return written && URL.canParse(written, this.url) ? new URL(written, this.url).href : undefined;
  }
}

/** `shown` is the text after the page's scripts had run, which may have filled an empty shell or hidden a message. */
export function signsIn(
  html: string,
  { url, title }: Pick<PageToRead, 'url' | 'title'>,
  shown?: string,
): Omit<PageSigns, 'home'> {
  const reader = new SignReader(url);
  readMarkup(html, false, reader);
  const squeezed = (text: string) => text.replace(/\s+/g, '').toLowerCase();
  const isShown = (text: string) => shown === undefined || squeezed(shown).includes(squeezed(text));
  const message = errorMessageOf({ title, headings: reader.headings.filter(isShown), text: reader.words });
  const errorMessage =
    shown === undefined || (message && (message === title || isShown(message)))
      ? message
      : errorMessageShown({ title, text: shown });
  return { errorMessage: errorMessage ?? null, plugIn: reader.plugIn?.slice(0, 500) ?? null };
}

async function readPage(archive: Archive, page: PageToRead, isHome: boolean): Promise<PageSigns> {
  const capture = archive.captures.byId(page.capture);
  if (!capture || (capture.status ?? 200) >= 300) return NO_SIGNS;
  const html = await archive.open(capture, async ({ http, payload }) => {
    const content = await collect(decoded(payload, http ? codingsOf(http.fields) : []), READ_BYTES);
    return decodeText(content, { isHtml: true, contentType: http?.fields.get('content-type') }).text;
  });
  const rendering = renderingOf(archive, capture, 'text');
  const shown = rendering && (await archive.content(rendering, MAX_TEXT)).toString();
  return { ...signsIn(html, page, shown), home: isHome ? homeSignsIn(html, page, shown) : null };
}

export function signsOf({ cache }: Archive, { recordId }: Pick<PageToRead, 'recordId'>): PageSigns | undefined {
  return cache.table(PageSignsTable).of(recordId);
}

/** Returns the signs of the pages that have been read. */
export function knownSigns({ archive, pages }: AssessedCrawl): Map<AssessedPage, PageSigns> {
  const known = new Map<AssessedPage, PageSigns>();
  for (const page of pages) {
    const signs = signsOf(archive, page);
    if (signs) known.set(page, signs);
  }
  return known;
}

/** Lists what has yet to be read: the crawl's pages, and the earlier home pages with which its own are compared. */
export function unreadPages(assessed: AssessedCrawl, known = knownSigns(assessed)) {
  const { captures, damage } = assessed.archive;
  const homes = assessed.histories.flatMap(({ now, before }) => [now.home ?? [], before?.home ?? []].flat());
  const unread = new Map<string, { page: PageToRead; isHome: boolean }>();
  for (const page of assessed.pages) if (!known.has(page)) unread.set(page.recordId, { page, isHome: false });
  for (const page of homes) {
    if (!signsOf(assessed.archive, page)?.home) unread.set(page.recordId, { page, isHome: true });
  }
  // A page in a lost file is read when that is back.
  const isLost = ({ capture: id }: PageToRead) => {
    const capture = damage.isEmpty ? undefined : captures.byId(id);
    return capture !== undefined && captures.lossOf(capture) !== undefined;
  };
  return [...unread.values()].filter(({ page }) => !isLost(page));
}

export async function readPages(assessed: AssessedCrawl, task: Task): Promise<void> {
  const { archive } = assessed;
  const unread = unreadPages(assessed);
  for (const [done, { page, isHome }] of unread.entries()) {
    task.signal.throwIfAborted();
    task.report(done, unread.length);
    // The replay check reports a record that cannot be read.
    const unreadable = { ...NO_SIGNS, home: isHome ? UNKNOWN_HOME : null };
    const signs = await readPage(archive, page, isHome).catch(() => unreadable);
    archive.cache.table(PageSignsTable).put(page.recordId, signs);
  }
}
