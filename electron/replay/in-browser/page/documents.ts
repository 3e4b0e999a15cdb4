// Starts what watches a document, for each one that a window holds.
import { watchEmbedded } from './embedded.ts';
import { watchLinks } from './links.ts';
import { patchWombat, type Wombat } from './wombat.ts';

const served = new WeakSet<Document>([document]);
const watches = new WeakMap<Wombat, { document: Document; stop: AbortController }>();

/** Tells whether a document came through the service worker, as a frame's first, blank one does not. */
export function isServed(document: Document): boolean {
  return served.has(document);
}

export function startDocument(wombat: Wombat): void {
  const earlier = watches.get(wombat);
  const watch = { document: wombat.$wbwindow.document, stop: new AbortController() };
  earlier?.stop.abort();
  watches.set(wombat, watch);
  watchLinks(wombat, watch.stop.signal);
  if (earlier?.document !== watch.document) watchEmbedded(wombat);
}

export function watchDocuments(): void {
  patchWombat('wombatInit', (wombat, _, original) => {
    const result = original();
    startDocument(wombat);
    return result;
  });
  // A frame's first page takes over the window of the blank one, and with it that window's wombat.
  patchWombat('initPaths', (wombat, [info], original) => {
    original(info);
    served.add(wombat.$wbwindow.document);
    startDocument(wombat);
  });
}
