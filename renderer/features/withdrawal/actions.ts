// Withdraws and restores captures, and has every screen show the result.
import { useCallback } from 'react';
import type { TrashItem } from '../../../shared/api/trash.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { reloadCrawls } from '../../app/place.ts';
import { useApp } from '../../app/store.ts';
import { readableUrl } from '../../ui/format.ts';
import { useQuery } from '../../ui/use-query.ts';

export const WHAT_WITHDRAWING_DOES =
  'It leaves replay, records, search, serving and exports at once, and the capture before it stands again.';

/** The pane closes unless `keepsReplay` is set, since what it shows may be gone. */
export function showChange({ keepsReplay = false } = {}): void {
  useApp.setState(({ withdrawals, replaying }) => ({
    withdrawals: withdrawals + 1,
    replaying: keepsReplay ? replaying : null,
  }));
}

export function showErasure(): Promise<void> {
  showChange();
  return reloadCrawls();
}

export function useTrash(): { value?: TrashItem[]; error?: string } {
  const withdrawals = useApp((state) => state.withdrawals);
  // oxlint-disable-next-line exhaustive-deps -- a withdrawal is the reason to ask again
  return useQuery(useCallback(() => api.call('trash.list'), [withdrawals]));
}

export function describeCaptures(seeds: string[]): string {
  return seeds.length === 1
    ? `The capture of ${readableUrl(seeds[0] ?? '')} is`
    : `The captures of ${formatCount(seeds.length, 'seed')} are`;
}

export async function moveToTrash(crawl: string, seeds: string[]): Promise<void> {
  const set = (isTrashed: boolean) => api.call('trash.set', { crawl, seeds, isTrashed }).then(() => showChange());
  await set(true);
  notify({ message: `${describeCaptures(seeds)} in the trash.`, isProblem: false, undo: () => set(false) });
}

export async function restore({ crawl, seed, rejected }: TrashItem): Promise<void> {
  await api.call('trash.restore', { crawl, seeds: [seed] });
  showChange();
  const verdict = rejected ? ' It is no longer rejected, and can be signed off again.' : '';
  notify({ message: `${describeCaptures([seed])} restored.${verdict}`, isProblem: false });
}
