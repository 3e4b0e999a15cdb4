import { api } from './api.ts';
import { askOperator } from './operator-prompt.ts';
import { notePlace } from './place.ts';
import { takeProgress, useApp } from './store.ts';

export async function startCapture(
  seeds: string[],
  kind: 'full' | 'test' | 'byHand' = 'full',
  place = notePlace(),
): Promise<void> {
  if (!(await askOperator()) || !place.isInArchive()) return;
  const crawl = await api.call('crawls.start', { seeds, kind });
  if (place.isInArchive()) takeProgress(crawl);
  if (place.isOnScreen()) useApp.setState({ screen: 'captures', seedFilter: null });
}
