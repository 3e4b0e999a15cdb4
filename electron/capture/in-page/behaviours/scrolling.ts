import { expectFrame, hasInterval } from '../clock.ts';
import { findControls } from '../dom.ts';
import { pageListensFor, pushedAway, scrollable, unseen } from '../listeners.ts';
import { requests } from '../requests.ts';
import type { Behaviour } from './behaviour.ts';

/** A very long page is crossed in longer strides. */
const MAX_STRIDES = 40;

/** Keeps the lowest point that has been in view, so that scrolling resumes there when a panel grows. */
const reached = new WeakMap<Element, number>();

function strideOf(panel: Element): (() => void) | undefined {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = panel;
  const isWide = scrollHeight <= clientHeight + 1 && panel !== document.scrollingElement;
  const [length, view] = isWide ? [scrollWidth, clientWidth] : [scrollHeight, clientHeight];
  const from = reached.get(panel) ?? view;
  if (view === 0 || from >= length - 1) return undefined;
  return () => {
    const to = Math.min(length, from + Math.max(view * 0.9, (length - from) / MAX_STRIDES, length / 200));
    reached.set(panel, to);
    panel.scrollTo({ [isWide ? 'left' : 'top']: to - view, behavior: 'instant' });
    expectFrame();
  };
}

export const lazyFrames: Behaviour = {
  name: 'lazy frames',
  budget: 20,
  next() {
    const frames = findControls<HTMLIFrameElement>('iframe[loading=lazy i]');
    if (frames.length === 0) return undefined;
    return () => {
      for (const frame of frames) frame.loading = 'eager';
    };
  },
};

export const pageScrolling: Behaviour = {
  name: 'scrolling',
  budget: 400,
  next() {
    const page = document.scrollingElement;
    return page && (pageListensFor('scroll') || hasInterval()) ? strideOf(page) : undefined;
  },
};

export const panelScrolling: Behaviour = {
  name: 'scrolling of panels',
  budget: 300,
  next() {
    for (const panel of [...scrollable, ...findControls('[onscroll]')]) {
      const stride = /auto|scroll/.test(getComputedStyle(panel).overflow) && strideOf(panel);
      if (stride) return stride;
    }
    return undefined;
  },
};

const heights = new WeakMap<Element, number>();

/** A log or chat opens at its end, and fetches what came before when its top is reached. */
export const scrollingBack: Behaviour = {
  name: 'scrolling back',
  budget: 100,
  next() {
    const panel = [...scrollable].find((one) => one.scrollTop > 0 && heights.get(one) !== one.scrollHeight);
    if (!panel) return undefined;
    return () => {
      heights.set(panel, panel.scrollHeight);
      panel.scrollTo({ top: 0, behavior: 'instant' });
      expectFrame();
    };
  },
};

let last: { target: Element; requests: number } | undefined;

export const lazyContent: Behaviour = {
  name: 'lazy content',
  budget: 300,
  next() {
    // A sentinel that fetched something is shown again, at the new end of its list.
    if (last && last.requests !== requests.count && pushedAway.has(last.target)) unseen.add(last.target);
    last = undefined;
    for (const target of unseen) {
      if (!target.checkVisibility()) continue;
      return () => {
        unseen.delete(target);
        pushedAway.delete(target);
        last = { target, requests: requests.count };
        target.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
        expectFrame();
      };
    }
    return undefined;
  },
};
