// Declares what the window's thread and the engine's thread may ask of each other.
import type { MessagePort, Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { LaunchOptions, Renderer } from '../../capture/browser/tab.ts';
import type { Certificate } from '../../capture/network/certificate.ts';

/** These are the ports of the app's two origins on 127.0.0.1. */
export interface Ports {
  viewer: number;
  replay: number;
}

export function originOf(port: number): string {
  return `http://127.0.0.1:${port}`;
}

export interface WorkerData {
  isDesktop: boolean;
}

/** Replies and events cross as JSON, so that the window's thread passes on even a large one at no cost. */
export interface EngineCalls {
  /** `socketPort` is where the host carries the contract, if it does so by a socket. */
  listen(socketPort?: number): Promise<Ports>;
  call(method: unknown, input: unknown): Promise<string>;
  openFiles(paths: string[]): void;
  /** Returns the ID under which the engine reads a file where it lies, or null if it cannot. */
  borrowFile(path: string): Promise<string | null>;
  close(): Promise<void>;
  onTabEvent(tab: number, event: string, params: unknown): void;
  onTabGone(tab: number): void;
}

/** Browsers, tabs and frames cross as numbers. */
export interface BrowserCalls {
  launch(certificate: Certificate, options: LaunchOptions | undefined): Promise<number>;
  renderers(browser: number): Promise<Renderer[]>;
  closeBrowser(browser: number): Promise<void>;
  openTab(browser: number, tab: number, proxyPort: number): Promise<void>;
  send(tab: number, method: string, params: object | undefined): Promise<unknown>;
  subscribe(tab: number, event: string): void;
  addScript(tab: number, source: string): Promise<void>;
  frames(tab: number, kind: 'subframes' | 'workers'): Promise<number[]>;
  evaluate(tab: number, frame: number, expression: string): Promise<unknown>;
  resizeBar(tab: number, height: number): void;
  closeTab(tab: number): Promise<void>;
}

export interface WindowCalls {
  emit(event: string, json: string): void;
}

export interface DesktopCalls extends WindowCalls, BrowserCalls {
  notify(message: string): void;
  setCapturing(isCapturing: boolean): void;
  systemProxiesFor(url: string): Promise<(string | undefined)[]>;
  encrypt(text: string): Promise<Uint8Array | undefined>;
  decrypt(bytes: Uint8Array): Promise<{ text: string; isStale: boolean }>;
}

export type Remote<Calls extends object> = BirpcReturn<Calls, object>;

/** Nobody waits for these, so they get no reply. */
const UNANSWERED = ['emit', 'notify', 'setCapturing', 'subscribe', 'resizeBar', 'openFiles', 'onTabEvent', 'onTabGone'];

/** Offers `own` to the other thread, and returns what that thread offers. A call may take as long as its job does. */
export function connect<Calls extends object>(port: Worker | MessagePort, own: object): Remote<Calls> {
  return createBirpc<Calls, object>(own, {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    eventNames: UNANSWERED as (keyof Calls)[],
    timeout: -1,
  });
}
