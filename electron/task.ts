import { setImmediate } from 'node:timers/promises';

const ITEMS_BETWEEN_YIELDS = 200;

/** What long work is given: how to learn that it should stop, and how to tell how far it is. */
export interface Task {
  signal: AbortSignal;
  report(done: number, total: number): void;
}

/** For work that nobody watches or stops. */
export const UNWATCHED: Task = { signal: new AbortController().signal, report() {} };

/** A step of a task, which fills its progress bar from one share to another. */
export function stepOf(task: Task, from: number, to: number): Task {
  return { signal: task.signal, report: (done, total) => task.report(from + (to - from) * (done / (total || 1)), 1) };
}

/** Lets the window be answered on the way, and tells how far it is. */
export async function* withProgress<Item>(items: Item[], task: Task): AsyncGenerator<Item> {
  for (const [at, item] of items.entries()) {
    if (at % ITEMS_BETWEEN_YIELDS === ITEMS_BETWEEN_YIELDS - 1) {
      task.report(at, items.length);
      await setImmediate(undefined, { signal: task.signal });
    }
    yield item;
  }
}
