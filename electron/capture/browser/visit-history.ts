import QuickLRU from 'quick-lru';

const BARREN_AFTER = 3;
const KINDS_PER_SITE = 100;

function pathOf(url: string): string {
  return url.replace(/\?.*/, '');
}

/** What earlier visits have taught, so that the same waste is not repeated on every page of a site. */
export class VisitHistory {
  private readonly slowPaths = new QuickLRU<string, true>({ maxSize: 1000 });
  /** By origin and kind of control, on how many pages it led nowhere. */
  private readonly misses = new QuickLRU<string, QuickLRU<string, number>>({ maxSize: 100 });

  /** The address never answers, as with a long poll. */
  noteSlow(url: string): void {
    this.slowPaths.set(pathOf(url), true);
  }

  /** After an outage, when every address was slow. */
  forgetSlow(): void {
    this.slowPaths.clear();
  }

  isSlow(url: string): boolean {
    return this.slowPaths.has(pathOf(url));
  }

  noteControl(origin: string, kind: string, ledSomewhere: boolean): void {
    const kinds = this.misses.get(origin) ?? new QuickLRU<string, number>({ maxSize: KINDS_PER_SITE });
    kinds.set(kind, ledSomewhere ? -Infinity : (kinds.get(kind) ?? 0) + 1);
    this.misses.set(origin, kinds);
  }

  barrenControls(origin: string): string[] {
    return [...(this.misses.get(origin) ?? [])].flatMap(([kind, misses]) => (misses >= BARREN_AFTER ? [kind] : []));
  }
}
