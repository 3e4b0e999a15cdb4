// This is the worker's side of a `ReaderThread`.
import { getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';

export type Message<Response = unknown> =
  | { response: Response }
  /** This type is reported for the current file if the worker gets no further. */
  | { mime: string }
  /** The worker is waiting for this process, if any. It must not outlive the worker. */
  | { child: number | undefined };

const NICENESS = { added: 5, most: 19 };

/** Lets a capture and the window go before this thread. Only Linux has a priority for each thread. */
export function yieldToMainThread(): void {
  if (process.platform === 'linux') setPriority(Math.min(NICENESS.most, getPriority() + NICENESS.added));
}

export function post(message: Message): void {
  parentPort?.postMessage(message);
}

/** Ends this thread. The current file is blamed, and another thread is started. */
function crash(error: unknown): void {
  setImmediate(() => {
    throw error;
  });
}

/** Handles the main thread's requests one after another. */
export function handleRequests<Request>(handle: (request: Request) => unknown): void {
  // Some libraries print notes of their own, and standard output belongs to the command's result.
  console.log = () => {};
  let queue = Promise.resolve();
  parentPort?.on('message', (request: Request) => {
    queue = queue.then(async () => post({ response: await handle(request) }));
    queue.catch(crash);
  });
}
