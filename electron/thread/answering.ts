// This is the worker's side of a `ReaderThread`.
import { parentPort } from 'node:worker_threads';

export type Message<Response = unknown> =
  | { answer: Response }
  /** The type to report for the current file if the worker gets no further. */
  | { mime: string }
  /** The process that the worker is waiting for, if any. It must not outlive the worker. */
  | { child: number | undefined };

export function post(message: Message): void {
  parentPort?.postMessage(message);
}

/** Ends this thread. The current file is blamed, and another thread is started. */
function crash(error: unknown): void {
  setImmediate(() => {
    throw error;
  });
}

export function answerInTurn<Request>(handle: (request: Request) => unknown): void {
  let turn = Promise.resolve();
  parentPort?.on('message', (request: Request) => {
    turn = turn.then(async () => post({ answer: await handle(request) }));
    turn.catch(crash);
  });
}
