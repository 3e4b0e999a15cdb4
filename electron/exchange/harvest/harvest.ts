import { setImmediate } from 'node:timers/promises';
import type { HarvestSummary } from '../../../shared/api/harvests.ts';
import { MAX_URL_LENGTH } from '../../../shared/url/address.ts';
import type { Task } from '../../task.ts';
import type { Connection } from './connection.ts';
import { crosswalk } from './crosswalk.ts';
import { identifyRepository } from './repository-info.ts';
import { pagesOf } from './pages.ts';
import type { OaiRecord } from './oai-response.ts';
import type { HarvestState, HarvestStore } from './store.ts';

/** A long page is written in parts, between which other work goes on. */
const BATCH = 500;

/** Runs one harvest, which fetches what has changed since the last or resumes one that was cut off. */
export class Harvest {
  readonly summary: HarvestSummary;
  /** Collects the listed records, but only in a full harvest that has read the list from its start. */
  private listed: Set<string> | undefined;

  constructor(
    private readonly store: HarvestStore,
    private readonly state: HarvestState,
  ) {
    const { url, set, name } = state;
    this.summary = { url, set, name, added: 0, updated: 0, deleted: 0, unchanged: 0, skipped: 0 };
    store.isRestricted = state.isSignedIn;
  }

  /** `isFull` requests every record again, for a repository that does not report its deletions. */
  async run(connection: Connection, isFull: boolean, task: Task): Promise<void> {
    const { state, store } = this;
    const info = await identifyRepository(connection);
    state.name = info.name || state.name;
    this.summary.name = state.name;
    if (isFull) state.place = null;
    const wantsAll = isFull || (state.place?.isFull ?? state.from === null);
    const query = { host: new URL(state.url).host, set: state.set, from: wantsAll ? null : state.from };

    for await (const page of pagesOf(connection, { ...info, ...query, token: state.place?.token ?? '' })) {
      if (page.isFirst) {
        // Whatever changes from this moment on is left to the next harvest.
        const began = Math.min(info.date ?? page.date ?? Date.now(), page.date ?? Infinity);
        state.place = { token: '', began, isFull: wantsAll, done: 0 };
        this.listed = isFull ? new Set() : undefined;
      }
      await this.inBatches(page.records, task, (record) => this.handleRecord(record));
      if (!state.place) continue;
      state.place = { ...state.place, token: page.token, done: state.place.done + page.records.length };
      task.report(state.place.done, Math.max(0, page.listSize ?? 0));
      if (page.token) await store.save(state);
    }
    const { listed } = this;
    if (listed) {
      // A record that has left one set may still be in another.
      const recordUris = state.set ? await store.exclusiveRecordUris() : store.recordUris();
      const unlisted = recordUris.filter((uri) => !listed.has(uri));
      await this.drop(unlisted, task);
    }
    await store.save({ ...state, from: state.place?.began ?? null, place: null, finishedAt: Date.now() });
  }

  /** Takes the repository's records out of the catalog. The WARCs keep them. */
  async remove(task: Task): Promise<void> {
    // If the removal is interrupted, the next harvest requests every record.
    Object.assign(this.state, { from: null, place: null });
    await this.drop(await this.store.exclusiveRecordUris(), task);
    await this.store.save({ ...this.state, isRemoved: true });
  }

  private handleRecord({ identifier, isDeleted, metadata }: OaiRecord): void {
    const uri = identifier && identifier.length <= MAX_URL_LENGTH ? this.store.uriOf(identifier) : undefined;
    const record = isDeleted ? null : metadata && crosswalk(metadata);
    if (uri) this.listed?.add(uri);
    const isUsable = record === null || Object.keys(record?.elements ?? {}).length > 0;
    const outcome = uri && isUsable ? this.store.put(uri, record ?? null) : 'skipped';
    this.summary[outcome]++;
  }

  private drop(uris: string[], task: Task): Promise<void> {
    return this.inBatches(uris, task, (uri) => this.summary[this.store.put(uri, null)]++);
  }

  private async inBatches<Item>(items: Item[], { signal }: Task, handle: (item: Item) => void): Promise<void> {
    for (const [at, item] of items.entries()) {
      if (at > 0 && at % BATCH === 0) {
        await this.store.save(this.state);
        await setImmediate(undefined, { signal });
      }
      handle(item);
    }
  }
}
