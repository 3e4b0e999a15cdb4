import { api } from './api.ts';
import { goTo } from './navigation.ts';
import { promptForOperator } from './operator-prompt.ts';
import { notePlace } from './place.ts';
import { takeProgress } from './store.ts';

export async function startCapture(
  seeds: string[],
  kind: 'full' | 'test' | 'byHand' = 'full',
  place = notePlace(),
): Promise<void> {
  if (!(await promptForOperator()) || !place.isInArchive()) return;
  const crawl = await api.call('crawls.start', { seeds, kind });
  if (crawl && place.isInArchive()) takeProgress(crawl);
  if (place.isOnScreen()) goTo({ capture: crawl?.id ?? null });
}
