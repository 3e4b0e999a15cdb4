// Declares what the engine needs of a Chromium, be it an installed browser or Electron's own.
import type { Certificate } from '../network/certificate.ts';

export const VIEWPORT = { width: 1280, height: 800 };

/** A frame or a worker runs scripts, apart from the page's own. */
export interface Frame {
  evaluate(expression: string): Promise<unknown>;
}

/** A tab has storage of its own, and sends all its traffic to one proxy port. */
export interface Tab {
  /** `send` and `on` carry the page-level commands and events of the DevTools protocol. */
  send(method: string, params?: object): Promise<unknown>;
  on(event: string, listener: (params: unknown) => void): void;
  /** Runs first in every document, also in frames of other sites, which `send` does not reach. */
  addScript(source: string): Promise<void>;
  subframes(): Promise<Frame[]>;
  /** Lists the dedicated workers of the page and its frames. */
  workers(): Promise<Frame[]>;
  /** Calls the listener when the page or the browser crashes or closes. */
  onGone(listener: () => void): void;
  /** Makes room for a bar of this height, unless the bar does that by itself. */
  resizeBar?(height: number): void;
  close(): Promise<void>;
}

/** A renderer is a process that runs pages. `bytes` is its resident size. */
export interface Renderer {
  pid: number;
  bytes: number;
}

export interface Browser {
  openTab(proxyPort: number): Promise<Tab>;
  /** Lists the renderers of this browser's tabs, and none of the app's own. */
  renderers(): Promise<Renderer[]>;
  isRunning(): boolean;
  close(): Promise<void>;
}

export interface LaunchOptions {
  isVisible: boolean;
  /** The window shows this page of ours beside the tab. The tab has no way to it. */
  barUrl?: string;
}

export interface BrowserSource {
  /** Throws a Problem if there is no browser to launch. */
  check(): void;
  /** The browser trusts `certificate` for every host. */
  launch(certificate: Certificate, options?: LaunchOptions): Promise<Browser>;
}
