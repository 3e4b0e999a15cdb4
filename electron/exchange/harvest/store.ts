// Stores a harvest in WARCs: the repository's responses, a resource record for each of its records, and the harvest's
// state. The state is written after the records that it covers, so after a crash it never claims too much.
import { hash } from 'node:crypto';
import { z } from 'zod';
import { type Repository, repositoryAddress } from '../../../shared/api/harvests.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { HarvestedRecord } from '../../catalog/drafting/read-object.ts';
import { HARVESTED_URN } from '../../catalog/identity.ts';
import { VERSION } from '../../installation.ts';
import { Block } from '../../warc/block.ts';
import { type NewRecord, newRecord } from '../../warc/record.ts';
import { WarcWriter } from '../../warc/writer.ts';
import { recordFingerprints } from '../fixity/history.ts';

/** The `isPartOf` field of a harvest's WARCs begins with this prefix. */
export const HARVEST_MARK = 'harvest-';
const STATE_URN = 'urn:harvest:';
const MAX_STATE_BYTES = 1_000_000;
const jsonBlock = (value: HarvestedRecord | HarvestState) => Block.of(Buffer.from(JSON.stringify(value)));
const DELETION = jsonBlock({ source: '', isDeleted: true });

const state = repositoryAddress.extend({
  name: z.string(),
  /** The last finished harvest began at this time, by the repository's clock. */
  from: z.number().nullable(),
  finishedAt: z.number().nullable(),
  /** An unfinished harvest resumes from here. */
  place: z.object({ token: z.string(), began: z.number(), isFull: z.boolean(), done: z.int() }).nullable(),
  isSignedIn: z.boolean(),
  isRemoved: z.boolean().optional(),
});
export type HarvestState = z.infer<typeof state>;

export type Outcome = 'added' | 'updated' | 'deleted' | 'unchanged';
type Address = Pick<Repository, 'url' | 'set'>;

const shortHash = (text: string) => hash('sha256', text).slice(0, 10);

function repositoryId({ url }: Address): string {
  return HARVEST_MARK + shortHash(url.replace(/^https?:|\/$/g, ''));
}

/** Returns the `isPartOf` value of a harvest's WARCs. All sets of a repository share its prefix. */
export function storeId(address: Address): string {
  return `${repositoryId(address)}-${shortHash(address.set)}`;
}

export class HarvestStore {
  readonly id: string;
  readonly writer: WarcWriter;
  isRestricted = false;
  private readonly repositoryId: string;
  private readonly waiting = new Map<string, NewRecord>();
  private readonly sizes = new Map<string, number>();

  constructor(
    readonly archive: Archive,
    readonly address: Address,
  ) {
    this.repositoryId = repositoryId(address);
    this.id = storeId(address);
    this.writer = new WarcWriter({
      folder: archive.paths.warcs,
      prefix: `stillweb-${new Date().toISOString().replace(/\D/g, '')}-harvest`,
      warcinfo: { software: `Stillweb ${VERSION}`, isPartOf: this.id },
      onWritten: (records) => {
        archive.indexer.add(records);
        for (const { warc, offset, length } of records) this.sizes.set(warc, offset + length);
      },
    });
  }

  /** Returns the state of every repository that has been harvested and not removed since. */
  static async states(archive: Archive): Promise<HarvestState[]> {
    const states: HarvestState[] = [];
    for (const capture of archive.captures.latestBelow(STATE_URN)) {
      // If that WARC is damaged, the repository is harvested from the beginning.
      const stored = await archive.content(capture, MAX_STATE_BYTES).catch(() => undefined);
      if (stored) states.push(state.parse(JSON.parse(stored.toString())));
    }
    return states.filter(({ isRemoved }) => !isRemoved);
  }

  async state(): Promise<HarvestState | undefined> {
    return (await HarvestStore.states(this.archive)).find((one) => storeId(one) === this.id);
  }

  /** Returns the addresses of the records that this harvest brought in, and that have not been deleted since. */
  recordUris(): string[] {
    const latest = this.archive.captures.latestBelow(HARVESTED_URN, this.id);
    return latest.filter(({ digest }) => digest !== DELETION.payloadDigest).map(({ url }) => url);
  }

  /** Returns `recordUris()` without the records that the harvest of another set holds too. */
  async exclusiveRecordUris(): Promise<string[]> {
    const states = await HarvestStore.states(this.archive);
    const others = states.filter((other) => repositoryId(other) === this.repositoryId && storeId(other) !== this.id);
    const shared = new Set(others.flatMap((other) => new HarvestStore(this.archive, other).recordUris()));
    return this.recordUris().filter((uri) => !shared.has(uri));
  }

  /** Returns a record's URI, with a suffix if another repository uses the same identifier, as unnamed ones do. */
  uriOf(identifier: string): string {
    const uri = HARVESTED_URN + identifier.toWellFormed().replace(/[^!-~]|[<>]/gu, encodeURIComponent);
    const first = this.versionsOf(uri).at(-1);
    const isAnothers = first?.crawl?.startsWith(HARVEST_MARK) && !first.crawl.startsWith(this.repositoryId);
    return isAnothers ? `${uri}#${this.repositoryId}` : uri;
  }

  /** Queues a record for the next `save`. Null deletes the record. */
  put(uri: string, record: Omit<HarvestedRecord, 'source'> | null): Outcome {
    const block = record ? jsonBlock({ source: this.address.url, ...record }) : DELETION;
    const versions = this.versionsOf(uri);
    const known = this.waiting.get(uri)?.block.payloadDigest ?? versions[0]?.digest ?? DELETION.payloadDigest;
    const isSame = known === block.payloadDigest;
    // A record that came with another set is written again, so that this harvest holds it too.
    if (isSame && (!record || this.waiting.has(uri) || versions.some(({ crawl }) => crawl === this.id)))
      return 'unchanged';
    // The new version must sort last, even if the clock has been set back.
    const time = Math.max(Date.now(), (versions[0]?.time ?? 0) + 1);
    this.waiting.set(uri, this.resource(uri, time, block, this.isRestricted));
    if (isSame) return 'unchanged';
    if (!record) return 'deleted';
    return known === DELETION.payloadDigest ? 'added' : 'updated';
  }

  save(now: HarvestState): Promise<void> {
    const uri = STATE_URN + this.id;
    const [last] = this.archive.captures.latestBelow(uri);
    const time = Math.max(Date.now(), (last?.time ?? 0) + 1);
    // The state is restricted, so that no export carries it to an archive that lacks some of the records.
    const records = [...this.waiting.values(), this.resource(uri, time, jsonBlock(now), true)];
    this.waiting.clear();
    return this.writer.write(records);
  }

  /** Notes the WARCs in the journal, so that a fixity check notices if one is lost. */
  async close(): Promise<void> {
    await this.writer.close();
    const files = Array.from(this.sizes, ([name, size]) => [name, { size }]);
    recordFingerprints(this.archive.journal, Object.fromEntries(files));
  }

  /** Returns the latest version first. */
  private versionsOf(uri: string): Capture[] {
    return this.archive.captures.at(uri).sort((one, other) => other.time - one.time);
  }

  private resource(uri: string, time: number, block: Block, isRestricted: boolean): NewRecord {
    return newRecord('resource', time, block, {
      'WARC-Target-URI': uri,
      'Content-Type': 'application/json',
      'Stillweb-Access': isRestricted ? 'restricted' : undefined,
    });
  }
}
