import { Cookies } from '../../capture/cookies.ts';
import type { Account } from '../../profile/account.ts';
import type { Secrets, SignIn } from '../../profile/secrets.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';

/** Applies the user's sign-ins to one crawl. */
export class SignIns {
  /** This becomes true when someone logs in while recording by hand. */
  isLoggedInByHand = false;
  private readonly bySeed = new Map<CrawlSeed, SignIn>();
  /** Holds only the sign-ins' cookies, to tell which sites would recognize the user. */
  private readonly signInCookies = new Cookies();

  constructor(
    seeds: CrawlSeed[],
    private readonly secrets: Secrets,
    private readonly jar: Cookies,
  ) {
    for (const seed of seeds.filter(({ settings }) => settings.signIn)) {
      const signIn = secrets.get(seed.url);
      if (!signIn) {
        seed.lapse({ code: 'signInMissing', host: new URL(seed.url).host });
        continue;
      }
      this.bySeed.set(seed, signIn);
      for (const cookies of [jar, this.signInCookies]) cookies.takeFromTab(signIn.cookies, Infinity);
    }
  }

  of(seed: CrawlSeed): SignIn | undefined {
    return this.bySeed.get(seed);
  }

  /** All seeds share the jar, so an open seed's request to a site that knows the user counts too. */
  covers(seed: CrawlSeed, url: string): boolean {
    if (seed.settings.signIn || this.isLoggedInByHand) return true;
    return this.signInCookies.headerFor(url) !== '' || this.sharesSession(url);
  }

  /** The password goes to the seed's own origin, or to its https twin, and nowhere else. */
  accountFor(seed: CrawlSeed, address: string): Account | undefined {
    const account = this.bySeed.get(seed)?.account;
    if (!account) return undefined;
    const [own, url] = [new URL(seed.url), new URL(address)];
    const isOwn = url.origin === own.origin || (url.protocol === 'https:' && url.host === own.host);
    return isOwn ? account : undefined;
  }

  /** Sites renew their cookies as they go, and the next capture needs the new ones. */
  keepRenewed(): void {
    for (const [seed, { cookies }] of this.bySeed) {
      const domains = new Set(cookies.map(({ domain }) => domain));
      const renewed = this.jar.changedSince(0).filter(({ domain }) => domains.has(domain));
      if (renewed.length > 0 && !seed.lapsed) this.secrets.update(seed.url, { cookies: renewed });
    }
  }

  /** A site that was given a password or a token may know the user by a cookie from then on. */
  private sharesSession(url: string): boolean {
    const sent = this.bySeed.size > 0 ? this.jar.headerFor(url) : '';
    if (sent === '') return false;
    const ofSignedIn = [...this.bySeed.keys()].flatMap((seed) => this.jar.headerFor(seed.url).split('; '));
    return sent.split('; ').some((pair) => ofSignedIn.includes(pair));
  }
}
