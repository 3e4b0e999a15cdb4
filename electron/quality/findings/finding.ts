import type { Finding, Item } from '../../../shared/api/quality.ts';
import type { Rule } from '../../../shared/api/settings.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Reason } from '../../../shared/reasons.ts';
import type { Entry } from '../../crawl/frontier/entry.ts';
import type { Gap } from './gaps.ts';

/** Holds a finding with the addresses, pages and gaps behind it. */
export interface FullFinding extends Omit<Finding, 'isKnown'> {
  /** Returns a range of the addresses, since a limit can hold back a million. */
  items: (offset: number, limit: number) => Item[];
  /** These are the pages that it harms. */
  pages: Item[];
  /** A patch would fetch these. */
  gaps: Gap[];
  /** A trap's finding has here the rule that would keep the trap out. */
  exclusion?: Rule;
  /** A finding about pages that were left alone has here the reason that they share. */
  reason?: Reason;
}

type Given = Pick<FullFinding, 'seed' | 'kind' | 'severity' | 'title' | 'remedy'> & Partial<FullFinding>;

/** `group` tells the finding from others of its seed and kind. It is part of keys in the journal. */
export function newFinding(group: string, given: Given): FullFinding {
  const id = [given.kind, given.seed, group].join(' ').trim();
  return { id, cause: null, actions: [], count: 0, pageCount: 0, items: () => [], pages: [], gaps: [], ...given };
}

export function itemOf({ url, via }: Pick<Entry, 'url' | 'via'>): Item {
  return { url, detail: via === null ? '' : `Found on ${via}`, page: via };
}

export function listing(items: Item[]): Pick<FullFinding, 'count' | 'items'> {
  return { count: items.length, items: (offset, limit) => items.slice(offset, offset + limit) };
}

/** Returns a phrase such as "1 page is" or "2 pages are". */
export function counted(count: number, noun: string, verbForOne: string, verbForMany: string): string {
  return `${formatCount(count, noun)} ${count === 1 ? verbForOne : verbForMany}`;
}
