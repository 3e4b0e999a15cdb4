// Presses real links to find those that a script takes over, as a lightbox or a tree does.
import { withoutFragment } from '../../../../shared/url/address.ts';
import { canPress, press, pressKey } from '../controls.ts';
import { findByTag } from '../dom.ts';
import { pageListeners, pageListensFor, pressable } from '../listeners.ts';
import { isTakenOver } from '../navigations.ts';
import type { Behaviour } from './behaviour.ts';
import { fetchCount, Patience, trials } from './trials.ts';

const FILE = /\.(?:jpe?g|png|gif|webp|avif|svg|tiff?|mp[34]|webm|pdf)(?:$|[?#])/i;
/** Stands for all plain links of a site whose router takes them over. Those are shown as routes. */
const ROUTED_LINKS = 'links of a router';
/** A page is tested with one link each of this many kinds. */
const MAX_KINDS = 60;
/** A kind is skipped if none of its first links can be pressed. */
const CANDIDATES_PER_KIND = 5;

interface Kind {
  name: string;
  /** This is true if the links show or lead to a picture or another file. */
  isMedia: boolean;
  links: HTMLAnchorElement[];
}

/** Tells for each tested kind whether a script took one of its links over. */
const tested = new Map<string, boolean>();
const followed = new Set<string>();
const patience = new Patience<string>(3, fetchCount);
let last: { kind: Kind; from: string } | undefined;
let hasLeft = false;
/** This is read once, since a lightbox adds listeners as it opens. */
let pagePresses: number | undefined;

function describe(element: Element | null | undefined): string {
  return element ? `${element.localName}.${element.getAttribute('class')?.replace(/\d+/g, '') ?? ''}` : '';
}

/** Names the nearest element that listens for presses. Returns '' if there is none. */
function listenerOf(element: Element | null, known: Map<Element, string>): string {
  if (!element) return '';
  let name = known.get(element);
  if (name === undefined) {
    const listens = pressable.has(element) || element.hasAttribute('onclick');
    name = listens ? describe(element) : listenerOf(element.parentElement, known);
    known.set(element, name);
  }
  return name;
}

/** Groups the links that a script would treat alike: those of one look, place and listener. */
function findKinds(): Kind[] {
  const delegates = pageListensFor('click');
  pagePresses ??= pageListeners.presses;
  const listeners = new Map<Element, string>();
  const pictured = new Set(findByTag('img').map((picture) => picture.closest('a')));
  const kinds = new Map<string, Kind>();
  for (const link of findByTag('a')) {
    const href = link.getAttribute('href') ?? '#';
    if (href.startsWith('#') || link.hasAttribute('download')) continue;
    const listener = listenerOf(link, listeners);
    if (!listener && !delegates) continue;
    const isMedia = FILE.test(href) || pictured.has(link);
    const place = [link, link.parentElement, link.parentElement?.parentElement].map(describe).join();
    const name = `link ${pagePresses} ${isMedia} ${listener} ${link.getAttributeNames().join()} ${place}`;
    const kind = kinds.get(name) ?? { name: name.slice(0, 300), isMedia, links: [] };
    kind.links.push(link);
    kinds.set(name, kind);
  }
  return [...kinds.values()].sort((one, other) => Number(other.isMedia) - Number(one.isMedia));
}

function isCandidate(link: HTMLAnchorElement): boolean {
  if (!/^https?:$/.test(link.protocol) || withoutFragment(link.href) === withoutFragment(location.href)) return false;
  // A frame's links to other sites are mostly advertisements, which count their clicks.
  if (globalThis.top !== globalThis.window && link.origin !== location.origin) return false;
  return !followed.has(link.href) && canPress(link);
}

function nextLinkOf({ name, isMedia, links }: Kind): HTMLAnchorElement | undefined {
  if (trials.isUseless(name) || (!isMedia && trials.isUseless(ROUTED_LINKS))) return undefined;
  if (tested.get(name)) return patience.lastsFor(name) ? links.find(isCandidate) : undefined;
  if (tested.has(name) || tested.size >= MAX_KINDS) return undefined;
  return links.slice(0, CANDIDATES_PER_KIND).find(isCandidate);
}

/** Returns true if a script took the link over. */
function tryLink(kind: Kind, link: HTMLAnchorElement): boolean {
  const from = withoutFragment(location.href);
  const { href } = link;
  if (tested.get(kind.name)) patience.begin(kind.name);
  // Delegating scripts look at what was pressed, which for a reader is the picture.
  const isTaken = isTakenOver(() => press(link.querySelector('img') ?? link));
  tested.set(kind.name, isTaken || (tested.get(kind.name) ?? false));
  if (tested.get(kind.name)) followed.add(href);
  if (isTaken) last = { kind, from };
  // A lightbox may be on a few pages only, so links to pictures are tested on every page.
  else if (!kind.isMedia) trials.report(kind.name, false);
  return isTaken;
}

function judgeLast({ kind, from }: { kind: Kind; from: string }): void {
  hasLeft = withoutFragment(location.href) !== from;
  if (hasLeft) trials.report(kind.isMedia ? kind.name : ROUTED_LINKS, false);
  else trials.report(kind.name, true);
}

export const scriptedLinks: Behaviour = {
  name: 'links that scripts take over',
  // Each link takes two actions: one opens it, and one closes what it opened.
  budget: 200,
  next() {
    patience.conclude();
    if (last) {
      judgeLast(last);
      last = undefined;
      if (!hasLeft) return () => pressKey(document.activeElement ?? document.documentElement, 'Escape', 27);
    }
    if (hasLeft) return undefined;
    // Links are tested here and not as an action, since most pages have none that is taken over and need not settle.
    for (const kind of findKinds()) {
      for (let link = nextLinkOf(kind); link; link = nextLinkOf(kind)) {
        if (tryLink(kind, link)) return () => {};
        patience.conclude();
      }
    }
    return undefined;
  },
};
