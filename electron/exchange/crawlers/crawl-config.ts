import type { Operator } from '../../../shared/api/operator.ts';
import type { Seed } from '../../../shared/api/seeds.ts';
import type { Rule } from '../../../shared/api/settings.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { withoutAccounts } from '../../../shared/sheet/passwords.ts';
import { oneLine } from '../../../shared/text.ts';
import { withoutPassword } from '../../../shared/url/address.ts';
import { namesPassword } from '../../capture/redaction.ts';

const SEEDS_NAMED = 3;

type Quota = 'maxPages' | 'maxBytes' | 'maxSeconds';

/** Holds the seeds for another crawler, and notes on the settings that it has no equivalent for. */
export class CrawlConfig {
  readonly seeds: Seed[];
  readonly operator: Operator;
  private readonly gaps = new Map<string, string[]>();

  constructor(
    readonly name: string,
    seeds: Seed[],
    operator: Operator | undefined,
  ) {
    this.operator = { url: withoutAccounts(operator?.url ?? ''), email: operator?.email ?? '' };
    this.seeds = seeds.flatMap((seed) => this.withoutSecrets(seed) ?? []);
    if (this.seeds.length === 0) throw new Problem('There are no seeds to hand over. Add some under Seeds first.');

    this.noteWhere(({ signIn }) => signIn, 'Your sign-in is not handed over. Set one up in the other crawler');
    this.noteWhere(({ searchTerms }) => searchTerms.length > 0, 'Terms to try in search forms have no equivalent');
    this.noteWhere(({ repeat }) => repeat !== 'never', 'Repeating the capture has no equivalent');
    this.noteWhere(
      ({ kind }) => kind !== 'site',
      'Looking for e-prints has no equivalent, so the whole scope is taken',
    );
    this.note('Links that buy, delete or log out, and traps such as calendars, are not recognised. Watch the crawl');
  }

  private withoutSecrets({ url, settings }: Seed): Seed | undefined {
    const { origin, pathname, search, hash } = new URL(url);
    if (namesPassword(search + hash)) {
      this.note('A seed whose address holds a password is left out', origin + pathname);
      return undefined;
    }
    const holdsPassword = ({ type, value }: Rule) =>
      withoutAccounts(value) !== value || (type === 'surt' && namesPassword(value));
    if (settings.rules.some(holdsPassword)) this.note('A rule that holds a password is left out', origin + pathname);
    return {
      url: withoutPassword(url),
      settings: { ...settings, rules: settings.rules.filter((rule) => !holdsPassword(rule)) },
    };
  }

  /** `gap` is a sentence without its full stop. */
  note(gap: string, seed?: string): void {
    const seeds = this.gaps.get(gap) ?? [];
    if (seed) seeds.push(seed);
    this.gaps.set(gap, seeds);
  }

  noteWhere(applies: (settings: Seed['settings']) => boolean, gap: string): void {
    for (const { url, settings } of this.seeds) if (applies(settings)) this.note(gap, url);
  }

  /** Returns a line for each gap, with the seeds that it concerns. */
  get notes(): string[] {
    return Array.from(this.gaps, ([gap, seeds]) => {
      const more = seeds.length > SEEDS_NAMED ? ` and ${formatCount(seeds.length - SEEDS_NAMED, 'other seed')}` : '';
      const named = seeds.length > 0 ? ` (${seeds.slice(0, SEEDS_NAMED).join(', ')}${more})` : '';
      return oneLine(`${gap}${named}.`);
    });
  }

  /** Both crawlers limit a whole crawl and never one seed, so the seeds' quotas are added up. */
  quota(quota: Quota, words: string): number | undefined {
    const limits = this.seeds.map(({ settings }) => settings[quota]).filter((limit) => limit !== null);
    const isOnAll = limits.length === this.seeds.length;
    if (this.seeds.length > 1) {
      const instead = isOnAll ? 'their sum limits the whole crawl' : 'as some seeds have none, the crawl has none';
      this.noteWhere((settings) => settings[quota] !== null, `${words} for each seed has no equivalent: ${instead}`);
    }
    const sum = limits.reduce((total, limit) => total + limit, 0);
    return isOnAll ? Math.min(sum, Number.MAX_SAFE_INTEGER) : undefined;
  }
}
