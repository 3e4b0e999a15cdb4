// Notes what a page takes in beside its markup, so that a later capture can tell whether it would run the same.
import type { Inputs } from './protocol.ts';
import { observeGetter, wrap, wrapConstructor } from './wrap.ts';

const SCRIPT_TYPE = /^$|script|^module$|^importmap$/i;

/** Every page's files are listed here, also those that the tab's cache hid from the proxy. */
const loaded = new Map<string, PerformanceResourceTiming>();
const observer = new PerformanceObserver((list) => note(list.getEntries()));
let reported = 0;
let hasReadCookies = false;
let hasMadeDate = false;

function note(entries: PerformanceEntry[]): void {
  for (const entry of entries) if (!loaded.has(entry.name)) loaded.set(entry.name, entry as PerformanceResourceTiming);
}

export function loadedFiles(): PerformanceResourceTiming[] {
  note(observer.takeRecords());
  return [...loaded.values()];
}

export function watchInputs(): void {
  observer.observe({ type: 'resource', buffered: true });
  observeGetter(Document.prototype, 'cookie', () => (hasReadCookies = true));
  for (const name of ['get', 'getAll'] as const) {
    wrap(globalThis.CookieStore?.prototype, name, (read, args) => {
      hasReadCookies = true;
      return read(...args);
    });
  }
  wrapConstructor('Date', (args) => (hasMadeDate ||= args.length > 0));
  for (const name of ['parse', 'UTC'] as const) {
    wrap(Date, name, (make, args) => {
      hasMadeDate = true;
      return make(...args);
    });
  }
}

export function takeInputs(): Inputs {
  const files = loadedFiles().slice(reported);
  reported += files.length;
  const scripts = [...document.scripts].filter(({ type }) => SCRIPT_TYPE.test(type));
  return {
    files: files
      .sort((one, other) => one.startTime - other.startTime)
      .map(({ name, initiatorType }) => ({ url: name, isForStyle: initiatorType === 'css' })),
    code: scripts.map(({ src, text }) => src || text).join('\n'),
    hasReadCookies,
    hasMadeDate,
  };
}
