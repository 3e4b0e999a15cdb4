// Withdraws and restores captures.
import type { TrashItem } from '../../../shared/api/trash.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { reloadCrawls } from '../../app/place.ts';
import { useApp } from '../../app/store.ts';

export const WHAT_WITHDRAWING_DOES =
  'It leaves replay, records, search, serving and exports at once, and the capture before it stands again.';

/** The pane closes after a withdrawal, since what it shows may be gone. */
export function closeReplay(): void {
  useApp.setState({ replaying: null });
}

export function showErasure(): Promise<void> {
  useApp.setState(({ erasures }) => ({ erasures: erasures + 1, replaying: null }));
  return reloadCrawls();
}

export function describeCaptures(seeds: string[]): string {
  return seeds.length === 1
    ? `The capture of ${readableUrl(seeds[0] ?? '')} is`
    : `The captures of ${formatCount(seeds.length, 'seed')} are`;
}

export async function moveToTrash(crawl: string, seeds: string[]): Promise<void> {
  const set = (isTrashed: boolean) => api.call('trash.set', { crawl, seeds, isTrashed }).then(closeReplay);
  await set(true);
  notify({ message: `${describeCaptures(seeds)} in the trash.`, isProblem: false, undo: () => set(false) });
}

export async function restore({ crawl, seed, rejected }: TrashItem): Promise<void> {
  await api.call('trash.restore', { crawl, seeds: [seed] });
  closeReplay();
  const verdict = rejected ? ' It is no longer rejected, and can be signed off again.' : '';
  notify({ message: `${describeCaptures([seed])} restored.${verdict}`, isProblem: false });
}
