// Gives a window the conditions of a capture, since a page chooses by them what it asks for.
import type { Tab } from '../../capture/browser/tab.ts';

/** A cookie expires by the browser's own clock, so the date that a script gives it is moved the other way. */
function clockScript(offset: number): string {
  return `{
    const Real = Date, realNow = Date.now;
    Real.now = () => realNow() + ${offset};
    globalThis.Date = Real.prototype.constructor = new Proxy(Real, {
      construct: (_, given, made) => Reflect.construct(Real, given.length > 0 ? given : [Real.now()], made),
      apply: () => String(new Real(Real.now())),
    });
    const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
    const moved = (all, name, date) => {
      const time = Real.parse(date) - ${offset};
      return Number.isNaN(time) ? all : name + new Real(time).toUTCString();
    };
    Object.defineProperty(Document.prototype, 'cookie', {
      ...cookie,
      set(value) { cookie.set.call(this, String(value).replace(/(;\\s*expires\\s*=)([^;]*)/i, moved)); },
    });
  }`;
}

export class Conditions {
  private clock: object | undefined;

  constructor(private readonly tab: Tab) {}

  /** A capture has no pictures for a finer screen or a dark theme, and none of its requests came by a service worker. */
  async apply(): Promise<void> {
    const { tab } = this;
    await Promise.all([
      tab.send('Emulation.setDeviceMetricsOverride', { width: 0, height: 0, deviceScaleFactor: 1, mobile: false }),
      tab.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: 'light' }] }),
      tab.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
      tab.send('Network.setBypassServiceWorker', { bypass: true }),
    ]);
  }

  /** Sets the clock of the pages that load from now on. */
  async setClock(time: number): Promise<void> {
    if (this.clock) await this.tab.send('Page.removeScriptToEvaluateOnNewDocument', this.clock);
    const source = clockScript(time - Date.now());
    this.clock = (await this.tab.send('Page.addScriptToEvaluateOnNewDocument', { source })) as object;
  }
}
