import type { HarvestRequest, HarvestSummary, Repository, RepositorySet } from '../../../shared/api/harvests.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { parseSeedAddress } from '../../../shared/sheet/passwords.ts';
import { withoutPassword } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Network } from '../../capture/network/network.ts';
import { accountInUrl } from '../../profile/account.ts';
import type { Secrets } from '../../profile/secrets.ts';
import type { Task } from '../../task.ts';
import { Connection } from './connection.ts';
import { Harvest } from './harvest.ts';
import { listSets } from './repository-info.ts';
import { type HarvestState, HarvestStore, storeId } from './store.ts';

const ARGUMENT = /^(?:verb|metadataPrefix|set|from|until|identifier|resumptionToken)=/;

type TypedAddress = Pick<HarvestRequest, 'url' | 'set'>;

export interface HarvestTask extends Task {
  network: Network;
  onWait?: (words: string) => void;
}

/** Runs, lists and removes the harvests of one archive. */
export class Harvester {
  /** These map a store's ID to its running harvest, and to the reason why its last run failed. */
  private readonly running = new Map<string, { state: HarvestState; note: string | null }>();
  private readonly failures = new Map<string, string>();
  /** Counts are cached, since counting reads every record and the window polls several times a second. */
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly archive: Archive,
    private readonly secrets: Secrets,
  ) {}

  async list(): Promise<Repository[]> {
    const all = [
      ...(await HarvestStore.states(this.archive)),
      ...Array.from(this.running.values(), ({ state }) => state),
    ];
    const byId = new Map(all.map((state) => [storeId(state), state]));
    const repositories = Array.from(byId, ([id, { url, set, name, finishedAt, place }]) => {
      const run = this.running.get(id);
      const lastStatus = place || !finishedAt ? 'unfinished' : 'finished';
      const status = run ? 'running' : lastStatus;
      const note = run ? run.note : (this.failures.get(id) ?? null);
      const records = run ? (place?.done ?? 0) : this.countOf(new HarvestStore(this.archive, { url, set }));
      return { url, set, name, finishedAt, status, note, records } satisfies Repository;
    });
    return repositories.sort((one, other) => one.name.localeCompare(other.name) || one.set.localeCompare(other.set));
  }

  /** `onCounted` gets the counts so far, which hold even if the harvest then fails. */
  harvest(
    request: HarvestRequest,
    task: HarvestTask,
    onCounted?: (summary: HarvestSummary) => void,
  ): Promise<HarvestSummary> {
    return this.open(request, task, async (harvest, connection) => {
      onCounted?.(harvest.summary);
      await harvest.run(connection, request.isFull ?? false, task);
      return harvest.summary;
    });
  }

  sets(url: string, task: HarvestTask): Promise<RepositorySet[]> {
    return this.open({ url }, task, (_harvest, connection) => listSets(connection));
  }

  remove(address: TypedAddress, task: HarvestTask): Promise<void> {
    return this.open(address, task, (harvest) => harvest.remove(task));
  }

  private countOf(store: HarvestStore): number {
    const count = this.counts.get(store.id) ?? store.recordUris().length;
    this.counts.set(store.id, count);
    return count;
  }

  /** Parses a base URL or a whole pasted request, and moves any password to the profile. */
  private read(typed: TypedAddress): { url: string; set: string; hasAccount: boolean } {
    const parsed = parseSeedAddress(typed.url);
    const set = typed.set?.trim() || (parsed.searchParams.get('set') ?? '');
    parsed.search = parsed.search
      .slice(1)
      .split('&')
      .filter((pair) => pair && !ARGUMENT.test(pair))
      .join('&');
    parsed.hash = '';
    const account = accountInUrl(parsed);
    if (account) this.secrets.update(parsed.href, { account });
    return { url: withoutPassword(parsed.href), set, hasAccount: account !== undefined };
  }

  private async open<Result>(
    typed: TypedAddress,
    { network, signal, onWait }: HarvestTask,
    work: (harvest: Harvest, connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    const { url, set, hasAccount } = this.read(typed);
    const store = new HarvestStore(this.archive, { url, set });
    const known = await store.state();
    if (this.running.has(store.id))
      throw new Problem(`${url} is being harvested. Wait until that is done, or stop it.`);
    const isSignedIn = hasAccount || (known?.isSignedIn ?? false);
    const state = {
      name: new URL(url).host,
      from: null,
      finishedAt: null,
      place: null,
      ...known,
      url,
      set,
      isSignedIn,
    };
    const run = { state, note: null as string | null };
    const connection = new Connection(store, {
      network,
      signal,
      account: isSignedIn ? this.secrets.get(url)?.account : undefined,
      onWait: (words) => {
        run.note = words;
        if (words) onWait?.(words);
      },
    });
    this.running.set(store.id, run);
    this.failures.delete(store.id);
    try {
      return await work(new Harvest(store, state), connection);
    } catch (error) {
      if (!signal.aborted) this.failures.set(store.id, messageOf(error));
      throw error;
    } finally {
      connection.close();
      this.counts.clear();
      await store.close().finally(() => this.running.delete(store.id));
    }
  }
}
