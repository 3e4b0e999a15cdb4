// What the engine may ask of the agent inside a page. A page can tamper with the answers, so the engine checks them.

export const AGENT_NAME = '__stillweb';

/** A page that asks for the same thing more often than this is polling, and is no longer waited for. */
export const POLLING_AFTER = 5;

export interface Step {
  /** Something was set going, so the page has to settle again. */
  acted: boolean;
  hasWorkers: boolean;
  hasSetCookies: boolean;
}

export interface Harvest {
  url: string;
  base: string;
  charset: string;
  /** The elements that refer to something, as far as they are new since the last harvest. */
  html: string;
  /** Where the page tried to go: by itself, or because something was pressed. */
  navigations: { url: string; unprompted: boolean }[];
  /** Views of this same document that its links lead to. */
  routes: string[];
  /** The behaviours that used up their budget. */
  exhausted: string[];
}

export interface Agent {
  /** Lets the next pending timer or animation frame pass. */
  settle(): Promise<Step>;
  /** As `settle`, but once nothing is pending it takes the next action that may reveal content. */
  reveal(): Promise<Step>;
  /** Hides consent banners, and tells what the page says. */
  present(): { title: string; text: string };
  /**
   * Presses the controls of unknown purpose, but for the `barren` kinds, and tells of each kind whether it led
   * anywhere. The engine first shuts the network to all but GET.
   */
  probe(...barren: string[]): Promise<[kind: string, ledSomewhere: boolean][]>;
  /** Shows another view of this document. False if the page has no such view. */
  route(url: string): Promise<boolean>;
  harvest(): Harvest;
  /** Ends the page's activity, so that it asks for nothing while the tab waits for the next. */
  freeze(): void;
}
