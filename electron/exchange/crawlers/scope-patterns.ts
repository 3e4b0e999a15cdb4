// Translates a seed's scope and rules into regular expressions, each anchored at the start of an address.
import type { Seed } from '../../../shared/api/seeds.ts';
import type { Rule } from '../../../shared/api/settings.ts';
import { escapePattern } from '../../../shared/scope/escape-pattern.ts';
import { itemsOf, typedHost } from '../../../shared/scope/rules.ts';
import { domainOf, folderOf } from '../../../shared/scope/scope.ts';
import { MAX_URL_LENGTH } from '../../../shared/url/address.ts';
import { siteOf } from '../../../shared/url/near-key.ts';
import { prefixOf } from '../../../shared/url/surt.ts';
import { NEVER, portablePattern } from './portable-pattern.ts';

const WEB = 'https?://';
const SUBDOMAINS = '(?:[^/]*\\.)?';
const ANY_PORT = '(?::\\d+)?';

/** An address is taken if one of `include` matches it, and none of `exclude`. */
export interface ScopePatterns {
  include: string[];
  exclude: string[];
}

export function anyOf(patterns: string[]): string {
  return patterns.length > 1 ? `(?:${patterns.join('|')})` : (patterns[0] ?? NEVER);
}

function presetPattern({ url, settings }: Seed): string {
  const root = new URL(url);
  const site = `${WEB}(?:www\\d?\\.)?${escapePattern(siteOf(root))}`;
  switch (settings.scope) {
    case 'page':
      return `${site}${escapePattern(root.pathname + root.search)}(?:#|$)`;
    case 'prefix':
      return `${site}${escapePattern(folderOf(root).slice(0, -1))}(?:[/?#]|$)`;
    case 'host':
      return `${site}/`;
    case 'domain':
      return `${WEB}${SUBDOMAINS}${escapePattern(domainOf(root))}${ANY_PORT}/`;
  }
}

function hostPattern(typed: string, before: string): string {
  const named = typedHost(typed);
  if (!named) return NEVER;
  const host = `${before}${escapePattern(named.hostname.replace(/^www\.|\.$/g, ''))}\\.?`;
  if (named.port === '443') return `(?:https://${host}|http://${host}:443)/`;
  return `${WEB}${host}${named.port ? `:${named.port}` : ANY_PORT}/`;
}

function surtPattern(typed: string): string {
  const [, name, port = '', closed, rest = ''] =
    prefixOf(typed)?.match(/^http:\/\/\((\[[^\]]*\]?|[^:)@]*)(:\d*)?(?:(\))(.*))?$/s) ?? [];
  if (name === undefined) return NEVER;
  const labels = name.split(',').map(escapePattern).reverse();
  const isNumber = /^[\d.]+$|^\[/.test(name);
  const isWhole = Boolean(port || closed);
  const end = closed ? `${port}${escapePattern(rest || '/')}` : port;
  if (isNumber) return `${WEB}${escapePattern(name)}${end}`;

  // What follows the last comma is the beginning of a label.
  const [begun = '', ...whole] = labels;
  if (isWhole) return begun ? NEVER : `${WEB}${whole.join('\\.')}\\.?${end}`;
  const host = begun || whole.length === 0 ? [`${begun}[^./:]*`, ...whole] : whole;
  return `${WEB}${SUBDOMAINS}${host.join('\\.')}\\.?${ANY_PORT}/`;
}

function rulePattern(rule: Rule): string {
  switch (rule.type) {
    case 'surt':
      return surtPattern(rule.value);
    case 'host':
      return anyOf(itemsOf(rule).map((item) => hostPattern(item, '(?:www\\.)?')));
    case 'domain':
      return anyOf(itemsOf(rule).map((item) => hostPattern(item, SUBDOMAINS)));
    case 'regex':
      return `.*?(?:${portablePattern(rule.value)})`;
    case 'extension': {
      const endings = itemsOf(rule).map((item) => escapePattern(item.replace(/^\*?\./, '')));
      return `${WEB}[^?#]*/[^/;?#]*\\.(?:${portablePattern(`(?i)${endings.join('|')}`)})(?:;[^/?#]*)?(?:[?#]|$)`;
    }
    case 'mime':
      return NEVER;
  }
}

/** Patterns are cached, since every seed shares the archive's default rules. */
const patternCache = new WeakMap<Rule, string>();

function patternOf(rule: Rule): string {
  if (!patternCache.has(rule)) patternCache.set(rule, rulePattern(rule));
  return patternCache.get(rule) ?? NEVER;
}

/**
 * In Stillweb the last matching rule decides, but elsewhere any exclusion does. So each exclusion gets a
 * negative lookahead for the later rules that override it.
 */
export function scopePatterns(seed: Seed): ScopePatterns {
  const { maxPathSegments } = seed.settings;
  const rules = seed.settings.rules.filter((rule) => patternOf(rule) !== NEVER);
  const widensScope = (rule: Rule) => rule.accept && rule.type !== 'extension';
  const exclude = rules.flatMap((rule, at) => {
    if (rule.accept) return [];
    const exceptions = rules
      .slice(at + 1)
      .filter((later) => (rule.type === 'extension' ? later.accept : widensScope(later)));
    return [exceptions.map((later) => `(?!${patternOf(later)})`).join('') + patternOf(rule)];
  });
  if (maxPathSegments !== null && maxPathSegments < MAX_URL_LENGTH) {
    exclude.push(`${WEB}[^/]*(?:/+[^/?#]+){${maxPathSegments + 1}}`);
  }
  return { include: [presetPattern(seed), ...rules.filter(widensScope).map(patternOf)], exclude };
}
