import { setMaxListeners } from 'node:events';
import type { Progress } from '../../shared/api/survey.ts';
import { messageOf } from '../../shared/problem.ts';
import type { Network } from '../capture/network/network.ts';
import { PageFetcher } from './page-fetcher.ts';

export interface Work {
  readonly done: number;
  readonly total: number;
  run(fetcher: PageFetcher): Promise<void>;
}

/** Runs a survey or seed search in the background until it ends, is stopped, or its archive is closed. */
export class Errand<Kind extends Work> {
  private readonly stopper = new AbortController();
  private readonly ended: Promise<void>;
  private isRunning = true;
  private error: string | null = null;

  constructor(
    readonly work: Kind,
    network: Network,
    closed: AbortSignal,
  ) {
    const signal = AbortSignal.any([this.stopper.signal, closed]);
    setMaxListeners(0, signal);
    const fetcher = new PageFetcher(network, signal);
    this.ended = work
      .run(fetcher)
      .catch((error: unknown) => {
        if (!signal.aborted) this.error = messageOf(error);
      })
      .finally(() => {
        this.stopper.abort();
        fetcher.close();
        this.isRunning = false;
      });
  }

  get progress(): Progress {
    return { isRunning: this.isRunning, done: this.work.done, total: this.work.total, error: this.error };
  }

  stop(): Promise<void> {
    this.stopper.abort();
    return this.ended;
  }
}
