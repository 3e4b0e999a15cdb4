// Reads a published site's data files, and of each only the ranges that are needed.
import { Problem } from '../../../../shared/problem.ts';
import { MANIFEST, type Manifest, type Row, type TableHead } from '../site-format.ts';

/** The service worker replaces `fetch`, and this stays the browser's own. */
export const fetchFromHost = fetch.bind(globalThis);

async function get(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetchFromHost(url, init);
  if (response.ok) return response;
  throw new Problem(
    `A file of this archive could not be loaded (${response.status}). It may just have been updated: try again.`,
  );
}

export async function readRange(
  url: string,
  start: number,
  length: number,
): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  if (length === 0) return new Blob([]).stream();
  const response = await get(url, { headers: { Range: `bytes=${start}-${start + length - 1}` } });
  if (response.status === 206 && response.body) return response.body;
  // Some hosts know no ranges.
  return (await response.blob()).slice(start, start + length).stream();
}

export function gunzipped(stream: ReadableStream<Uint8Array<ArrayBuffer>> | null): Response {
  return new Response(stream?.pipeThrough(new DecompressionStream('gzip')));
}

export async function readManifest(root: string): Promise<Manifest> {
  return (await get(root + MANIFEST, { cache: 'no-store' })).json();
}

/** Returns the places of the first and the last of some ranges, given their first keys, that may hold keys from `first` to `last`. */
export function rangesBetween(firstKeys: string[], first: string, last: string): [number, number] {
  return [
    Math.max(
      0,
      firstKeys.findLastIndex((key) => key <= first),
    ),
    firstKeys.findLastIndex((key) => key <= last),
  ];
}

/** Returns a key that comes after all those that begin so. */
export const endOfPrefix = (prefix: string) => `${prefix}\uffff`;

/** A table answers at once from the blocks that it has, and notes those that it lacks. `load` then fetches these. */
export class Table<Extra = unknown> {
  private readonly blocks = new Map<number, Row[]>();
  private readonly missing = new Set<number>();
  private readonly offsets = [0];

  private constructor(
    private readonly url: string,
    readonly head: TableHead<Extra>,
  ) {
    for (const length of head.lengths) this.offsets.push((this.offsets.at(-1) ?? 0) + length);
  }

  static async open<Extra>(root: string, name: string): Promise<Table<Extra>> {
    const head = await gunzipped((await get(`${root}data/${name}.head.bin`)).body).json();
    return new Table(`${root}data/${name}.bin`, head);
  }

  between<Value>(first: string, last: string): [string, Value][] {
    const [from, to] = rangesBetween(this.head.keys, first, last);
    const found: Row[][] = [];
    for (let at = from; at <= to; at++) {
      const rows = this.blocks.get(at);
      if (rows) found.push(rows.filter(([key]) => key >= first && key <= last));
      else this.missing.add(at);
    }
    return found.flat() as [string, Value][];
  }

  get<Value>(key: string): Value | undefined {
    return this.between<Value>(key, key)[0]?.[1];
  }

  /** Returns how many bytes it takes to load a row. */
  costOf(key: string): number {
    return this.head.lengths[rangesBetween(this.head.keys, key, key)[0]] ?? 0;
  }

  /** Returns whether anything was missing. Neighbouring blocks come in one request. */
  async load(): Promise<boolean> {
    const wanted = [...this.missing].sort((one, other) => one - other);
    this.missing.clear();
    const [firsts, lasts] = [-1, 1].map((step) => wanted.filter((at, index) => wanted[index + step] !== at + step));
    await Promise.all(firsts?.map((first, run) => this.loadRun(first, lasts?.[run] ?? first)) ?? []);
    return wanted.length > 0;
  }

  async read<Value>(first: string, last = first): Promise<[string, Value][]> {
    this.between(first, last);
    await this.load();
    return this.between(first, last);
  }

  private async loadRun(first: number, last: number): Promise<void> {
    const offsetOf = (at: number) => this.offsets[at] ?? 0;
    const start = offsetOf(first);
    const bytes = await new Response(await readRange(this.url, start, offsetOf(last + 1) - start)).blob();
    for (let at = first; at <= last; at++)
      this.blocks.set(at, await gunzipped(bytes.slice(offsetOf(at) - start, offsetOf(at + 1) - start).stream()).json());
  }
}
