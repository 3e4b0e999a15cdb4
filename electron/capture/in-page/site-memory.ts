// Restores cookies and storage after controls are tried, since one may switch the theme, language or layout.
import { observeSetter } from './wrap.ts';

let writtenCookies: string[] | undefined;

export function watchCookies(onSet: () => void): void {
  observeSetter(Document.prototype, 'cookie', (_document, written) => {
    writtenCookies?.push(String(written));
    onSet();
  });
}

function rememberStorage(storage: Storage): () => void {
  const before = new Map(Object.entries<string>(storage));
  return () => {
    for (const name of Object.keys(storage)) if (!before.has(name)) storage.removeItem(name);
    for (const [name, value] of before) if (storage.getItem(name) !== value) storage.setItem(name, value);
  };
}

function rememberCookies(): () => void {
  const before = document.cookie.split('; ');
  writtenCookies = [];
  return () => {
    const written = writtenCookies ?? [];
    writtenCookies = undefined;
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
