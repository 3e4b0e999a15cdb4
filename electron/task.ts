import { setImmediate } from 'node:timers/promises';

const ITEMS_BETWEEN_YIELDS = 200;

/** Long work is given a task, by which it learns that it should stop and reports how far it is. */
export interface Task {
  signal: AbortSignal;
  report(done: number, total: number): void;
}

/** This is for work that nobody watches or stops. */
export const UNWATCHED: Task = { signal: new AbortController().signal, report() {} };

/** Returns a step of a task, which fills its progress bar from one share to another. */
export function stepOf(task: Task, from: number, to: number): Task {
  return { signal: task.signal, report: (done, total) => task.report(from + (to - from) * (done / (total || 1)), 1) };
}

/** Returns a task that stops with this one, for work that has no share of its progress bar. */
export function withoutProgress({ signal }: Task): Task {
  return { signal, report() {} };
}

/** Yields to the event loop on the way, so that the window stays live, and reports progress where the length is known. */
export async function* withProgress<Item>(
  items: Iterable<Item>,
  task: Task,
  length = Array.isArray(items) ? items.length : undefined,
): AsyncGenerator<Item> {
  let done = 0;
  for (const item of items) {
    if (++done % ITEMS_BETWEEN_YIELDS === 0) {
      if (length !== undefined) task.report(done, length);
      await setImmediate(undefined, { signal: task.signal });
    }
    yield item;
  }
}
