// The requests and workers that the page's scripts start.
import { markPolling } from './clock.ts';
import { wrap, wrapConstructor } from './wrap.ts';

const POLLING_AFTER = 3;

const asked = new Map<string, number>();

export const requests = { count: 0, hasWorkers: false, installing: 0, isFrozen: false };

function note(url: unknown, body?: unknown): void {
  const address = url instanceof Request ? url.url : String(url);
  const key = `${address} ${typeof body === 'string' ? body : ''}`.replace(/\d{10,}|0\.\d{8,}/g, '');
  const times = (asked.get(key) ?? 0) + 1;
  asked.set(key, times);
  if (times >= POLLING_AFTER) markPolling();
  if (times <= POLLING_AFTER) requests.count++;
}

async function installation(registering: Promise<ServiceWorkerRegistration>): Promise<void> {
  const worker = (await registering).installing;
  if (worker) await new Promise((resolve) => worker.addEventListener('statechange', resolve));
}

export function watchRequests(): void {
  wrap(globalThis, 'fetch', (proceed, args) => {
    if (requests.isFrozen) return new Promise(() => {});
    note(args[0], (args[1] as RequestInit | undefined)?.body);
    return proceed(...args);
  });
  const addresses = new WeakMap<object, unknown>();
  wrap(XMLHttpRequest.prototype, 'open', (proceed, args, request) => {
    addresses.set(request as object, args[1]);
    return proceed(...args);
  });
  wrap(XMLHttpRequest.prototype, 'send', (proceed, args, request) => {
    if (requests.isFrozen) return undefined;
    note(addresses.get(request as object), args[0]);
    return proceed(...args);
  });
  // A beacon reports on the reader, and brings nothing back.
  wrap(Navigator.prototype, 'sendBeacon', () => true);

  for (const name of ['Worker', 'SharedWorker'] as const) wrapConstructor(name, () => (requests.hasWorkers = true));
  wrap(globalThis.ServiceWorkerContainer?.prototype, 'register', (proceed, args) => {
    const registering = proceed(...args) as Promise<ServiceWorkerRegistration>;
    const done = () => requests.installing--;
    requests.installing++;
    installation(registering).then(done, done);
    return registering;
  });
}
