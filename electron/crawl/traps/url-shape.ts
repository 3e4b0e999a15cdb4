// Describes the shape of an address, apart from its numbers and tokens.
import { escapePattern } from '../../../shared/scope/escape-pattern.ts';
import { afterHost } from '../../../shared/url/address.ts';

const TOKEN =
  /(?<![\w-])(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[a-z])(?:[0-9a-f-]{12,200}|[a-z0-9]{16,200}|(?<==)[a-z0-9]{8,200})(?![\w-])/gi;
const DATE_IN_URL =
  /(?<!\d)(?:1[89]|2\d)\d\d(?:[-/_.](?:\d\d?|[a-z]{3,9}|W\d\d?)(?![a-z\d])|(?:0[1-9]|1[0-2])(?:[0-3]\d)?(?!\d))/i;
const DATE_PARAMETER =
  /[?&;][\w%[\]-]{0,30}?(?:\by|year|month|date|day|week|jahr|monat|annee|mois|mes|cal\w*)(?:%5D|\])?=-?\d/i;

export function withoutTokens(text: string): string {
  return text.replace(TOKEN, '*');
}

export function hasToken(url: string): boolean {
  return withoutTokens(afterHost(url)) !== afterHost(url);
}

export function namesDate(url: string): boolean {
  const rest = afterHost(url);
  return DATE_IN_URL.test(rest) || DATE_PARAMETER.test(rest) || /(?:calendar|kalender|agenda)\D*\d/i.test(rest);
}

export function numbersIn(url: string): number[] {
  return (afterHost(url).match(/\d+/g) ?? []).map(Number);
}

export function shapeOf(url: string): string {
  return new URL(url).origin + withoutTokens(afterHost(url)).replace(/-?\d+/g, '0');
}

/** Finds the most frequent part of the path or query. Numbers repeat by chance (/01/01/), so they count half. */
export function mostRepeated(url: string): { part: string; times: number } {
  // An address may be nested in its own query, escaped once more at each turn.
  const parts = afterHost(url).split(/[/?&]|%(?:25)*(?:2f|3f|26)/i);
  const counts = new Map<string, number>();
  let most = { part: '', times: 0 };
  for (const part of parts.filter(Boolean)) {
    const times = (counts.get(part) ?? 0) + (/^\d+$/.test(part) ? 0.5 : 1);
    counts.set(part, times);
    if (times > most.times) most = { part, times };
  }
  return most;
}

/** Returns a regular expression for the addresses of this shape. */
export function patternFor(url: string): string {
  const rest = escapePattern(withoutTokens(afterHost(url))).replace(/-?\d+/g, '-?\\d+');
  return `^${escapePattern(new URL(url).origin)}${rest.replaceAll('\\*', '[\\w-]+')}$`;
}
