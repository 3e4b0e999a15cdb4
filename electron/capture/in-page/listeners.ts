// Tracks the page's listeners, which tell which behaviours apply to it.
import { expectFrame } from './clock.ts';
import { observeSetter, wrap, wrapConstructor } from './wrap.ts';

const PRESS = /^(?:click|mousedown|mouseup|pointerdown|pointerup)$/;
const HOVER = /^(?:mouseenter|mouseover|pointerenter)$/;
const SCROLL = /^(?:scroll|scrollend|wheel)$/;

/** Lists the events by which a script learns of what a reader does to a field or a list. */
const FIELD_EVENTS = {
  change: ['change', 'input'],
  focus: ['focus', 'focusin'],
  typing: ['focus', 'focusin', 'input', 'keydown', 'keyup', 'keypress'],
};
const OF_FIELDS = new Set(Object.values(FIELD_EVENTS).flat());

const onWindow = new Set<string>();
const fieldListeners = new WeakMap<Element, Set<string>>();

/** Counts the listeners for presses on the whole page. Pages that differ in it may treat a link differently. */
export const pageListeners = { presses: 0 };

/** These elements handle a press themselves. */
export const pressable = new Set<Element>();
export const hoverable = new Set<Element>();
/** These elements handle their own scrolling. */
export const scrollable = new Set<Element>();
/** An observer watches these elements, which have not yet been in view. */
export const unseen = new Set<Element>();
/** These watched elements were last reported out of view. */
export const pushedAway = new Set<Element>();

function note(target: unknown, type: string): void {
  const isWholePage = !(target instanceof Element) || target === document.body || target === document.documentElement;
  if (!isWholePage) {
    if (PRESS.test(type)) pressable.add(target);
    if (SCROLL.test(type)) scrollable.add(target);
    if (HOVER.test(type)) hoverable.add(target);
    if (OF_FIELDS.has(type)) fieldListeners.set(target, (fieldListeners.get(target) ?? new Set<string>()).add(type));
  } else if (target === undefined || target === globalThis || target instanceof Node) {
    if (PRESS.test(type)) pageListeners.presses++;
    onWindow.add(PRESS.test(type) ? 'click' : SCROLL.test(type) ? 'scroll' : type);
  }
}

export function pageListensFor(type: 'click' | 'scroll' | 'hashchange' | 'popstate'): boolean {
  return onWindow.has(type) || Boolean(window[`on${type}`] ?? Reflect.get(document, `on${type}`));
}

/** Tells whether a script listens to a field, be it on the field itself, on an ancestor or on the whole page. */
export function isHeard(field: Element, what: keyof typeof FIELD_EVENTS): boolean {
  const types = FIELD_EVENTS[what];
  for (let node: Node | null = field; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    const listened = node instanceof Element ? fieldListeners.get(node) : undefined;
    for (const type of types) if (listened?.has(type) || Reflect.get(node, `on${type}`)) return true;
  }
  // A listener for key presses on the whole page is there for shortcuts.
  const ofPage = types.filter((type) => type !== 'keydown' && type !== 'keypress');
  return ofPage.some((type) => onWindow.has(type) || Reflect.get(window, `on${type}`));
}

export function watchListeners(): void {
  wrap(EventTarget.prototype, 'addEventListener', (proceed, args, target) => {
    note(target ?? undefined, String(args[0]));
    return proceed(...args);
  });
  for (const type of ['click', 'mousedown', 'scroll', 'mouseenter', 'mouseover']) {
    observeSetter(HTMLElement.prototype, `on${type}`, (target) => note(target, type));
  }

  wrapConstructor('IntersectionObserver', (args) => {
    const callback = args[0] as IntersectionObserverCallback;
    args[0] = (entries: IntersectionObserverEntry[], observer: IntersectionObserver) => {
      for (const entry of entries) {
        // A sentinel that new content has pushed out of view waits to be seen again.
        if (entry.isIntersecting) unseen.delete(entry.target);
        else pushedAway.add(entry.target);
      }
      callback.call(observer, entries, observer);
    };
  });
  wrap(IntersectionObserver.prototype, 'observe', (proceed, args) => {
    const result = proceed(...args);
    unseen.add(args[0] as Element);
    expectFrame();
    return result;
  });
  wrap(IntersectionObserver.prototype, 'unobserve', (proceed, args) => {
    unseen.delete(args[0] as Element);
    pushedAway.delete(args[0] as Element);
    return proceed(...args);
  });
}
