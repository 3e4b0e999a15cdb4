// Gives what a script writes to the parser at once. wombat holds it back for a `document.close()` that may never come.
import { rewriteMarkup } from '../rewriting/markup.ts';
import { startDocument, isServed } from './documents.ts';
import { serveWhenNeeded } from './frames.ts';
import { patchWombat, type Wombat } from './wombat.ts';
import { markupRewriter } from './written-markup.ts';

interface Writing {
  /** This is the beginning of a tag or script that a later write is to complete. */
  held: string;
  /** This is all that other documents' scripts have written since the document was opened. */
  source: string;
}

function overrideWriting(wombat: Wombat, native: Record<'write' | 'open' | 'close', (...args: unknown[]) => unknown>) {
  const page = wombat.$wbwindow;
  const rewriter = markupRewriter(wombat);
  const writings = new WeakMap<Document, Writing>();
  let serving: ReturnType<typeof setTimeout> | undefined;

  function writingOf(document: Document): Writing {
    const writing = writings.get(document) ?? { held: '', source: '' };
    writings.set(document, writing);
    return writing;
  }

  /** The page's own markup may complete what is held, so it goes to the parser when the script ends. */
  function flush(document: Document): void {
    const writing = writingOf(document);
    const { held } = writing;
    writing.held = '';
    if (held) native.write.call(document, held);
  }

  function open(document: Document): void {
    const before = document.documentElement;
    native.open.call(document);
    // Opening does nothing while the parser runs a script. Otherwise it removes the window's listeners too.
    if (before && document.documentElement === before) return;
    writings.delete(document);
    if (document === page.document) startDocument(wombat);
  }

  function write(document: Document, text: string): void {
    const isOwnScript = document.currentScript !== null;
    if (document.readyState !== 'loading' && !isOwnScript) open(document);
    const writing = writingOf(document);
    const { done, rest } = rewriteMarkup(writing.held + text, rewriter);
    writing.held = '';
    native.write.call(document, done);
    // A script in that markup may have left something held.
    writing.held += rest;
    if (writing.held) queueMicrotask(() => flush(document));
    if (isOwnScript || document !== page.document || isServed(document)) return;
    writing.source += text;
    clearTimeout(serving);
    serving = setTimeout(() => serveWhenNeeded(wombat, page, writing.source));
  }

  const real = (document: Document) => wombat.proxyToObj(document);
  const methods = {
    write(this: Document, ...parts: unknown[]) {
      write(real(this), parts.map(String).join(''));
    },
    writeln(this: Document, ...parts: unknown[]) {
      write(real(this), `${parts.map(String).join('')}\n`);
    },
    open(this: Document, ...args: string[]) {
      if (args.length > 2) return page.open(...args);
      open(real(this));
      return this;
    },
    close(this: Document) {
      if (real(this).currentScript === null) flush(real(this));
      native.close.call(real(this));
    },
  };
  Object.assign(page.Document.prototype, methods);
  for (const name of Object.keys(methods)) Reflect.deleteProperty(page.document, name);
}

export function mendWriting(): void {
  patchWombat('initDocWriteOpenCloseOverride', (wombat, _, original) => {
    const { write, open, close } = wombat.$wbwindow.Document.prototype as unknown as Parameters<
      typeof overrideWriting
    >[1];
    original();
    overrideWriting(wombat, { write, open, close });
  });
  // wombat rewrites by a round trip through the HTML parser, whose result is not XML.
  patchWombat('rewriteHtml', (wombat, args, original) => {
    const [markup] = args;
    if (wombat.$wbwindow.document.contentType === 'text/html' || typeof markup !== 'string') return original(...args);
    const { done, rest } = rewriteMarkup(markup, { ...markupRewriter(wombat), isXml: true, content: undefined });
    return done + rest;
  });
}
