// Finds the files that are one work. Only files that share a key are compared, and each with a few, so the time is linear.
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { Task } from '../../task.ts';
import { overlap, SKETCH_SLOTS, scramble } from './sketch.ts';

/** Holds the properties by which files are compared. */
export interface Fingerprint {
  digest: string;
  sketch: Uint16Array | undefined;
  /** The printed title is reduced by `skeleton`. */
  title: string;
  /** The identifier is a DOI, an arXiv ID or empty. */
  identifier: string;
  isTalk: boolean;
}

/** Texts that overlap this much are one work whatever their titles. */
const SAME_TEXT = 0.75;
/** Texts that overlap this much are a draft and its revision, if their titles or identifiers match. */
const REVISED_TEXT = 0.3;
const BAND = 4;
/** Each file is compared with at most this many earlier files that have the same key. */
const NEIGHBOURS = 8;

/** One format may show a subtitle or a footnote mark that the other does not. */
function haveOneTitle({ title: one }: Fingerprint, { title: other }: Fingerprint): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return short.length >= 10 ? long.includes(short) : short !== '' && short === long;
}

function areOneWork(one: Fingerprint, other: Fingerprint): boolean {
  if (one.digest === other.digest) return true;
  if (one.isTalk !== other.isTalk) return false;
  const shared = one.sketch && other.sketch ? overlap(one.sketch, other.sketch) : 0;
  const hasOneIdentifier = one.identifier !== '' && one.identifier === other.identifier;
  const signs = [shared >= REVISED_TEXT, hasOneIdentifier, haveOneTitle(one, other)];
  return shared >= SAME_TEXT || signs.filter(Boolean).length >= 2;
}

function bandKey(sketch: Uint16Array | undefined, band: number): number {
  let key = 0;
  for (let slot = band * BAND; slot < (band + 1) * BAND; slot++) {
    if (!sketch?.[slot]) return 0;
    key = scramble(key + (sketch[slot] ?? 0));
  }
  return key;
}

/** These keys bring likely duplicates together. A key of 0 means that the file has none. */
const KEYS: ((file: Fingerprint) => number)[] = [
  ({ digest }) => crc32(digest),
  ({ identifier }) => crc32(identifier),
  ({ title }) => crc32(title),
  ...Array.from({ length: SKETCH_SLOTS / BAND }, (_, band) => (file: Fingerprint) => bandKey(file.sketch, band)),
];

/** Keeps disjoint sets of indexes (union-find). Each set is named by its first member. */
class Clusters {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size).map((_, at) => at);
  }

  firstOf(member: number): number {
    let at = member;
    for (let parent = this.parents[at] ?? at; parent !== at; parent = this.parents[at] ?? at) {
      const grandparent = this.parents[parent] ?? parent;
      this.parents[at] = grandparent;
      at = grandparent;
    }
    return at;
  }

  unite(one: number, other: number): void {
    const firsts = [this.firstOf(one), this.firstOf(other)];
    this.parents[Math.max(...firsts)] = Math.min(...firsts);
  }
}

/** Returns, for each file, the index of the first file of its work. */
export async function findDuplicates(files: Fingerprint[], { signal }: Task): Promise<number[]> {
  const clusters = new Clusters(files.length);
  const keys = new Uint32Array(files.length);
  // These form a chained hash table: `latest` has each slot's last file, and `before` each file's predecessor.
  const latest = new Int32Array(files.length * 2 + 1);
  const before = new Int32Array(files.length);
  for (const keyOf of KEYS) {
    await setImmediate(undefined, { signal });
    latest.fill(-1);
    files.forEach((file, at) => {
      const key = keyOf(file);
      keys[at] = key;
      if (key === 0) return;
      let earlier = latest[key % latest.length] ?? -1;
      before[at] = earlier;
      latest[key % latest.length] = at;
      for (let left = NEIGHBOURS; earlier >= 0 && left > 0; left--, earlier = before[earlier] ?? -1) {
        if (keys[earlier] !== key || clusters.firstOf(earlier) === clusters.firstOf(at)) continue;
        if (areOneWork(file, files[earlier] as Fingerprint)) clusters.unite(earlier, at);
      }
    });
  }
  return files.map((_, at) => clusters.firstOf(at));
}
