import { Cookie, CookieJar } from 'tough-cookie';
import { z } from 'zod';

/** Describes a cookie in the form of the DevTools protocol. */
export const browserCookie = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  path: z.string(),
  secure: z.boolean(),
  httpOnly: z.boolean(),
  /** The expiry is in seconds since 1970, or -1 for a session cookie. */
  expires: z.number(),
  sameSite: z.string().optional(),
});
export type BrowserCookie = z.infer<typeof browserCookie>;

/** This is a browser's reply when it is asked for its cookies. */
export const cookieList = z.object({ cookies: z.array(browserCookie) });

/** Describes what a browser holds of a sign-in. */
export const browserState = z.object({
  cookies: z.array(browserCookie).default([]),
  /** Holds the localStorage of each origin. */
  storage: z.record(z.string(), z.record(z.string(), z.string())).default({}),
});
export type BrowserState = z.infer<typeof browserState>;

export function toBrowser({ expires, ...cookie }: BrowserCookie): object {
  return { ...cookie, ...(expires > 0 && { expires }) };
}

const SAME_SITE: Record<string, string> = { strict: 'Strict', lax: 'Lax', none: 'None' };

/** Holds the cookies of a crawl, survey or harvest, in memory only. Plain fetches and tabs share them. */
export class Cookies {
  private readonly jar = new CookieJar(undefined, { looseMode: true, allowSpecialUseDomain: true });
  /** Keeps the last change to each cookie, from which a tab catches up. */
  private readonly changes = new Map<string, { version: number; cookie: BrowserCookie }>();
  /** Gathers the cookies that the responses of some addresses set, in place of the jar. */
  private readonly withheld = new Map<string, string[]>();
  /** Holds the cookies that only one address gets. */
  private readonly granted = new Map<string, string>();
  version = 0;

  headerFor(url: string): string {
    const shared = this.version === 0 ? '' : this.jar.getCookieStringSync(url);
    const own = this.granted.get(url);
    if (own === undefined) return shared;
    const names = own.split('; ').map(cookieNameOf);
    return [...shared.split('; ').filter((pair) => pair && !names.includes(cookieNameOf(pair))), own].join('; ');
  }

  /** Returns the cookies that a page's scripts can read. */
  shownToScripts(url: string): string {
    return `${this.jar.getCookieStringSync(url, { http: false })} ${this.granted.get(url) ?? ''}`;
  }

  takeFromServer(url: string, setCookies: string[]): void {
    const withheld = this.withheld.get(url);
    if (withheld) withheld.push(...setCookies);
    else for (const header of setCookies) this.set(header, url);
  }

  /** Keeps what an address sets out of the jar, until the returned function hands over the Set-Cookie headers. */
  withhold(url: string): () => string[] {
    if (this.withheld.has(url)) return () => [];
    const headers: string[] = [];
    this.withheld.set(url, headers);
    return () => {
      this.withheld.delete(url);
      return headers;
    };
  }

  /** Adds `name=value` pairs to what one address is sent or, without any, takes them back. */
  grant(url: string, pairs: string | undefined): void {
    if (pairs === undefined) this.granted.delete(url);
    else this.granted.set(url, pairs);
  }

  /** Takes what scripts have set. `given` is the version that the tab had, so its stale copies are not taken back. */
  takeFromTab(cookies: BrowserCookie[], given: number): void {
    for (const found of cookies) {
      const known = this.changes.get(identity(found));
      if (known && (known.cookie.value === found.value || known.version > given)) continue;
      const cookie = new Cookie({
        key: found.name,
        value: found.value,
        domain: found.domain.startsWith('.') ? found.domain.slice(1) : null,
        path: found.path,
        secure: found.secure,
        httpOnly: found.httpOnly,
        expires: found.expires > 0 ? new Date(found.expires * 1000) : 'Infinity',
        sameSite: found.sameSite?.toLowerCase(),
      });
      this.set(cookie, `https://${found.domain.replace(/^\./, '')}${found.path}`);
    }
  }

  changedSince(version: number): BrowserCookie[] {
    if (version === this.version) return [];
    return [...this.changes.values()].filter((change) => change.version > version).map((change) => change.cookie);
  }

  private set(given: string | Cookie, url: string): void {
    const stored = this.jar.setCookieSync(given, url, { ignoreError: true });
    if (!stored) return;
    const expiry = stored.expiryTime() ?? Infinity;
    const cookie: BrowserCookie = {
      name: stored.key,
      value: stored.value,
      domain: `${stored.hostOnly ? '' : '.'}${stored.domain ?? ''}`,
      path: stored.path ?? '/',
      secure: stored.secure,
      httpOnly: stored.httpOnly,
      expires: expiry === Infinity ? -1 : Math.max(1, Math.floor(expiry / 1000)),
      sameSite: SAME_SITE[stored.sameSite ?? ''],
    };
    this.changes.set(identity(cookie), { version: ++this.version, cookie });
  }
}

/** Returns the `name=value` of a Set-Cookie header. */
export function pairOf(header: string): string {
  return header.replace(/;.*/s, '').trim();
}

export function cookieNameOf(pair: string): string {
  return pair.replace(/=.*/s, '');
}

function identity({ domain, path, name }: BrowserCookie): string {
  return `${domain} ${path} ${name}`;
}
