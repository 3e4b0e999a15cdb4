import type { BrowserState } from '../cookies.ts';

/** Returns a script that gives a page the localStorage that its origin had when the user signed in. */
export function restoringScript(storage: BrowserState['storage']): string {
  return `try {
    for (const [name, value] of Object.entries(JSON.parse(${JSON.stringify(JSON.stringify(storage))})[origin] ?? {})) {
      if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
    }
  } catch {}`;
}

/**
 * Returns a script that empties a page's storage before its own scripts run, so that it loads all that it would
 * for a new reader. The items of a sign-in stay, since the site may have renewed its tokens.
 */
export function forgettingScript(signedIn: BrowserState['storage'] = {}): string {
  const kept = Object.entries(signedIn).map(([origin, items]) => [origin, Object.keys(items)]);
  return `if (top === window) try {
    const kept = new Map(${JSON.stringify(kept)}).get(origin) ?? [];
    for (const item of Object.keys(localStorage)) if (!kept.includes(item)) localStorage.removeItem(item);
    sessionStorage.clear();
    window.name = '';
  } catch {}`;
}
