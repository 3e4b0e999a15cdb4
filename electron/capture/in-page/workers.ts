// Waits for the page's workers to reply, since the page often requests a file only after they have.
import { follow } from './requests.ts';
import { wrap, wrapConstructor } from './wrap.ts';

/** A worker that lets one message go unanswered for this long is not waited for again. */
const REPLY_MS = 3000;
/** A worker that talks with its page without end is waited for this many times. */
const MAX_WAITS = 50;

interface Conversation {
  waits: number;
  /** Ends the present wait. It is undefined while no reply is due. */
  onReply?: () => void;
}

const conversations = new WeakMap<object, Conversation>();

export const workers = { exist: false };

function expectReply(worker: object): void {
  const conversation = conversations.get(worker);
  if (!conversation || conversation.onReply || conversation.waits++ >= MAX_WAITS) return;
  follow(new Promise<void>((resolve) => (conversation.onReply = resolve)), REPLY_MS);
}

function endWait(worker: object): void {
  const conversation = conversations.get(worker);
  conversation?.onReply?.();
  if (conversation) conversation.onReply = undefined;
}

export function watchWorkers(): void {
  const note = () => (workers.exist = true);
  wrapConstructor('SharedWorker', note);
  wrapConstructor('Worker', note, (worker) => {
    conversations.set(worker, { waits: 0 });
    for (const type of ['message', 'error']) (worker as Worker).addEventListener(type, () => endWait(worker));
    expectReply(worker);
  });
  wrap(Worker.prototype, 'postMessage', (proceed, args, worker) => {
    expectReply(worker as Worker);
    return proceed(...args);
  });
  wrap(Worker.prototype, 'terminate', (proceed, _args, worker) => {
    endWait(worker as Worker);
    conversations.delete(worker as Worker);
    return proceed();
  });
}
