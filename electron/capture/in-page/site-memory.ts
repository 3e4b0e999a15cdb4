// Tracks and takes back what a page stores, since that may switch the theme, language or layout of the next.
import { observeSetter, wrap } from './wrap.ts';

/** Holds what scripts have written since the site was remembered, and the cookies from before the first write. */
let cookieLog: { before?: string[]; written: string[] } | undefined;

export function watchCookies(onSet: () => void): void {
  observeSetter(Document.prototype, 'cookie', (_document, written) => {
    if (cookieLog) {
      cookieLog.before ??= document.cookie.split('; ');
      cookieLog.written.push(String(written));
    }
    onSet();
  });
}

export const storage = { hasDatabases: false };

export function watchDatabases(): void {
  const noting = (proceed: (...args: unknown[]) => unknown, args: unknown[]) => {
    storage.hasDatabases = true;
    return proceed(...args);
  };
  wrap(IDBFactory.prototype, 'open', noting);
  wrap(globalThis.CacheStorage?.prototype, 'open', noting);
  wrap(globalThis.StorageManager?.prototype, 'getDirectory', noting);
}

/** Empties the storage of a frame from another origin. The engine empties the page's own. */
export function clearFrameStorage(): void {
  if (globalThis.top === globalThis.window || [...location.ancestorOrigins].at(-1) === origin) return;
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // A sandboxed frame has no storage.
  }
}

function rememberStorage(area: Storage): () => void {
  const before = new Map(Object.entries<string>(area));
  return () => {
    for (const name of Object.keys(area)) if (!before.has(name)) area.removeItem(name);
    for (const [name, value] of before) if (area.getItem(name) !== value) area.setItem(name, value);
  };
}

function rememberCookies(): () => void {
  cookieLog = { written: [] };
  return () => {
    const { before = [], written = [] } = cookieLog ?? {};
    cookieLog = undefined;
    for (const cookie of written) {
      const [pair = '', ...attributes] = cookie.split(';');
      const earlier = before.find((known) => known.split('=')[0] === pair.split('=')[0]?.trim());
      const place = attributes.filter((attribute) => !/^\s*(?:expires|max-age)/i.test(attribute));
      document.cookie = [earlier ?? `${pair}; max-age=0`, ...place].join(';');
    }
  };
}

/** Returns a function that restores the cookies and the storage to their present state. */
export function rememberSite(): () => void {
  try {
    const restorers = [rememberStorage(localStorage), rememberStorage(sessionStorage), rememberCookies()];
    return () => restorers.forEach((undo) => undo());
  } catch {
    // A sandboxed frame has neither cookies nor storage.
    return () => {};
  }
}
