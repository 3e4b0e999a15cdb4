// Keeps account of trials: actions on links, fields and lists whose effect the markup does not tell.
import { loadedFiles } from '../inputs.ts';
import { requests } from '../requests.ts';

const useless = new Set<string>();
const verdicts = new Map<string, boolean>();

export const trials = {
  /** Takes the kinds of control that led nowhere on other pages of the site. */
  skip(kinds: string[]): void {
    for (const kind of kinds) useless.add(kind);
  },
  isUseless: (kind: string): boolean => useless.has(kind),
  report(kind: string, ledSomewhere: boolean): void {
    verdicts.set(kind, ledSomewhere || (verdicts.get(kind) ?? false));
  },
  takeVerdicts(): [string, boolean][] {
    const taken = [...verdicts];
    verdicts.clear();
    return taken;
  },
};

/** Grows when the page fetches anything, including pictures and modules. */
export function fetchCount(): number {
  return loadedFiles().length + requests.count;
}

/** Gives up on a target, such as one list or one kind of link, after some actions in a row brought nothing. */
export class Patience<Target> {
  private readonly misses = new Map<Target, number>();
  private last: { target: Target; before: number } | undefined;

  constructor(
    private readonly maxMisses: number,
    private readonly measure: () => number,
  ) {}

  /** Call this just before an action. */
  begin(target: Target): void {
    this.last = { target, before: this.measure() };
  }

  /** Judges the last action, once the page has settled. Returns undefined if there was none. */
  conclude(): { target: Target; ledSomewhere: boolean } | undefined {
    if (!this.last) return undefined;
    const { target, before } = this.last;
    this.last = undefined;
    const ledSomewhere = this.measure() > before;
    this.misses.set(target, ledSomewhere ? 0 : (this.misses.get(target) ?? 0) + 1);
    return { target, ledSomewhere };
  }

  lastsFor(target: Target): boolean {
    return (this.misses.get(target) ?? 0) < this.maxMisses;
  }
}
