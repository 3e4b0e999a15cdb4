import { api } from './api.ts';
import { useApp } from './store.ts';

export interface Place {
  /** Work goes on with its next file only while this holds. */
  isInArchive(): boolean;
  /** Work shows its result only while this holds, and otherwise reports it in a notice. */
  isOnScreen(): boolean;
}

/** Notes where the user is as work begins. If they are elsewhere when it ends, they must be left there. */
export function notePlace(): Place {
  const { archive, screen } = useApp.getState();
  const isInArchive = () => useApp.getState().archive === archive;
  return { isInArchive, isOnScreen: () => isInArchive() && useApp.getState().screen === screen };
}

export async function reloadCrawls(place = notePlace()): Promise<void> {
  if (!place.isInArchive()) return;
  const crawls = await api.call('crawls.list');
  if (place.isInArchive()) useApp.setState({ crawls });
}
