// Tracks the page's listeners, which tell which behaviours apply to it.
import { expectFrame } from './clock.ts';
import { observeSetter, wrap, wrapConstructor } from './wrap.ts';

const PRESS = /^(?:click|mousedown|mouseup|pointerdown|pointerup)$/;
const HOVER = /^(?:mouseenter|mouseover|pointerenter)$/;
const SCROLL = /^(?:scroll|scrollend|wheel)$/;

const onWindow = new Set<string>();

/** These elements handle a press themselves. */
export const pressable = new Set<Element>();
export const hoverable = new Set<Element>();
export const choosable = new Set<Element>();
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
    if (type === 'change') choosable.add(target);
  } else if (target === undefined || target === globalThis || target instanceof Node) {
    onWindow.add(PRESS.test(type) ? 'click' : SCROLL.test(type) ? 'scroll' : type);
  }
}

export function pageListensFor(type: 'click' | 'scroll' | 'hashchange' | 'popstate'): boolean {
  return onWindow.has(type) || Boolean(window[`on${type}`] ?? Reflect.get(document, `on${type}`));
}

export function watchListeners(): void {
  wrap(EventTarget.prototype, 'addEventListener', (proceed, args, target) => {
    note(target ?? undefined, String(args[0]));
    return proceed(...args);
  });
  for (const type of ['click', 'mousedown', 'scroll', 'mouseenter', 'mouseover', 'change']) {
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
