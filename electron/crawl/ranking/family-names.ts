// A family is the addresses that one template of a site makes, such as `/posts/*/comments?reply={n}`.
import type { Discovery } from '../frontier/entry.ts';
import { withoutTokens } from '../traps/url-shape.ts';

/** A word must recur this often to count as a part of the template. */
const MIN_RECURRENCES = 3;
const MAX_WORDS = 2000;
const MAX_SLOTS = 5000;
const MAX_PARTS = 12;

export type Address = Pick<Discovery, 'url' | 'hops'>;

/** `fixed` is the text before the word: a separator, a parameter's name or a namespace. */
interface Part {
  fixed: string;
  word: string;
}

function partOf(separator: string, text: string): Part {
  const [, namespace = '', word = ''] = text.match(/^([a-z_]{1,20}:)?(.*)$/is) ?? [];
  if (/^\d+$/.test(word)) return { fixed: `${separator}${namespace}{n}`, word: '' };
  return { fixed: separator + namespace, word: word.length >= 12 ? withoutTokens(word) : word };
}

function partsOf(address: string): { origin: string; parts: Part[] } {
  // A hash route goes on where its document's address ends.
  const { origin, pathname, search } = new URL(address.replace('#', '%23'));
  const path = pathname.split('/').slice(1);
  // Older programs part their parameters with semicolons.
  const query = [...new Map(new URLSearchParams(search.replaceAll(';', '&')))].sort(([one], [other]) =>
    one < other ? -1 : 1,
  );
  const parts = [
    ...path.map((segment) => partOf('/', segment)),
    ...query.map(([name, value], at) => {
      const separator = at === 0 ? '?' : '&';
      return value === '' ? partOf(separator, name) : partOf(`${separator}${name.replace(/\d+/g, '0')}=`, value);
    }),
  ];
  return { origin, parts: parts.slice(0, MAX_PARTS) };
}

/** Learns which words of a site's addresses belong to a template, and which vary. */
export class FamilyNames {
  /** Counts the words at each place of each outline, which is an address without its words. */
  private readonly slots = new Map<string, Map<string, number>>();

  /** Counts the address's words, and returns the name of its family. */
  add(address: Address): string {
    return this.name(address, true);
  }

  /** The name of an address's family gets more exact as more addresses are added. */
  of(address: Address): string {
    return this.name(address, false);
  }

  private name({ url, hops }: Address, isNew: boolean): string {
    const { origin, parts } = partsOf(url);
    const outline = origin + parts.map(({ fixed }) => fixed).join('');
    const slots = parts.map(({ fixed, word }, at) => {
      const counts = word === '' ? undefined : this.count(`${at} ${outline}`, word, isNew);
      const variety = counts?.size ?? 0;
      // An item's name recurs too, once for each of its views, but there are many such names.
      const recurs = (counts?.get(word) ?? 0) >= Math.max(MIN_RECURRENCES, variety / 2);
      return { fixed, word, variety, recurs, isChoice: !fixed.startsWith('/') && variety > 1 };
    });
    // Every value recurs among the combinations of options. At most one option names the view, and none in a form.
    const choices = hops.endsWith('S') ? [] : slots.filter(({ isChoice }) => isChoice);
    const [view] = choices.sort((one, other) => one.variety - other.variety);
    const named = slots.map((slot) => {
      const isFixed = slot.word === '' || (slot.recurs && (!slot.isChoice || slot === view));
      return slot.fixed + (isFixed ? slot.word : '*');
    });
    return origin + named.join('');
  }

  private count(slot: string, word: string, isNew: boolean): Map<string, number> {
    const counts = this.slots.get(slot) ?? new Map<string, number>();
    if (isNew && (counts.size < MAX_WORDS || counts.has(word))) counts.set(word, (counts.get(word) ?? 0) + 1);
    if (this.slots.size < MAX_SLOTS) this.slots.set(slot, counts);
    return counts;
  }
}
