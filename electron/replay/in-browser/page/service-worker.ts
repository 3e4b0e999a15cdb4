// Lets a page register a service worker that installs and takes control, but never runs. The real one is the viewer's.
import { patchWombat, type Wombat } from './wombat.ts';

/** Each state comes with the registration's field that holds the worker in it. */
const LIFE = [
  ['installed', 'waiting'],
  ['activating', 'active'],
  ['activated', 'active'],
] as const;
const STEP_MS = 10;

/** Calls the `on…` property as well as the listeners. */
class Source extends EventTarget {
  fire(type: string): void {
    const handler: unknown = Reflect.get(this, `on${type}`);
    if (typeof handler === 'function')
      this.addEventListener(type, (event) => handler.call(this, event), { once: true });
    this.dispatchEvent(new Event(type));
  }
}

class IdleWorker extends Source {
  state = 'installing';
  scriptURL = '';

  postMessage(): void {}
}

const refuse = () => Promise.reject(new DOMException('This is an archived page.', 'NotAllowedError'));

class Registration extends Source {
  installing: IdleWorker | null = null;
  waiting: IdleWorker | null = null;
  active: IdleWorker | null = null;
  scope = '';
  updateViaCache = 'imports';
  pushManager = { getSubscription: async () => null, permissionState: async () => 'denied', subscribe: refuse };
  sync = { register: async () => {}, getTags: async () => [] };
  navigationPreload = { enable: async () => {}, disable: async () => {}, getState: async () => ({ enabled: false }) };
  showNotification = refuse;
  getNotifications = async () => [];
  update = async () => this;
  unregister = async () => true;

  hold(worker: IdleWorker, field: 'installing' | 'waiting' | 'active'): void {
    Object.assign(this, { installing: null, waiting: null, active: null, [field]: worker });
  }
}

function containerFor(wombat: Wombat): object {
  const page = wombat.$wbwindow;
  const key = `stillweb-service-worker ${page.WB_wombat_location.origin}`;
  const [worker, registration] = [new IdleWorker(), new Registration()];
  const pause = () => new Promise((resolve) => setTimeout(resolve, STEP_MS));
  // A worker that an earlier page of this visit registered is in control from the start.
  const earlier = wombat.__sessionStorage.getItem(key);
  let activation: Promise<void> | undefined;

  function activateAtOnce(): void {
    registration.hold(Object.assign(worker, { state: 'activated', scriptURL: earlier ?? '' }), 'active');
    registration.scope = `${page.WB_wombat_location.origin}/`;
  }

  async function install(): Promise<void> {
    await pause();
    registration.fire('updatefound');
    for (const [state, field] of LIFE) {
      await pause();
      registration.hold(Object.assign(worker, { state }), field);
      worker.fire('statechange');
    }
    container.controller = worker;
    container.fire('controllerchange');
  }

  /** wombat never reloads a page, but one that has just registered its worker may wait for that. */
  function allowOneReload(): void {
    const reload = () => page.location.reload();
    Object.defineProperty(page.WB_wombat_location, 'reload', { value: reload, configurable: true });
  }

  async function register(script: unknown, options?: { scope?: string }): Promise<Registration> {
    if (earlier || activation) return registration;
    worker.scriptURL = new URL(String(script), page.document.baseURI).href;
    registration.scope = new URL(
      options?.scope ?? './',
      options?.scope ? page.document.baseURI : worker.scriptURL,
    ).href;
    registration.hold(worker, 'installing');
    wombat.__sessionStorage.setItem(key, worker.scriptURL);
    allowOneReload();
    activation = install();
    return registration;
  }

  /** A page that only waits is not kept waiting, since the page that registers may not have been visited. */
  async function whenActive(): Promise<Registration> {
    await pause();
    await (activation ?? activateAtOnce());
    return registration;
  }

  const registered = () => (earlier || activation ? [registration] : []);
  const container = Object.assign(new Source(), {
    controller: earlier ? worker : null,
    register,
    getRegistration: async () => registered()[0],
    getRegistrations: async () => registered(),
    startMessages: () => {},
  });
  if (earlier) activateAtOnce();
  return Object.defineProperty(container, 'ready', { get: whenActive });
}

export function mendServiceWorkers(): void {
  patchWombat('overrideSWAccess', (wombat, [page]) => {
    const standIns = { ServiceWorker: IdleWorker, ServiceWorkerRegistration: Registration };
    for (const [name, standIn] of Object.entries(standIns)) {
      const isInstance = { value: (value: unknown) => value instanceof standIn, configurable: true };
      if (name in page) Object.defineProperty(Reflect.get(page, name), Symbol.hasInstance, isInstance);
    }
    let container: object | undefined;
    const get = () => (container ??= containerFor(wombat));
    Object.defineProperty(page.navigator, 'serviceWorker', { get, configurable: true });
  });
}
