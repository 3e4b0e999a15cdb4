// Finds the window that a link, a form or `open` names, and takes it to an address.
import { UNFOLLOWED_LINK_EVENT } from '../paths.ts';
import { windowsIn } from '../windows.ts';
import type { Wombat } from './wombat.ts';

const NAVIGATE = '__WB_navigate';
const SHOWN_SCHEME = /^(?:https?|about|blob|data|javascript):/i;

// The sandbox lets a script navigate only its own frame and those inside it. So all frames call the top one's copy.
Object.defineProperty(self, NAVIGATE, {
  configurable: true,
  value: (target: Window, url: string) => {
    target.location.href = url;
  },
});

function nameOf(window: Window): string | undefined {
  try {
    return window.name;
  } catch {
    return undefined;
  }
}

/** Returns undefined where the browser would open a new window. */
export function windowNamed(wombat: Wombat, name: string): Window | undefined {
  const page = wombat.$wbwindow;
  const top = page.__WB_replay_top;
  switch (name.toLowerCase()) {
    case '':
    case '_self':
      return page;
    case '_top':
      return top;
    case '_parent':
      return page === top ? top : (wombat.proxyToObj(page.frameElement?.ownerDocument)?.defaultView ?? top);
    case '_blank':
      return undefined;
    default:
      return [...windowsIn(page), ...windowsIn(top)].find((window) => nameOf(window) === name);
  }
}

/** Tells whether the browser itself will reach this target from inside the sandbox. */
export function isInReach(wombat: Wombat, name: string): boolean {
  const target = windowNamed(wombat, name);
  return !/^_(?:top|parent)$/i.test(name) && target !== undefined && windowsIn(wombat.$wbwindow).includes(target);
}

/** An address such as `mailto:` would leave the browser's error page in the frame. */
export function isForAnotherProgram(url: string): boolean {
  return URL.canParse(url) && !SHOWN_SCHEME.test(url);
}

export function reportUnfollowed({ $wbwindow: page }: Wombat, url: string): void {
  page.__WB_replay_top.__WB_top_frame?.dispatchEvent(new CustomEvent(UNFOLLOWED_LINK_EVENT, { detail: url }));
}

/** Returns the address in replay. Its modifier tells the service worker whether the page inherits an encoding. */
export function addressFor(wombat: Wombat, target: Window, url: string): string {
  const modifier = target === wombat.$wbwindow.__WB_replay_top ? 'mp_' : 'if_';
  return wombat.rewriteUrl(url).replace(/^(https?:.*?\/\d+)[a-z]+_\//, `$1${modifier}/`);
}

/** `url` is absolute. The top page stands in for a new window. */
export function navigate(wombat: Wombat, target: Window | undefined, url: string): void {
  if (isForAnotherProgram(url)) return reportUnfollowed(wombat, url);
  const top = wombat.$wbwindow.__WB_replay_top;
  const go = Reflect.get(top, NAVIGATE) as (target: Window, url: string) => void;
  go(target ?? top, addressFor(wombat, target ?? top, url));
}
