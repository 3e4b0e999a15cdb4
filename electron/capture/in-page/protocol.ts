// Declares the engine's calls to the agent inside a page. Pages can forge results, so the engine checks them.

export const AGENT_NAME = '__stillweb';

/** A page that asks for the same thing more often than this is polling, and is no longer waited for. */
export const POLLING_AFTER = 5;

/** No more than this many errors, broken pictures or failed files are noted of one document. */
export const MAX_FAULTS = 50;

export interface ScriptError {
  message: string;
  /** This is false for a promise that failed unheeded. */
  isThrown: boolean;
}

export interface Step {
  /** This is true if something was started, so that the page has to settle again. */
  acted: boolean;
  hasWorkers: boolean;
  hasSetCookies: boolean;
  /** This is true if the page has used IndexedDB, the cache storage or its private file system. */
  hasDatabases: boolean;
  /** Tells of each kind of control that was tried whether it led anywhere. */
  tried: [kind: string, ledSomewhere: boolean][];
}

/** Holds what a page has read from the sources that will give a later reader something else. */
export interface Readings {
  /** These are the results of `Math.random`, `crypto.getRandomValues` and `crypto.randomUUID`. */
  random: number[];
  arrays: { bits: number; values: number[] }[];
  uuids: string[];
  /** These are the results of `Date.now` and `performance.now`. */
  clock: number[];
  timer: number[];
  /** These are the time zone's name and its offset in minutes. */
  zones: string[];
  windowSizes: number[];
  elementSizes: number[];
  hasReadRatio: boolean;
  /** Lists the requested addresses that hold one of the sizes, also those that the browser's cache answered. */
  sizedAddresses: string[];
}

/** Holds what else a page has taken in. */
export interface Inputs {
  /** Lists the files that have been loaded since the last snapshot, in the order of their requests. */
  files: { url: string; isForStyle: boolean }[];
  /** This is the address of each script, or its text if it has none. */
  code: string;
  hasReadCookies: boolean;
  /** This is true if a script has made a date other than the present, which it may compare with the clock. */
  hasMadeDate: boolean;
}

export interface Snapshot {
  url: string;
  base: string;
  charset: string;
  /** Holds the referring elements that are new since the last snapshot. */
  html: string;
  /** Lists where the page tried to go, by itself or because something was pressed. */
  navigations: { url: string; unprompted: boolean }[];
  /** Lists the views of this same document that its links lead to. */
  routes: string[];
  /** Names the behaviours that used up their budget. */
  exhausted: string[];
  /** Holds the readings since the last snapshot. */
  readings: Readings;
  inputs: Inputs;
}

export interface Inspection {
  text: string;
  brokenPictures: string[];
  /** Lists the scripts and style sheets that did not load. */
  failedFiles: string[];
  asksToLogIn: boolean;
}

export interface Agent {
  /** Lets the next pending timer or animation frame pass. */
  settle(): Promise<Step>;
  /** Works like `settle`, but once nothing is pending it takes the next action that may reveal content. */
  reveal(): Promise<Step>;
  /** Hides consent banners, and tells what the page says and which errors its scripts have had. */
  present(): { title: string; heading: string; text: string; errors: ScriptError[] };
  /** Waits for busy scripts and lazy pictures. Returns false if they are not done. Only a check of replay asks. */
  rest(): Promise<boolean>;
  /** Tells what has failed to load. Only a check of replay asks. */
  inspect(): Inspection;
  /**
   * Presses the controls of unknown purpose, except the `useless` kinds. Returns true if there were any.
   * The engine first shuts the network to all but GET.
   */
  probe(...useless: string[]): Promise<boolean>;
  /** Works like `reveal`, and also tries fields, maps, links and lists. The network is still shut to all but GET. */
  explore(): Promise<Step>;
  /** Shows another view of this document. Returns false if the page has no such view. */
  route(url: string): Promise<boolean>;
  snapshot(): Snapshot;
  /** Ends the page's activity, so that it asks for nothing while the tab waits for the next. */
  freeze(): void;
}
