// Tracks the requests that the page's scripts start.
import { nearKey } from '../../../shared/url/near-key.ts';
import { markPolling, pause, realTime } from './clock.ts';
import { POLLING_AFTER } from './protocol.ts';
import { keepRecentReadings } from './readings.ts';
import { watchCookies } from './site-memory.ts';
import { wrap } from './wrap.ts';

/** After this long a request has reached the proxy, and the engine does the waiting. */
const HANDOVER_MS = 1000;
const INSTALL_MS = 5000;

const repeats = new Map<string, number>();
/** Maps each pending request to the time until which it is waited for. */
const pending = new Map<Promise<unknown>, number>();

export const requests = {
  count: 0,
  hasSetCookies: false,
  /** This is false after a control in a POST form was pressed, so that no script sends the form. */
  mayPost: true,
  isFrozen: false,
};

/** Holds the page's clock and its behaviours until `work` ends, or for `timeoutMs` at most. */
export function follow(work: Promise<unknown>, timeoutMs = HANDOVER_MS): void {
  const forget = () => pending.delete(ended);
  const ended: Promise<unknown> = work.then(forget, forget);
  pending.set(ended, realTime() + timeoutMs);
}

/** Counts a request. Returns false if it is only polling. */
function note(address: unknown, body: unknown): boolean {
  keepRecentReadings();
  const url = URL.parse(String(address), document.baseURI);
  const key = `${url?.protocol.startsWith('http') ? nearKey(url.href) : url?.href} ${typeof body === 'string' ? body : ''}`;
  const times = (repeats.get(key) ?? 0) + 1;
  repeats.set(key, times);
  if (times >= POLLING_AFTER) markPolling();
  if (times <= POLLING_AFTER) requests.count++;
  return times <= POLLING_AFTER;
}

function isAllowed(method: unknown): boolean {
  return !requests.isFrozen && (requests.mayPost || /^(?:get|head)$/i.test(String(method)));
}

/** Waits for what scripts have under way, and tells whether there was any. */
export async function awaitRequests(): Promise<boolean> {
  const awaited = [...pending].filter(([, until]) => until > realTime());
  // A long wait is split into steps, since the engine gives up on a frame that does not respond.
  const wait = (until: number) => pause(Math.min(HANDOVER_MS, until - realTime()));
  await Promise.all(awaited.map(([ended, until]) => Promise.race([ended, wait(until)])));
  for (const [ended, until] of pending) if (until <= realTime()) pending.delete(ended);
  return awaited.length > 0;
}

function watchFetch(): void {
  const awaited = new WeakSet<object>();
  wrap(globalThis, 'fetch', (proceed, args) => {
    const [target, init] = args as Parameters<typeof fetch>;
    const request = target instanceof Request ? target : undefined;
    if (!isAllowed(init?.method ?? request?.method ?? 'GET')) return new Promise(() => {});
    const fetching = proceed(...args) as Promise<Response>;
    if (note(request?.url ?? target, init?.body)) follow(fetching.then((response) => awaited.add(response)));
    return fetching;
  });
  for (const name of ['text', 'json', 'blob', 'arrayBuffer'] as const) {
    wrap(Response.prototype, name, (proceed, _args, response) => {
      const body = proceed() as Promise<unknown>;
      if (awaited.has(response as object)) follow(body);
      return body;
    });
  }
}

function watchXhr(): void {
  const opened = new WeakMap<object, unknown[]>();
  wrap(XMLHttpRequest.prototype, 'open', (proceed, args, request) => {
    opened.set(request as object, args);
    return proceed(...args);
  });
  wrap(XMLHttpRequest.prototype, 'send', (proceed, args, self) => {
    const request = self as XMLHttpRequest;
    const [method, url] = opened.get(request) ?? [];
    if (!isAllowed(method)) return undefined;
    if (note(url, args[0])) follow(new Promise((resolve) => request.addEventListener('loadend', resolve)));
    return proceed(...args);
  });
}

async function installation(registering: Promise<ServiceWorkerRegistration>): Promise<void> {
  const worker = (await registering).installing;
  if (worker) await new Promise((resolve) => worker.addEventListener('statechange', resolve));
}

export function watchRequests(): void {
  watchFetch();
  watchXhr();
  const noteCookie = () => (requests.hasSetCookies = true);
  watchCookies(noteCookie);
  wrap(globalThis.CookieStore?.prototype, 'set', (proceed, args) => noteCookie() && proceed(...args));
  // A beacon reports on the reader, and brings nothing back.
  wrap(Navigator.prototype, 'sendBeacon', () => true);
  wrap(globalThis.ServiceWorkerContainer?.prototype, 'register', (proceed, args) => {
    const registering = proceed(...args) as Promise<ServiceWorkerRegistration>;
    follow(installation(registering), INSTALL_MS);
    return registering;
  });
}
