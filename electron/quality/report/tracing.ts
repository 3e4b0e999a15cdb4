// Traces a line back to its seed. Its parent has its referrer as address, and its hop path less one hop.
import { type LoggedUrl, UNATTRIBUTED } from '../../../shared/api/reports.ts';
import type { LogTable } from './log-table.ts';

/** A path of more than 50 hops is written as `12+LLR…`, so a line and its parent have at most 49 in common. */
const COMMON_HOPS = 49;
const MAX_STEPS = 100;
const NONE = -1;

/** Returns a hop path less its last `back` hops, in one form however it was shortened. */
function pathOf(hops: string, back: 0 | 1): string {
  if (hops.length <= COMMON_HOPS) return hops.slice(0, hops.length - back);
  const [, hidden = '0', shown = ''] = /^(?:(\d+)\+)?(.*)$/.exec(hops) ?? [];
  const length = Number(hidden) + shown.length - back;
  const last = shown.slice(0, shown.length - back).slice(-COMMON_HOPS);
  return length > COMMON_HOPS ? `${length} ${last}` : last;
}

function unlogged(url: string, hop: string): LoggedUrl {
  return { line: null, url, hop, status: null, mime: '', size: 0, time: null, isDuplicate: false, note: '' };
}

export class Tracing {
  /** Holds each line's seed. */
  readonly seeds: string[];
  /** Holds the code that each line's address has as a referrer. */
  private readonly asReferrer: Int32Array;

  constructor(private readonly table: LogTable) {
    const { length, via, url, source } = table;
    this.asReferrer = new Int32Array(length).map((_none, line) => via.codeOf(url.at(line)) ?? NONE);
    this.seeds = Array.from({ length }, (_none, line) => source.at(line));
    if (source.codeOf(UNATTRIBUTED) !== undefined) this.traceUntagged();
  }

  /** Returns the way to a line, from as near its seed as the log can tell. */
  trailTo(last: number): LoggedUrl[] {
    const { table } = this;
    const steps = [table.loggedUrl(last)];
    for (let child = last; table.hops.at(child) !== '' && table.via.at(child) !== '' && steps.length < MAX_STEPS; ) {
      const path = pathOf(table.hops.at(child), 1);
      const parent = this.likeliestParent(child, path);
      if (parent === undefined || steps.some(({ line }) => line === parent))
        return [unlogged(table.via.at(child), path.slice(-1)), ...steps];
      steps.unshift(table.loggedUrl(parent));
      child = parent;
    }
    return steps;
  }

  /** Gives each line that has no source tag its parent's seed. Parents may come after their children. */
  private traceUntagged(): void {
    const { seeds } = this;
    const parentOf = this.parentFinder();
    const isSeen = new Uint8Array(seeds.length);
    for (let first = 0; first < seeds.length; first++) {
      const chain: number[] = [];
      let line: number | undefined = first;
      for (; line !== undefined && seeds[line] === UNATTRIBUTED && !isSeen[line]; line = parentOf(line)) {
        isSeen[line] = 1;
        chain.push(line);
      }
      const seed = line === undefined ? this.seedOfOrphan(chain.at(-1) ?? first) : (seeds[line] ?? UNATTRIBUTED);
      for (const traced of chain) seeds[traced] = seed;
    }
  }

  private parentFinder(): (child: number) => number | undefined {
    const { hops, via } = this.table;
    const paths = new Map(hops.texts.map((text, code) => [pathOf(text, 0), code]));
    const [own, ofParent] = ([0, 1] as const).map((back) => hops.texts.map((text) => paths.get(pathOf(text, back))));
    const keyOf = (referrer: number, path = Number.NaN) => path * via.texts.length + referrer;
    const lines = new Map<number, number>();
    for (let line = this.asReferrer.length - 1; line >= 0; line--) {
      const referrer = this.asReferrer[line] ?? NONE;
      if (referrer !== NONE) lines.set(keyOf(referrer, own?.[hops.codes.at(line)]), line);
    }
    return (child) =>
      hops.at(child) === '' ? undefined : lines.get(keyOf(via.codes.at(child), ofParent?.[hops.codes.at(child)]));
  }

  /** One hop from the seed, the referrer is the seed, whether or not the log has a line for it. */
  private seedOfOrphan(line: number): string {
    const { hops, url, via } = this.table;
    if (hops.at(line) === '') return url.at(line);
    return hops.at(line).length === 1 ? via.at(line) : UNATTRIBUTED;
  }

  /** An address is fetched once for all seeds, so its referrer's line may be another seed's, with other hops. */
  private likeliestParent(child: number, path: string): number | undefined {
    const { asReferrer, table, seeds } = this;
    const referrer = table.via.codes.at(child);
    const candidates: number[] = [];
    for (let at = asReferrer.indexOf(referrer); at >= 0; at = asReferrer.indexOf(referrer, at + 1)) candidates.push(at);
    const onPath = candidates.filter((line) => pathOf(table.hops.at(line), 0) === path);
    const ofSeed = (line: number) => seeds[line] === seeds[child];
    return onPath.find(ofSeed) ?? onPath[0] ?? candidates.find(ofSeed);
  }
}
