// A takedown is a rule over addresses and dates. Nothing but a person's lifting of the case opens what it covers.
import QuickLRU from 'quick-lru';
import { z } from 'zod';
import type { AddressTarget } from '../../../shared/api/erasure.ts';
import { type TakedownNote, takedownNote, targetsOf } from '../../../shared/api/takedowns.ts';
import { grouped } from '../../../shared/grouped.ts';
import { siteOf } from '../../../shared/url/near-key.ts';
import { addressMatcher, comparable, ERASURE, erasedAddresses, subjectOf } from '../../archive/erasures.ts';
import type { Journal } from '../../archive/journal/journal.ts';
import { isWebAddress } from './levels.ts';

export const TAKEDOWN = 'takedown';
/** An entry of this kind has the key of the takedown or erasure that it lifts. Null puts that in force again. */
export const LIFT = 'lift';
export const TAKEDOWN_KINDS = [TAKEDOWN, ERASURE, LIFT];

const REMEMBERED = 50_000;
const liftValue = z.literal(true).nullable();

export interface Takedown extends TakedownNote {
  id: string;
  at: number;
  author: string;
}

export interface TakedownRule extends AddressTarget {
  /** This is the ID of the case, which is a takedown or an erasure. */
  id: string;
  /** An address that was erased at this time is also closed from then on, whatever its dates. */
  erasedAt?: number;
}

/** Returns the takedowns, the earliest first. Each has the time and author of its first entry. */
export function readTakedowns(journal: Journal): Takedown[] {
  const byId = new Map<string, Takedown>();
  for (const entry of journal.entries.withKeyPrefix(TAKEDOWN, '')) {
    const note = journal.read(entry, takedownNote);
    const { at, author } = byId.get(entry.key) ?? { at: Date.parse(entry.at), author: entry.author };
    if (note) byId.set(entry.key, { ...note, id: entry.key, at, author });
  }
  return [...byId.values()];
}

/** Returns who lifted a case and when, or null while it is in force. */
export function liftOf(journal: Journal, id: string): { at: number; author: string } | null {
  const entry = journal.entries.latest(LIFT, id);
  return entry && journal.read(entry, liftValue) ? { at: Date.parse(entry.at), author: entry.author } : null;
}

/** Returns the rules of all cases, lifted or not. An erasure that a takedown asked for belongs to that case. */
export function readRules(journal: Journal): TakedownRule[] {
  const takedowns = readTakedowns(journal);
  const caseOf = new Map(takedowns.flatMap(({ id, erasures }) => erasures.map((erasure) => [erasure, id])));
  return [
    ...takedowns.flatMap((takedown) => targetsOf(takedown).map((target) => ({ ...target, id: takedown.id }))),
    ...erasedAddresses(journal).map(({ id, at, url, isPrefix, from, to }) => {
      return { id: caseOf.get(id) ?? id, erasedAt: at, url, isPrefix, from, to };
    }),
  ];
}

function siteOfAddress(url: string): string {
  return isWebAddress(url) ? siteOf(new URL(url)) : '';
}

/** Tells which versions some rules cover. Many servers ignore case, so a rule does too. */
export class TakedownRules {
  readonly isEmpty: boolean;
  /** A case can have thousands of single addresses, so they are looked up and not tried in turn. */
  private readonly singles: Map<string, TakedownRule[]>;
  private readonly prefixesBySite: Map<string, { rule: TakedownRule; matches: (url: string) => boolean }[]>;
  private readonly byUrl = new QuickLRU<string, TakedownRule[]>({ maxSize: REMEMBERED });

  constructor(rules: TakedownRule[]) {
    const singles = rules.filter(({ isPrefix }) => !isPrefix);
    const prefixes = rules
      .filter(({ isPrefix }) => isPrefix)
      .map((rule) => ({ rule, matches: addressMatcher({ ...rule, url: rule.url.toLowerCase() }) }));
    this.isEmpty = rules.length === 0;
    this.singles = grouped(singles, ({ url }) => comparable(url.toLowerCase()));
    this.prefixesBySite = grouped(prefixes, ({ rule }) => siteOfAddress(rule.url));
  }

  static inForce(journal: Journal): TakedownRules {
    return new TakedownRules(readRules(journal).filter(({ id }) => !liftOf(journal, id)));
  }

  covers({ url, time }: { url: string; time: number }): boolean {
    return this.at(url).some(
      ({ from = -Infinity, to = Infinity, erasedAt = Infinity }) => (time >= from && time <= to) || time >= erasedAt,
    );
  }

  /** Tells whether a rule covers the address at any date. */
  coversAddress(url: string): boolean {
    return this.at(url).length > 0;
  }

  /** Tells whether a rule covers the whole folder of a seed at all dates. */
  coversSeed(seed: string): boolean {
    if (this.isEmpty || !isWebAddress(seed)) return false;
    const rules = this.at(new URL('.', seed).href);
    return rules.some(({ isPrefix, from, to }) => isPrefix && from === undefined && to === undefined);
  }

  private at(address: string): TakedownRule[] {
    if (this.isEmpty) return [];
    const known = this.byUrl.get(address);
    if (known) return known;
    const url = subjectOf(address);
    const ofSite = this.prefixesBySite.get(siteOfAddress(url)) ?? [];
    const prefixes = ofSite.filter(({ matches }) => matches(url.toLowerCase())).map(({ rule }) => rule);
    const rules = [...(this.singles.get(comparable(url.toLowerCase())) ?? []), ...prefixes];
    this.byUrl.set(address, rules);
    return rules;
  }
}
