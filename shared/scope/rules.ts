// A chain of rules decides whether an address is captured. The last rule that matches decides.
import type { Rule, SeedSettings } from '../api/settings.ts';
import type { Reason } from '../reasons.ts';
import { hasSurtPrefix } from '../url/surt.ts';
import { namesDocument, namesOtherFile } from './documents.ts';
import { patternFinds } from './pattern.ts';
import { inScope } from './scope.ts';

export interface Candidate {
  url: string;
  /** This says how the address was reached. A prerequisite is a robots.txt or sitemap. */
  as: 'seed' | 'link' | 'embed' | 'redirect' | 'prerequisite';
  depth: number;
  /** This is the page that refers to it. */
  via?: string | null;
}

export interface Verdict {
  /** This is the state of an address that is left out, or null if it is captured. */
  refusal: 'outOfScope' | 'beyondDepth' | 'excluded' | 'leftOut' | null;
  /** This names the rule that decided. */
  reason: Reason;
}

export { describeRule } from '../reasons.ts';

export function isSameRule(one: Pick<Rule, keyof Rule>, other: Pick<Rule, keyof Rule>): boolean {
  return one.type === other.type && one.accept === other.accept && one.value === other.value;
}

export function itemsOf({ value }: Rule): string[] {
  return value
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
}

export function typedHost(typed: string): URL | null {
  return URL.parse(`http://${typed.replace(/^(?:\w+:\/\/)?(?:\*?\.)?/, '')}`);
}

/** A port counts only where one is typed. */
function namesHost(typed: string, url: URL, type: 'host' | 'domain'): boolean {
  const named = typedHost(typed);
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  if (!named || (named.port !== '' && named.port !== port)) return false;
  const nameOf = ({ hostname }: URL) => hostname.replace(/^www\.|\.$/g, '');
  return nameOf(url) === nameOf(named) || (type === 'domain' && nameOf(url).endsWith(`.${nameOf(named)}`));
}

function hasExtension(typed: string, url: URL): boolean {
  const name = url.pathname.slice(url.pathname.lastIndexOf('/')).replace(/;.*/, '');
  return name.toLowerCase().endsWith(`.${typed.replace(/^\*?\./, '')}`);
}

function matches(rule: Rule, url: URL): boolean {
  switch (rule.type) {
    case 'surt':
      return hasSurtPrefix(url.href, rule.value);
    case 'host':
      return itemsOf(rule).some((item) => namesHost(item, url, 'host'));
    case 'domain':
      return itemsOf(rule).some((item) => namesHost(item, url, 'domain'));
    case 'regex':
      return patternFinds(rule.value, url.href);
    case 'extension':
      return itemsOf(rule).some((item) => hasExtension(item, url));
    case 'mime':
      return false;
  }
}

/** A rule that includes an extension only undoes the exclusion of that extension. It never widens the scope. */
function decidingRule(rules: Rule[], url: URL): Rule | undefined {
  const last = rules.findLast((rule) => matches(rule, url));
  if (last?.type !== 'extension' || !last.accept) return last;
  return rules.findLast((rule) => rule.type !== 'extension' && matches(rule, url));
}

function verdictOf(rule: Rule): Verdict {
  const isOfType = rule.type === 'extension' || rule.type === 'mime';
  return { refusal: rule.accept ? null : isOfType ? 'leftOut' : 'excluded', reason: { code: 'rule', rule } };
}

/** Authors often keep their papers in another folder than the page that lists them. */
function isLinkedPaper({ kind }: SeedSettings, url: string): boolean {
  return kind === 'eprints' && namesDocument(url);
}

function byPreset(settings: SeedSettings, roots: string[], { url, as, via }: Candidate): Verdict {
  if (inScope({ kind: settings.scope, roots }, url)) return { refusal: null, reason: { code: 'inScope' } };
  if (as === 'embed' && settings.embedsFromAnywhere) return { refusal: null, reason: { code: 'embedded' } };
  if (isLinkedPaper(settings, url) && inScope({ kind: 'host', roots }, url) && via && isWithin(settings, roots, via)) {
    return { refusal: null, reason: { code: 'siteDocument' } };
  }
  if (as === 'redirect') return { refusal: null, reason: { code: 'redirectTarget' } };
  if (as === 'link' && settings.oneHopOff && via && isWithin(settings, roots, via)) {
    return { refusal: null, reason: { code: 'oneHopOff' } };
  }
  return { refusal: 'outOfScope', reason: { code: 'outOfScope' } };
}

/** Tells whether the page is in scope by its address alone. */
export function isWithin(settings: SeedSettings, roots: string[], url: string): boolean {
  return decide(settings, roots, { url, as: 'link', depth: 0 }).refusal === null;
}

/** `roots` are the seed and the addresses that it has moved to. */
export function decide(settings: SeedSettings, roots: string[], candidate: Candidate): Verdict {
  if (candidate.as === 'seed') return { refusal: null, reason: { code: 'seedItself' } };
  if (candidate.as === 'prerequisite') return { refusal: null, reason: { code: 'prerequisite' } };
  const url = new URL(candidate.url);
  const preset = byPreset(settings, roots, candidate);
  const own = decidingRule(settings.rules, url);
  // What was never in scope is not reported as a loss.
  if (preset.refusal !== null && !own?.accept) return preset;
  const verdict = own ? verdictOf(own) : preset;
  if (verdict.refusal !== null) return verdict;
  if (settings.kind === 'eprints' && namesOtherFile(url.href))
    return { refusal: 'leftOut', reason: { code: 'onlyDocuments' } };

  const { maxPathSegments, depth } = settings;
  if (maxPathSegments !== null && url.pathname.split('/').filter(Boolean).length > maxPathSegments) {
    return { refusal: 'excluded', reason: { code: 'pathTooLong', limit: maxPathSegments } };
  }
  if (candidate.as === 'link' && depth !== null && candidate.depth > depth && !isLinkedPaper(settings, url.href)) {
    return { refusal: 'beyondDepth', reason: { code: 'beyondDepth', limit: depth } };
  }
  return verdict;
}

/** Returns why a file of this type and size is left out, or undefined if it is taken. */
export function refuseFile(settings: SeedSettings, mime: string | null, size: number): Reason | undefined {
  const isOfType = (item: string) =>
    item === '*' || item === '*/*' || mime === item || mime?.startsWith(item.replace(/\/?\*?$/, '/'));
  const own = settings.rules.findLast((rule) => rule.type === 'mime' && itemsOf(rule).some(isOfType));
  if (own && !own.accept) return { code: 'typeRule', rule: own, mime };
  const { maxFileBytes } = settings;
  return maxFileBytes !== null && size > maxFileBytes ? { code: 'fileTooLarge', limit: maxFileBytes } : undefined;
}
