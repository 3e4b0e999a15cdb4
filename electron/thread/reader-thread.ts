import { Worker } from 'node:worker_threads';
import { codeOf, messageOf } from '../../shared/problem.ts';
import { formatCount } from '../../shared/quantities.ts';
import { installedFile } from '../installation.ts';
import type { Message } from './worker-side.ts';

/** One file may take at most this much time and memory. */
export interface Limits {
  seconds: number;
  heapMegabytes: number;
  /** The heap's limit does not cover buffers and WebAssembly, so the process's growth is watched too. */
  totalMegabytes: number;
}

interface ReaderOptions {
  /** This names the worker's script in dist/, which calls `handleRequests`. */
  script: string;
  workerData?: unknown;
  limits: Limits;
}

type Outcome<Response> = { response: Response } | { failure: string; mime?: string };

interface Pending<Request, Response> {
  request: Request;
  mime?: string;
  resolve(outcome: Outcome<Response>): void;
}

/** Small files are sent ahead, so that the worker never waits for a busy main thread. */
const AHEAD = { files: 32, bytes: 4_000_000 };
const WATCH_MS = 100;
/** An idle worker is ended, since WebAssembly never gives memory back. */
const IDLE_MS = 30_000;
const TOO_MUCH_MEMORY = 'Reading the file took too much memory, so it was given up.';

function killChildWith(worker: Worker): void {
  let child: number | undefined;
  const kill = () => {
    process.off('exit', kill);
    try {
      if (child) process.kill(child, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  };
  worker.on('message', (message: Message) => 'child' in message && (child = message.child));
  worker.on('exit', kill);
  process.on('exit', kill);
}

/** Runs a worker that reads one file at a time, and replaces it when a file makes it hang, swell or die. */
export class ReaderThread<Request extends { source: { bytes: Uint8Array } }, Response> {
  readonly #options: ReaderOptions;
  #worker?: Worker;
  #waiting: Pending<Request, Response>[] = [];
  /** The worker is busy with the first of these. */
  #sent: Pending<Request, Response>[] = [];
  #timer?: NodeJS.Timeout;
  #last?: Promise<Outcome<Response>>;

  constructor(options: ReaderOptions) {
    this.#options = options;
  }

  /** Starts the worker before files come, since that takes a tenth of a second. */
  startEarly(): void {
    this.#worker ??= this.#start();
  }

  request(request: Request): Promise<Outcome<Response>> {
    this.#last = new Promise((resolve) => this.#waiting.push({ request, resolve }));
    const wasIdle = this.#sent.length === 0;
    this.#send();
    if (wasIdle) this.#watch();
    return this.#last;
  }

  async close(): Promise<void> {
    while (this.#sent.length > 0) await this.#last;
    clearTimeout(this.#timer);
    await this.#end();
  }

  /** Gives up all requests at once. */
  async cancel(): Promise<void> {
    const pending = [...this.#sent.splice(0), ...this.#waiting.splice(0)];
    clearTimeout(this.#timer);
    await this.#end();
    for (const one of pending) one.resolve({ failure: 'Reading the file was stopped.' });
  }

  #send(): void {
    while (this.#sent.length < AHEAD.files) {
      if (this.#sent.reduce((sum, pending) => sum + pending.request.source.bytes.length, 0) > AHEAD.bytes) return;
      const pending = this.#waiting.shift();
      if (!pending) return;
      this.#sent.push(pending);
      // The bytes are copied, since posting a view would clone all the memory behind it.
      const bytes = new Uint8Array(pending.request.source.bytes);
      this.#worker ??= this.#start();
      this.#worker.postMessage({ ...pending.request, source: { ...pending.request.source, bytes } }, [bytes.buffer]);
    }
  }

  #start(): Worker {
    const { script, workerData, limits } = this.#options;
    const worker = new Worker(installedFile('dist', script), {
      workerData,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: limits.heapMegabytes },
    });
    killChildWith(worker);
    worker.on('message', (message: Message<Response>) => {
      if (worker !== this.#worker) return;
      if ('response' in message) this.#finish(message);
      else if ('mime' in message && this.#sent[0]) this.#sent[0].mime = message.mime;
    });
    // Responses may still be on their way at an error, so only the exit tells which file was at fault.
    let cause: unknown = 'its reader stopped';
    worker.on('error', (error) => (cause = error));
    worker.on('exit', () => {
      if (worker !== this.#worker) return;
      const isFull = codeOf(cause) === 'ERR_WORKER_OUT_OF_MEMORY';
      this.#giveUp(isFull ? TOO_MUCH_MEMORY : `The file could not be read (${messageOf(cause)}).`);
    });
    // While there is work, the watch keeps the process alive.
    worker.unref();
    return worker;
  }

  /** Time is counted in ticks, so that a laptop's sleep is not held against a file. */
  #watch(): void {
    clearTimeout(this.#timer);
    if (this.#sent.length === 0) {
      this.#timer = setTimeout(() => void this.#end(), IDLE_MS).unref();
      return;
    }
    const { seconds, totalMegabytes } = this.#options.limits;
    let ticks = 0;
    let before: number | undefined;
    this.#timer = setInterval(() => {
      const now = process.memoryUsage.rss();
      before = Math.min(before ?? now, now);
      if (now - before > totalMegabytes * 1e6) this.#giveUp(TOO_MUCH_MEMORY);
      else if (++ticks * WATCH_MS >= seconds * 1000) {
        this.#giveUp(`Reading the file took more than ${formatCount(seconds, 'second')}, so it was given up.`);
      }
    }, WATCH_MS);
  }

  #finish(outcome: Outcome<Response>): void {
    this.#sent.shift()?.resolve(outcome);
    this.#send();
    this.#watch();
  }

  #giveUp(failure: string): void {
    void this.#end();
    this.#waiting = [...this.#sent.splice(1), ...this.#waiting];
    this.#finish({ failure, mime: this.#sent[0]?.mime });
  }

  async #end(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }
}
