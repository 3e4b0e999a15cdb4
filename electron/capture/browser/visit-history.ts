import QuickLRU from 'quick-lru';

const USELESS_AFTER = 3;
const KINDS_PER_SITE = 200;

function pathOf(url: string): string {
  return url.replace(/\?.*/, '');
}

/** Remembers slow addresses and useless controls, so that later pages of a site waste no time on them. */
export class VisitHistory {
  private readonly slowPaths = new QuickLRU<string, true>({ maxSize: 1000 });
  /** Counts, by origin and kind of control, the pages on which that kind led nowhere. */
  private readonly misses = new QuickLRU<string, QuickLRU<string, number>>({ maxSize: 100 });

  /** Notes an address that never responds, such as a long poll. */
  noteSlow(url: string): void {
    this.slowPaths.set(pathOf(url), true);
  }

  /** Call this after an outage, during which every address was slow. */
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

  uselessControls(origin: string): string[] {
    return [...(this.misses.get(origin) ?? [])].flatMap(([kind, misses]) => (misses >= USELESS_AFTER ? [kind] : []));
  }
}
