// Sorts and filters the rows of the seed sheet.
import type { ListedSeed } from '../../../../shared/api/seeds.ts';
import type { SiteStatus } from '../../../../shared/api/sites.ts';
import { statusOf, TROUBLED } from '../../../../shared/sheet/status.ts';
import type { SeedColumn } from './columns.tsx';

export interface View {
  words: string;
  status: SiteStatus | 'surveyTrouble' | 'trouble' | 'passedOver' | 'all';
  /** The column is named by its key. */
  sorting: { column: string; isDescending: boolean } | null;
}

export const PLAIN_VIEW: View = { words: '', status: 'all', sorting: null };

/** `order` lists the visible slots among the `slotCount` that existed when the rows were arranged. */
export interface Arrangement {
  order: number[];
  slotCount: number;
}

const COLLATOR = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

function hasStatus(seed: ListedSeed, status: View['status']): boolean {
  if (status === 'surveyTrouble') return seed.survey?.isReachable === false;
  if (status === 'trouble') return TROUBLED.some((one) => one === seed.lastCapture?.status);
  if (status === 'passedOver') return seed.passedOver !== undefined;
  return status === 'all' || statusOf(seed) === status;
}

function compare(one: string | number, other: string | number): number {
  return typeof one === 'number' && typeof other === 'number' ? one - other : COLLATOR.compare(`${one}`, `${other}`);
}

/** Empty slots are kept, so that a row whose removal is undone shows again. */
export function arrange(slots: (ListedSeed | undefined)[], columns: SeedColumn[], view: View): Arrangement {
  const words = view.words.toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = (seed: ListedSeed) => {
    const text = columns
      .map((column) => (column.searchText ?? column.text)(seed))
      .join('\n')
      .toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const order = [...slots.keys()].filter((slot) => {
    const seed = slots[slot];
    return !seed || (hasStatus(seed, view.status) && (words.length === 0 || hasWords(seed)));
  });

  const column = columns.find(({ key }) => key === view.sorting?.column);
  if (column) {
    const keys = slots.map((seed) => (seed ? (column.sortKey ?? column.text)(seed) : ''));
    const sign = view.sorting?.isDescending ? -1 : 1;
    order.sort((one, other) => {
      const [first = '', second = ''] = [keys[one], keys[other]];
      // Empty cells go last in either direction.
      return Number(first === '') - Number(second === '') || sign * compare(first, second);
    });
  }
  return { order, slotCount: slots.length };
}

/** Rows that were added after arranging come last, where they were typed. */
export function rowsOf({ order, slotCount }: Arrangement, slots: (ListedSeed | undefined)[]): ListedSeed[] {
  return [...order.map((slot) => slots[slot]), ...slots.slice(slotCount)].filter((seed) => seed !== undefined);
}
