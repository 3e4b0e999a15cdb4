// Writes the search index in segments of neighbouring records. One is built only if something in it has changed.
import { setImmediate } from 'node:timers/promises';
import { plainElements } from '../../../../shared/metadata/elements.ts';
import type { CatalogRecord } from '../../../catalog/tables/records.ts';
import type { TextIndex } from '../../../search/tables/text-index.ts';
import { columnsOf, termsOfText } from '../../../search/terms.ts';
import { GAP, tokensOf, wordsOf } from '../../../search/words.ts';
import { listed } from '../pages/records.ts';
import {
  type HitRow,
  type Row,
  SEGMENT_KEYS,
  type SegmentHead,
  type SegmentListing,
  type TextRow,
  toColumns,
  toSteps,
  type WideFacets,
} from '../site-format.ts';
import { InvertedIndex } from './postings.ts';
import type { SiteFolder } from './site-folder.ts';
import { nameFor, writeTable } from './tables.ts';

const LIMITS = { numbers: 1024, bytes: 8_000_000 };
/** A piece ends after a blank, unless its text has none. */
const PIECE = /[^]{1,4000}$|[^]{2000,4000}\s|[^]{1,4000}/gu;
const MAX_MENUS = 2000;
const MAX_QUOTED_VALUE = 1000;

interface Entry {
  record: Pick<CatalogRecord, 'kind'> & { elements: Record<string, string[]> };
  listing: SegmentListing;
  hit: HitRow;
  digests: (string | undefined)[];
}

function hitOf(record: CatalogRecord, urls: string[]): HitRow {
  const { description = [], title: _title, identifier: _identifier, ...others } = plainElements(record.elements);
  const { id, title } = listed(record);
  return {
    id,
    title,
    isTitleExtracted: record.elements.title?.[0]?.origin === 'extracted',
    description,
    others: Object.values(others).flatMap((values) => values.map((value) => value.slice(0, MAX_QUOTED_VALUE))),
    urls: new Set(urls).size === 1 ? urls.slice(0, 1) : urls,
  };
}

export class Segments {
  readonly names: string[] = [];
  readonly elements = new Set<string>();
  private entries: Entry[] = [];
  private readonly sizes = new Map<number, number>();
  private bytes = 0;

  constructor(
    private readonly folder: SiteFolder,
    private readonly texts: TextIndex,
    private readonly signal: AbortSignal,
  ) {}

  /** `urls` has the address of each version in the listing. */
  async add(record: CatalogRecord, listing: SegmentListing, urls: string[]): Promise<void> {
    const rangeOf = (number = record.number) => Math.floor(number / LIMITS.numbers);
    if (rangeOf(this.entries[0]?.listing.number) !== rangeOf() || this.bytes > LIMITS.bytes) await this.flush();
    const digests = [...new Set(listing.texts)].map((id) => {
      const { digest, bytes = 0 } = this.texts.measure(id) ?? {};
      if (!this.sizes.has(id)) this.bytes += bytes;
      this.sizes.set(id, bytes);
      return digest;
    });
    const elements = plainElements(record.elements);
    for (const name of Object.keys(elements)) this.elements.add(name);
    this.entries.push({ record: { kind: record.kind, elements }, listing, hit: hitOf(record, urls), digests });
  }

  async flush(): Promise<void> {
    const { entries } = this;
    if (entries.length === 0) return;
    const name = nameFor(entries);
    this.names.push(name);
    await writeTable(this.folder, name, () => this.build(entries));
    [this.entries, this.bytes] = [[], 0];
    this.sizes.clear();
  }

  private async build(entries: Entry[]): Promise<{ rows: Row<string>[]; extra: SegmentHead }> {
    const [ofTexts, ofRecords] = [new InvertedIndex('t'), new InvertedIndex('r')];
    const rows: Row<string>[] = [];
    const put = (key: string, value: unknown) => rows.push([key, JSON.stringify(value)]);
    const head = { texts: [] as number[], sizes: [] as number[] };
    for (const id of [...this.sizes.keys()].sort((one, other) => one - other)) {
      const text = this.texts.byId(id);
      if (!text) continue;
      const pieces = text.own.match(PIECE) ?? [];
      const [tokens, starts]: [string[], number[]] = [[], []];
      for (const [at, piece] of pieces.entries()) {
        starts.push(tokens.length);
        tokens.push(...wordsOf(piece));
        put(SEGMENT_KEYS.piece(id, at), piece);
      }
      const all = tokens.concat(tokensOf(termsOfText({ ...text, own: '' })));
      ofTexts.add(id, all, starts);
      put(SEGMENT_KEYS.text(id), {
        title: text.title,
        menus: text.menus.slice(0, MAX_MENUS),
        starts,
      } satisfies TextRow);
      head.texts.push(id);
      head.sizes.push(Number(all.length.toPrecision(2)));
      if (head.texts.length % 50 === 0) await setImmediate(undefined, { signal: this.signal });
    }
    for (const { record, listing, hit } of entries.sort((one, other) => one.listing.number - other.listing.number)) {
      const columns = columnsOf({ ...record, facets: listing.facets, isReviewed: false, closedUntil: 0, seeds: [] });
      ofRecords.add(listing.number, tokensOf(columns.join(` ${GAP} `)));
      put(SEGMENT_KEYS.hit(listing.number), hit);
    }
    const listings = entries.map(({ listing }) => listing);
    put(
      SEGMENT_KEYS.wideFacets,
      listings.map(({ facets: { subject, creator } }) => ({ subject, creator })) satisfies WideFacets,
    );
    const postings = new Map<string, string>();
    const positions = [ofTexts, ofRecords].flatMap((index) => index.invert(postings));
    for (const [word, members] of postings) rows.push([SEGMENT_KEYS.postings(word), `{${members}}`]);
    return {
      rows: rows.concat(positions),
      extra: { ...head, texts: toSteps(head.texts), listings: toColumns(listings) },
    };
  }
}
