// Gives the lookup the captures of a published site.
import { twinKey } from '../../../../shared/url/near-key.ts';
import type { Capture } from '../../../archive/capture.ts';
import type { Nearest } from '../../../archive/tables/capture-index.ts';
import type { ReplaySource } from '../../../replay/source.ts';
import { Fields, type HttpHead, parseHead } from '../../../warc/http-head.ts';
import { requestText } from '../../../warc/volatile-values.ts';
import { changingKey, type Manifest, type Place, type PublishedCapture } from '../site-format.ts';
import { endOfPrefix, gunzipped, rangesBetween, readRange, Table } from './data-files.ts';

const TRAILER_BYTES = 4;
const USUAL = {
  requestKey: '',
  variant: '{}',
  type: 'response',
  digest: null,
  truncated: null,
  ip: null,
  warc: '',
  offset: 0,
  recordId: '',
  restricted: 0,
  referrer: null,
  requestOffset: null,
  stated: null,
  original: null,
  withdrawn: 0,
};

export type Published = Capture & PublishedCapture;

interface Opened {
  fields: Fields;
  http: HttpHead;
  read: (start: number, size: number) => Promise<BodyInit>;
}

function nearest(all: Published[], { time, limit }: Nearest): Published[] {
  return all.sort((one, other) => Math.abs(one.time - time) - Math.abs(other.time - time)).slice(0, limit);
}

export class PublishedArchive {
  private readonly tables = new Map<string, Promise<Table>>();

  constructor(
    private readonly root: string,
    readonly manifest: Manifest,
  ) {}

  /** The lookup asks for an address's near twins at once, so these are loaded first. */
  async sourceFor(url: string): Promise<ReplaySource & { twins: Published[] }> {
    const twins = await this.between(twinKey(url));
    const captures: ReplaySource['captures'] = {
      near: (_url, key) => twins.filter(({ requestKey }) => requestKey === key),
      patchesOf: (crawl) => this.manifest.patches[crawl ?? ''] ?? [],
      lossOf: () => undefined,
      damage: { isShort: () => false },
      metadata: { volatileNotesOf: (capture) => (capture as Published).notes ?? [] },
      ofPathFrom: async (path, referrers, limits) => {
        const keys = [...new Set(referrers)].map((page) => changingKey(new URL(path).origin, page));
        const all = (await Promise.all(keys.map((key) => this.between(key)))).flat();
        return nearest(
          all.filter((one) => one.url.replace(/\?.*/s, '') === path && referrers.includes(one.referrer)),
          limits,
        );
      },
      volatileFrom: async (origin, page, limits) => {
        const key = changingKey(origin, page.url);
        const all = await this.between(key, page.isPrefix ? endOfPrefix(key) : key);
        const isFromPage = ({ via }: { via: string }) => (page.isPrefix ? via.startsWith(page.url) : via === page.url);
        return nearest(
          all.filter(({ notes }) => notes?.some(isFromPage)),
          limits,
        );
      },
    };
    return {
      twins,
      captures,
      content: async (capture, limit) => {
        const { read } = await this.open(capture as Published);
        return Buffer.from(await new Response(await read(0, Math.min(capture.size, limit))).arrayBuffer());
      },
      requestText: async (capture) =>
        capture.requestKey ? (capture as Published).text : requestText({ url: capture.url, fields: new Fields() }),
    };
  }

  /** A revisit comes with its own head and its original's payload. */
  async open({ place, payload }: Published): Promise<Opened> {
    const [own, original] = await Promise.all([this.openRecord(place), payload && this.openRecord(payload)]);
    return { ...own, read: (original ?? own).read };
  }

  private async openRecord([wacz, offset, length, size, isGzipped]: Place): Promise<Opened> {
    const url = `${this.root}data/${wacz}.wacz`;
    const stream = await readRange(url, offset, isGzipped ? length : length - size - TRAILER_BYTES);
    const bytes = Buffer.from(await (isGzipped ? gunzipped(stream) : new Response(stream)).arrayBuffer());
    const warc = parseHead(bytes);
    const http = warc && parseHead(bytes.subarray(warc.length));
    if (!warc || !http) throw new Error(`${url} is damaged at byte ${offset}.`);
    const first = warc.length + http.length;
    const read: Opened['read'] = async (start, count) =>
      isGzipped ? bytes.subarray(first + start, first + start + count) : readRange(url, offset + first + start, count);
    return { fields: warc.head.fields, http: http.head, read };
  }

  private async between(first: string, last = first): Promise<Published[]> {
    const { replay } = this.manifest;
    const [from, to] = rangesBetween(
      replay.map(([key]) => key),
      first,
      last,
    );
    const reading = replay
      .slice(from, to + 1)
      .map(async ([, name]) => (await this.table(name)).read<PublishedCapture[]>(first, last));
    const all = (await Promise.all(reading)).flat().flatMap(([, captures]) => captures);
    return all.map((one) => ({ ...USUAL, ...one, size: (one.payload ?? one.place)[3] }));
  }

  private table(name: string): Promise<Table> {
    const table = this.tables.get(name) ?? Table.open(this.root, name);
    this.tables.set(name, table);
    return table;
  }
}
