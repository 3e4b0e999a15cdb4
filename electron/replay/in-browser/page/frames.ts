// Looks after the frames whose documents have no wombat of their own: blank ones, pictures and texts.
import { realAttribute, type Wombat } from './wombat.ts';

const BLANK = /^\s*(?:$|about:blank|javascript:)/i;
const LOADS_FILES = '[src], [srcset], [background], link[href], object[data], [style*="url("]';

const seen = new WeakSet<Element>();

function loadsFiles(document: Document): boolean {
  const styles = [...document.querySelectorAll('style')].map(({ textContent }) => textContent);
  return document.querySelector(LOADS_FILES) !== null || /url\(|@import/.test(styles.join());
}

/** The service worker never sees the requests of a blank frame, so one that needs files is loaded through it. */
export function serveWhenNeeded(wombat: Wombat, { document, frameElement }: Window, source: string): void {
  if (!frameElement) return;
  if (loadsFiles(document)) return wombat.blobUrlForIframe(frameElement, source);
  const observer = new MutationObserver(() => {
    if (!loadsFiles(document)) return;
    observer.disconnect();
    wombat.blobUrlForIframe(frameElement, document.documentElement.outerHTML);
  });
  observer.observe(document, { childList: true, subtree: true });
}

function windowOf(wombat: Wombat, frame: HTMLIFrameElement): Window | null {
  return frame.contentDocument && wombat.proxyToObj(frame.contentWindow);
}

/** wombat sends a new blank frame to an empty page of its own, which would lose what a script has put there since. */
function keepContent(wombat: Wombat, frame: HTMLIFrameElement, inner: Window): void {
  const isOnItsWay =
    realAttribute(wombat, frame, 'src')?.endsWith('_/about:blank') && inner.location.href === 'about:blank';
  if (!isOnItsWay || !inner.document.querySelector('head > *, body:not(:empty)')) return;
  inner.stop();
  serveWhenNeeded(wombat, inner, inner.document.documentElement.outerHTML);
  frame.dispatchEvent(new Event('load'));
}

/** A script can reach a frame through its name, where wombat does not notice. */
export function prepareFrame(wombat: Wombat, frame: HTMLIFrameElement): void {
  if (seen.has(frame)) return;
  seen.add(frame);
  const prepareWindow = () => {
    const inner = windowOf(wombat, frame);
    if (inner) wombat.initNewWindowWombat(inner);
    return inner;
  };
  if (frame.name || frame.localName === 'frame') frame.addEventListener('load', prepareWindow);
  if (frame.hasAttribute('srcdoc') && !frame.hasAttribute('src')) return void wombat.rewriteElem(frame);
  const inner = BLANK.test(frame.getAttribute('src') ?? '') ? prepareWindow() : null;
  if (inner) keepContent(wombat, frame, inner);
}
