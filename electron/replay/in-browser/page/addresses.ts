// Makes the addresses that a script sets mean what they meant on the live page.
import { patchWombat, type PageWindow, resolveInPage, type Wombat } from './wombat.ts';

const ACCENTED_QUERY = /^([^?#]*)(\?[^#]*[^\0-\x7f][^#]*)/;
const NOT_RELATIVE_PATH = /^\s*(?:$|[/\\#]|[a-z][\w+.-]*:)/i;

/** wombat resolves with `URL`, which writes every query in UTF-8 and not in the page's encoding. */
function withEscapedQuery(wombat: Wombat, address: string): string {
  return address.replace(ACCENTED_QUERY, (_, path: string, query: string) => {
    return path + new URL(resolveInPage(wombat, `http://localhost/${query}`)).search;
  });
}

/** The browser can resolve such a path in replay as it stands. One that climbs too far would lose the site's name. */
function staysOnSite(address: string, { pathname }: Location): boolean {
  const climbs = address.split('../').length - 1;
  return !NOT_RELATIVE_PATH.test(address) && climbs <= Math.max(0, pathname.split('/').length - 2);
}

/** wombat follows an assignment to `window.location` twice, and the second time against the wrong page. */
function assignLocationOnce(page: PageWindow): void {
  Object.defineProperty(page.Object.prototype, 'WB_wombat_location', {
    set(address: unknown) {
      page.WB_wombat_location.href = String(address);
    },
  });
}

export function mendAddresses(): void {
  patchWombat('resolveRelUrl', (wombat, [url, document], original) =>
    original(withEscapedQuery(wombat, url), document),
  );
  patchWombat('makeSetLocProp', (wombat, args, original) => {
    const set = original(...args);
    if (!/^(?:href|maybeHref)$/.test(args[0])) return set;
    return function (this: { _orig_loc?: Location; _no_rewrite?: boolean }, value) {
      if (typeof value !== 'string' || this._no_rewrite) return set.call(this, value);
      // A frame's script may set another frame's address, and only the browser knows whose base then counts.
      if (this._orig_loc && staysOnSite(value, this as Location)) this._orig_loc.href = value;
      else set.call(this, withEscapedQuery(wombat, value));
    };
  });
  patchWombat('wombatInit', (wombat, _, original) => {
    const result = original();
    assignLocationOnce(wombat.$wbwindow);
    return result;
  });
}
