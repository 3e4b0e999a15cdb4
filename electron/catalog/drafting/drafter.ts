// The catalog's first stage drafts a record for each address that has changed.
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Archive } from '../../archive/archive.ts';
import type { Describer } from '../../documents/describer.ts';
import type { SearchIndex } from '../../search/tables/search-index.ts';
import type { TextIndex } from '../../search/tables/text-index.ts';
import { folderOfIndex } from '../hierarchy.ts';
import { idOf, keyOf } from '../identity.ts';
import type { JournalMirror, ReceivedRecord } from '../journal-mirror.ts';
import type { CatalogRecord, Placement, Records } from '../tables/records.ts';
import { type Found, isDescribable, Objects } from './objects.ts';
import { type Reading, readObject } from './read-object.ts';
import type { Provenance } from '../provenance.ts';
import type { IndexQueue } from '../tables/index-queue.ts';
import type { Registrations } from '../tables/registrations.ts';
import type { Versions } from '../tables/versions.ts';
import { VersionDrafter } from './version-drafter.ts';

/** Small files are read ahead while the describer works. Large ones take their turns, to spare memory. */
const READ_AHEAD = 16;
const LARGE_BYTES = 1_500_000;

interface Dependencies {
  archive: Archive;
  describer: () => Describer;
  provenance: Provenance;
  queue: IndexQueue;
  records: Records;
  registrations: Registrations;
  mirror: JournalMirror;
  index: SearchIndex;
  texts: TextIndex;
  versions: Versions;
}

export class Drafter {
  private readonly objects: Objects;
  private readonly versions: VersionDrafter;
  /** A draft covers all changes up to this place in the queue, so a long queue need not draft its key again for them. */
  private readonly draftedThrough = new Map<string, number>();
  private readonly small = pLimit(READ_AHEAD);
  private readonly large = pLimit(1);

  constructor(private readonly dependencies: Dependencies) {
    this.objects = new Objects(dependencies.archive, dependencies.provenance);
    this.versions = new VersionDrafter(dependencies.archive, dependencies.versions, dependencies.texts);
  }

  /** Returns how many entries it took off the queue. */
  async draftSome(limit: number, signal: AbortSignal): Promise<number> {
    const { cache, changes } = this.dependencies.archive;
    const queued = changes.oldest(limit);
    // Most of what pages load is code or data, which need not be looked up.
    const wanted = queued.filter(({ url, embeddedType: mime }) => mime === null || isDescribable({ url, mime }));
    const keyed = wanted.map((change) => ({ ...change, key: keyOf(change.url) }));
    const news = keyed.filter(({ key, place }) => place > (this.draftedThrough.get(key) ?? 0));
    const urls = new Map(news.map(({ key, url }) => [key, url]));
    const through = changes.counter;
    const prepared = await Promise.allSettled(Array.from(urls, ([key, url]) => this.prepare(key, url, signal)));
    signal.throwIfAborted();
    cache.transaction(() => {
      for (const outcome of prepared) {
        if (outcome.status === 'rejected') throw outcome.reason;
        outcome.value();
      }
      this.versions.dropUnusedTexts();
      changes.removeThrough(queued.at(-1)?.place ?? 0);
    });
    if (queued.length < limit) this.draftedThrough.clear();
    else for (const key of urls.keys()) this.draftedThrough.set(key, through);
    return queued.length;
  }

  /** Reads the object at an address, and returns a function that writes its record. */
  private async prepare(key: string, url: string, signal: AbortSignal): Promise<() => void> {
    const known = this.dependencies.records.byKey(key);
    const found = this.objects.at(url);
    const isSame = known !== undefined && known.source === found?.placement.source;
    const reading = found && !isSame ? await this.read(found, signal) : undefined;
    if (found && (isSame || reading)) {
      const writeVersions = await this.versions.prepare(known, found, reading, (earlier) => this.read(earlier, signal));
      return () => {
        if (reading) this.put(found.placement, reading);
        else if (known) this.move(known, found.placement);
        const { registrations, queue } = this.dependencies;
        if (writeVersions(known?.number ?? registrations.numberOf(idOf(key))) && !reading) queue.add(idOf(key));
      };
    }
    const standIn = this.dependencies.mirror.received(idOf(key))?.standIn;
    if (standIn?.key === key) return () => this.putStandIn(standIn);
    // The address that was left out may be a near twin of this one.
    const isGone = known && (known.kind !== 'leftOut' || known.url === url);
    return () => isGone && this.remove(known);
  }

  private read(found: Found, signal: AbortSignal): Promise<Reading | undefined> {
    const limited = found.placement.size > LARGE_BYTES ? this.large : this.small;
    return limited(() => {
      signal.throwIfAborted();
      return readObject(this.dependencies.archive, this.dependencies.describer(), found);
    });
  }

  /** Updates the placement of a record whose content has not changed. */
  private move(known: CatalogRecord, placement: Placement): void {
    const { capture, time } = placement;
    const moved = known.kind === 'harvested' ? { ...known, capture, time } : { ...placement, mime: known.mime };
    if (!isDeepStrictEqual({ ...known, ...moved }, known)) this.put(moved, { corrections: {}, draft: known.draft });
    // A site's extent counts its earlier captures too, and one of them may have gone.
    else if (known.kind === 'site') this.dependencies.queue.add(known.id);
  }

  private putStandIn({ draft, ...facts }: NonNullable<ReceivedRecord['standIn']>): void {
    const unknown = { size: 0, capture: null, source: '', isSignedIn: 0, isEmbedded: 0, depth: 1, viaKey: null };
    this.put({ ...facts, ...unknown, seeds: [facts.seed] }, { corrections: {}, draft });
    this.versions.remove(this.dependencies.registrations.numberOf(idOf(facts.key)));
  }

  private put(placement: Placement, { corrections, draft }: Reading): void {
    const { records, registrations, queue } = this.dependencies;
    const { key, kind, seed } = placement;
    const id = idOf(key);
    const known = records.byKey(key);
    records.put(registrations.numberOf(id), id, { ...placement, ...corrections }, draft);
    queue.add(id);
    const position = ({ depth, kind, isSignedIn, isEmbedded, seeds }: Placement) =>
      [depth, kind, isSignedIn, isEmbedded, seeds].join();
    if (known && position(known) === position(placement)) return;

    // The records that are queued here may now have this one as their parent.
    const folder = folderOfIndex(key);
    queue.addFoundOn(key);
    queue.addCopiesOf(key);
    if (folder) queue.addBelow(folder);
    if (kind === 'site') queue.addHeldBy(seed);
  }

  private remove({ number, key }: CatalogRecord): void {
    const { records, index, registrations, queue } = this.dependencies;
    records.remove(number);
    this.versions.remove(number);
    queue.addCopiesOf(key);
    queue.addChildrenOf(number);
    queue.addFoundOn(key);
    index.remove(number);
    registrations.markChanged(number);
  }
}
