import type { BrowserState } from '../cookies.ts';

/** Returns a script that gives a page the localStorage that its origin had when the user signed in. */
export function restoringScript(storage: BrowserState['storage']): string {
  return `try {
    for (const [name, value] of Object.entries(JSON.parse(${JSON.stringify(JSON.stringify(storage))})[origin] ?? {})) {
      if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
    }
  } catch {}`;
}
