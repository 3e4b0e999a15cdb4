import type { Job, JobKind } from '../../shared/api/jobs.ts';
import { Problem } from '../../shared/problem.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import { coalesced } from '../coalesce.ts';
import type { Task } from '../task.ts';

/** The end of a job that took this long is announced, since the user may have turned away. */
const LONG_MS = 10_000;
const ANNOUNCED_KINDS: JobKind[] = ['general', 'repair', 'backup'];

/** A job rejects with this when it has been stopped. */
export class JobStopped extends Problem {}

interface JobListener {
  onChange(jobs: Job[]): void;
  onEnded(): void;
  onLongJobEnded(message: string): void;
  /** Returns the folder to name when the disk refuses a job. */
  folder(): string | undefined;
}

export interface RunningJob<Result> {
  result: Promise<Result>;
  /** Resolves once the job has ended. */
  stop(): Promise<void>;
}

type Work<Result> = (task: Task) => Promise<Result>;

/** Runs all long work other than a crawl, reports its progress to the host, and stops it. */
export class Jobs {
  private readonly running = new Map<Job, RunningJob<unknown>>();
  private lastId = 0;
  private isRefusing = false;
  /** A job that ends at once is never shown. */
  private readonly announceSoon = coalesced(() => this.listener.onChange(this.list()));

  constructor(private readonly listener: JobListener) {}

  get isShutDown(): boolean {
    return this.isRefusing;
  }

  run<Result>(label: string, work: Work<Result>, kind?: JobKind): Promise<Result> {
    return this.start(label, work, kind).result;
  }

  start<Result>(label: string, work: Work<Result>, kind: JobKind = 'general'): RunningJob<Result> {
    const job = { id: ++this.lastId, kind, label, done: 0, total: 0 };
    const controller = new AbortController();
    if (this.isRefusing) controller.abort();
    const result = this.execute(job, work, controller.signal).finally(() => {
      this.running.delete(job);
      this.listener.onEnded();
      this.announceSoon();
    });
    const stop = async () => {
      controller.abort();
      await result.catch(() => {});
    };
    this.running.set(job, { result, stop });
    this.announceSoon();
    return { result, stop };
  }

  list(): Job[] {
    return [...this.running.keys()];
  }

  /** Stops the jobs that match, or all of them, and resolves once they have ended. */
  async stop(matches: (job: Job) => boolean = () => true): Promise<void> {
    const matching = [...this.running].filter(([job]) => matches(job));
    await Promise.all(matching.map(([, running]) => running.stop()));
  }

  /** Stops every job, and refuses those that are started later. */
  shutDown(): Promise<void> {
    this.isRefusing = true;
    return this.stop();
  }

  private async execute<Result>(job: Job, work: Work<Result>, signal: AbortSignal): Promise<Result> {
    const startedAt = Date.now();
    const report = (done: number, total: number) => {
      Object.assign(job, { done, total });
      this.announceSoon();
    };
    const announceEnd = (outcome: string) => {
      const isNews = ANNOUNCED_KINDS.includes(job.kind) && Date.now() - startedAt >= LONG_MS;
      if (isNews && !signal.aborted) this.listener.onLongJobEnded(`${job.label} has ${outcome}.`);
    };
    try {
      signal.throwIfAborted();
      const result = await work({ signal, report });
      announceEnd('ended');
      return result;
    } catch (error) {
      if (signal.aborted) throw new JobStopped(`${job.label} was stopped.`);
      announceEnd('failed');
      // An archive that is being opened is not yet the one whose folder is known.
      const folder = job.kind === 'opening' ? undefined : this.listener.folder();
      throw folder === undefined ? error : asDiskProblem(error, folder);
    }
  }
}
