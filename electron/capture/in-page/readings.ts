// Notes what the page reads from sources that will give a later reader something else: chance, clock and window.
import { loadedFiles } from './inputs.ts';
import type { Readings } from './protocol.ts';
import { observeGetter, wrap } from './wrap.ts';

/** An animation reads without end, so only the first readings are kept, and the last before each request. */
const FIRST_READINGS = 256;
const RECENT_READINGS = 64;
const MAX_READINGS = 1000;
const MAX_ARRAY_LENGTH = 256;
const MAX_SIZES = 200;

class Log<Reading> {
  private readonly kept: Reading[] = [];
  private readonly recent: Reading[] = [];

  add(reading: Reading): Reading {
    const { kept, recent } = this;
    if (reading === recent[recent.length - 1]) return reading;
    if (recent.push(reading) === RECENT_READINGS * 2) {
      const older = recent.splice(0, RECENT_READINGS);
      if (kept.length < FIRST_READINGS) kept.push(...older);
    }
    return reading;
  }

  keepRecent(): void {
    if (this.kept.length < MAX_READINGS) this.kept.push(...this.recent.splice(0));
  }

  take(): Reading[] {
    return [...this.kept.splice(0), ...this.recent.splice(0)];
  }
}

const random = new Log<number>();
const arrays = new Log<Readings['arrays'][number]>();
const uuids = new Log<string>();
export const clockReadings = new Log<number>();
export const timerReadings = new Log<number>();
const zones = new Set<string>();
const windowSizes = new Set<number>();
const elementSizes = new Set<number>();
let hasReadRatio = false;
let isWatching = true;

/** Runs the agent's own measuring, which says nothing about the page's requests. */
export function unwatched<Result>(measure: () => Result): Result {
  isWatching = false;
  try {
    return measure();
  } finally {
    isWatching = true;
  }
}

/** Call this when the page makes a request, which may hold what it has just read. */
export function keepRecentReadings(): void {
  for (const log of [random, arrays, uuids, clockReadings, timerReadings]) log.keepRecent();
}

function watchSizes(owner: object, names: string[], sizes: Set<number>): void {
  const note = (size: unknown) => isWatching && sizes.size < MAX_SIZES && sizes.add(Number(size));
  for (const name of names) observeGetter(owner, name, note);
}

export function watchReadings(): void {
  wrap(Math, 'random', (draw) => random.add(draw() as number));
  wrap(Crypto.prototype, 'randomUUID', (draw) => uuids.add(draw() as string));
  wrap(Crypto.prototype, 'getRandomValues', (fill, args) => {
    const array = fill(...args) as Uint32Array;
    arrays.add({ bits: array.BYTES_PER_ELEMENT * 8, values: Array.from(array.subarray(0, MAX_ARRAY_LENGTH), Number) });
    return array;
  });
  wrap(Date.prototype, 'getTimezoneOffset', (read) => {
    const offset = read();
    zones.add(String(offset));
    return offset;
  });
  wrap(Intl.DateTimeFormat.prototype, 'resolvedOptions', (read) => {
    const options = read() as Intl.ResolvedDateTimeFormatOptions;
    zones.add(options.timeZone);
    return options;
  });
  watchSizes(globalThis, ['innerWidth', 'innerHeight', 'outerWidth', 'outerHeight'], windowSizes);
  watchSizes(Screen.prototype, ['width', 'height', 'availWidth', 'availHeight'], windowSizes);
  watchSizes(VisualViewport.prototype, ['width', 'height'], windowSizes);
  watchSizes(Element.prototype, ['clientWidth', 'clientHeight'], elementSizes);
  watchSizes(HTMLElement.prototype, ['offsetWidth', 'offsetHeight'], elementSizes);
  observeGetter(globalThis, 'devicePixelRatio', () => (hasReadRatio = true));
}

/** Every page of a site may ask for one picture of the window's width, and the tab's cache hides that from the proxy. */
function addressesWithSizes(): string[] {
  const sizes = [...windowSizes, ...elementSizes].filter((size) => size >= 100).map(String);
  if (sizes.length === 0) return [];
  const addresses = loadedFiles().map(({ name }) => name);
  return addresses.filter((address) => sizes.some((size) => address.includes(size)));
}

export function takeReadings(): Readings {
  return {
    random: random.take(),
    arrays: arrays.take(),
    uuids: uuids.take(),
    clock: clockReadings.take(),
    timer: timerReadings.take(),
    zones: [...zones],
    windowSizes: [...windowSizes],
    elementSizes: [...elementSizes],
    hasReadRatio,
    sizedAddresses: addressesWithSizes(),
  };
}
