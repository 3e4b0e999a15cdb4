// Moves back and forward through the pages in the view, and through those in its frames.
import { windowsIn } from './windows.ts';

type Direction = 'back' | 'forward';

interface Navigation {
  canGoBack: boolean;
  canGoForward: boolean;
  back(): unknown;
  forward(): unknown;
}

/** Returns undefined in an older browser, and for a frame that shows the browser's own error page. */
function navigationOf(window: Window | null): Navigation | undefined {
  try {
    return (window as { navigation?: Navigation } | null)?.navigation;
  } catch {
    return undefined;
  }
}

function hasStep(window: Window | null, direction: Direction): boolean | undefined {
  return navigationOf(window)?.[direction === 'back' ? 'canGoBack' : 'canGoForward'];
}

function hasStepInFrame({ contentWindow }: HTMLIFrameElement, direction: Direction): boolean {
  const frames = contentWindow ? windowsIn(contentWindow).slice(1) : [];
  return frames.some((frame) => hasStep(frame, direction));
}

export function canGo(view: HTMLIFrameElement, direction: Direction): boolean {
  return (hasStep(view.contentWindow, direction) ?? true) || hasStepInFrame(view, direction);
}

/** The window's history has every frame's steps in order, but also those of other panes. So it is the second choice. */
export function go(view: HTMLIFrameElement, direction: Direction): void {
  const own = hasStepInFrame(view, direction) ? undefined : navigationOf(view.contentWindow);
  (own ?? history)[direction]();
}
