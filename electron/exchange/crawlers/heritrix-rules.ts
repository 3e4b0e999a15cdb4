// Translates a seed's settings into Heritrix's decide rules, of which the last that matches decides.
import type { Seed } from '../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { escapePattern } from '../../../shared/scope/escape-pattern.ts';
import { itemsOf } from '../../../shared/scope/rules.ts';
import { domainOf } from '../../../shared/scope/scope.ts';
import { siteOf } from '../../../shared/url/near-key.ts';
import { impliedPrefix } from '../../../shared/url/surt.ts';
import { MAX_REDIRECTS } from '../../crawl/frontier/link-processor.ts';
import { anyOf, scopePatterns } from './scope-patterns.ts';
import { type Bean, bean, type Value } from './spring.ts';

/** Heritrix spells out only this many hops of a path. */
export const MAX_HOPS = 50;

export function decideRule(name: string, properties?: Record<string, Value>): Bean {
  return bean(`modules.deciderules.${name}DecideRule`, properties);
}

function byAddress(decision: string, patterns: string[]): Bean {
  return decideRule('MatchesListRegex', { decision, regexList: patterns.map((pattern) => `${pattern}.*`) });
}

/** L is a link, M a sitemap's entry, S a form, E an embed, X a guess from a script and R a redirect. */
function byHops(decision: string, regex: string): Bean {
  return decideRule('HopsPathMatchesRegex', { decision, regex });
}

function oneHopOff({ url, settings }: Seed): Bean {
  if (settings.scope === 'page') return byHops('ACCEPT', 'R*L');
  const root = new URL(url);
  const path = settings.scope === 'prefix' ? root.pathname : '/';
  const places =
    settings.scope === 'domain'
      ? [domainOf(root)]
      : [root.host, siteOf(root), `www.${siteOf(root)}`].map((host) => host + path);
  const surtPrefixes = new Set(
    places.filter((place) => URL.canParse(`http://${place}`)).map((place) => impliedPrefix(`http://${place}`)),
  );
  return decideRule('ViaSurtPrefixed', { decision: 'ACCEPT', surtPrefixes: [...surtPrefixes] });
}

export function scopeRules(seed: Seed): Bean[] {
  const { depth, embedsFromAnywhere } = seed.settings;
  const { include, exclude } = scopePatterns(seed);
  const rules = [
    decideRule('Reject'),
    byAddress('ACCEPT', include),
    byHops('ACCEPT', embedsFromAnywhere ? '.*[ER]|(?:.*[^X])?X' : '.*R'),
  ];
  if (seed.settings.oneHopOff) rules.push(oneHopOff(seed));
  if (exclude.length > 0) rules.push(byAddress('REJECT', exclude));
  if (depth !== null && depth < MAX_HOPS) rules.push(byHops('REJECT', `(?:[^LMS]*[LMS]){${depth + 1}}.*`));
  return [
    ...rules,
    byHops('REJECT', `.*[EXR]{${MAX_REDIRECTS + 1}}`),
    decideRule('PathologicalPath'),
    decideRule('SeedAccept'),
    decideRule('PrerequisiteAccept'),
    decideRule('SchemeNotInSet'),
  ];
}

function typePattern(item: string): string {
  if (item === '*' || item === '*/*') return '.*';
  return `${escapePattern(item)}\\s*(?:;.*)?|${escapePattern(item.replace(/\/?\*?$/, '/'))}.*`;
}

/** Translates the rules on media types, which are known only once a response begins. */
export function typeRules({ rules }: SeedSettings): Bean | undefined {
  const byType = rules
    .filter(({ type }) => type === 'mime')
    .map((rule) =>
      decideRule('ContentTypeMatchesRegex', {
        decision: rule.accept ? 'ACCEPT' : 'REJECT',
        regex: `(?i)${anyOf(itemsOf(rule).map(typePattern))}`,
      }),
    );
  if (byType.length === 0) return undefined;
  return bean('modules.deciderules.DecideRuleSequence', { rules: [...byType, decideRule('PrerequisiteAccept')] });
}
