// The page stays where it is. Wherever it tries to go is noted, and captured in a visit of its own.
import type { Snapshot } from './protocol.ts';
import { wrap } from './wrap.ts';

const MAX_NOTED = 5000;

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  formData: FormData | null;
  navigationType: string;
}

const noted: Snapshot['navigations'] = [];
/** These are taken before they are wrapped, so that listeners added with them do not count as the page's. */
const [listen, stopListening] = [addEventListener.bind(globalThis), removeEventListener.bind(globalThis)];
let isTestingLink = false;

export const navigations = {
  /** This becomes true once anything has been scrolled or pressed. */
  isPrompted: false,
  /** Counts how often the page tried to go anywhere. */
  attempts: 0,
  /** Counts how often the page changed its address without loading a document. */
  routed: 0,
  /** Holds the addresses that the page changed to. */
  routes: new Set<string>(),
};

/** Tells whether the page's scripts prevent the default action of `click`. The link is not followed either way. */
export function isTakenOver(click: () => boolean): boolean {
  let isLeftToBrowser = false;
  const stay = (event: Event) => {
    isLeftToBrowser = !event.defaultPrevented;
    event.preventDefault();
  };
  // The listener is added last, so it runs after all of the page's.
  listen('click', stay);
  isTestingLink = true;
  const isPrevented = !click();
  isTestingLink = false;
  stopListening('click', stay);
  return isPrevented && !isLeftToBrowser;
}

function note(url: string, unprompted: boolean): void {
  navigations.attempts++;
  if (noted.length < MAX_NOTED) noted.push({ url, unprompted });
}

function onNavigate(event: NavigateEvent): void {
  const { url, sameDocument } = event.destination;
  if (sameDocument) {
    navigations.routed++;
    navigations.routes.add(url);
    if (event.navigationType === 'push') note(url, false);
    return;
  }
  // A frame may load what it likes by itself, since that is part of its page.
  if (globalThis.top !== globalThis.window && !event.formData && !navigations.isPrompted) return;
  event.preventDefault();
  if (!event.formData) note(url, !navigations.isPrompted);
}

export function watchNavigations(): void {
  const { navigation } = globalThis as { navigation?: EventTarget };
  navigation?.addEventListener('navigate', (event) => onNavigate(event as NavigateEvent));
  addEventListener('click', (event) => {
    if (isTestingLink) return;
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    // A link to the top of the page leads to no other page.
    if (link?.getAttribute('href') === '#') return event.preventDefault();
    // Links that open elsewhere raise no navigate event here.
    if (!link?.target && !link?.hasAttribute('download')) return;
    event.preventDefault();
    note(link.href, false);
  });
  wrap(globalThis, 'open', (_open, [url]) => {
    const target = typeof url === 'string' || url instanceof URL ? URL.parse(url, document.baseURI) : null;
    if (target) note(target.href, false);
    // Scripts go on to focus the window, write into it, or send it somewhere.
    const popUp = { closed: false, focus() {}, blur() {}, close() {}, postMessage() {} };
    return { ...popUp, location: {}, document: document.implementation.createHTMLDocument() };
  });
  // History is disabled, since the tab's history holds other pages.
  for (const name of ['back', 'forward', 'go'] as const) wrap(History.prototype, name, () => undefined);
  // Every dialog is dismissed.
  for (const name of ['alert', 'print', 'close'] as const) wrap(globalThis, name, () => undefined);
  wrap(globalThis, 'confirm', () => false);
  wrap(globalThis, 'prompt', () => null);
}

export function takeNavigations(): Snapshot['navigations'] {
  return noted.splice(0);
}
