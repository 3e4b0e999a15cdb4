// Applies the mapping of tags to elements.
import { MAX_VALUES } from '../../../shared/metadata/elements.ts';
import { isoDate } from './dates.ts';
import { isJunkName, isJunkTitle } from './junk.ts';
import type { Mapping, Rule } from './mapping-file.ts';
import type { Tags } from './tags.ts';

/** Turns `en_us` into `en-US`. A language given in words stays as it is. */
function languageTag(text: string): string | undefined {
  const [, language, region] = /^([a-z]{2,3})(?:[-_]([a-z]{2}))?$/i.exec(text) ?? [];
  if (/^(?:x-|und$|zxx$)/i.test(text)) return undefined;
  if (!language) return text;
  return region ? `${language.toLowerCase()}-${region.toUpperCase()}` : language.toLowerCase();
}

const CLEANERS: Record<Rule['kind'], (value: string, opening: string | undefined) => string | undefined> = {
  text: (value) => value,
  title: (value, opening) => (isJunkTitle(value, opening) ? undefined : value),
  name: (value, opening) => (isJunkName(value, opening) ? undefined : value),
  date: isoDate,
  language: languageTag,
};

function partsOf(value: string, separators: string[]): string[] {
  const separator = separators.find((mark) => value.includes(mark));
  return separator ? value.split(separator).flatMap((part) => part.trim() || []) : [value];
}

function valuesOf(tags: Tags, rule: Rule, opening: string | undefined, taken: string[]): string[] {
  const seen = new Set(taken.map((value) => value.toLowerCase()));
  const values: string[] = [];
  for (const tag of rule.tags) {
    for (const part of tags.get(tag).flatMap((value) => partsOf(value, rule.split))) {
      const value = CLEANERS[rule.kind](part, opening);
      if (!value || seen.has(value.toLowerCase())) continue;
      seen.add(value.toLowerCase());
      values.push(value);
    }
    if (values.length > 0 && rule.take !== 'all') break;
  }
  return values.slice(0, rule.take === 'one' ? 1 : MAX_VALUES);
}

/** Maps tags to elements. `opening` is the beginning of the text, for any file but a web page. */
export function elementsOf(tags: Tags, mapping: Mapping, opening?: string): Record<string, string[]> {
  const elements = new Map<string, string[]>();
  for (const [element, rule] of Object.entries(mapping)) {
    const values = valuesOf(tags, rule, opening, elements.get(rule.except ?? '') ?? []);
    if (values.length > 0) elements.set(element, values);
  }
  return Object.fromEntries(elements);
}
