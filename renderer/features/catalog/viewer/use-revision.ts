import { useState } from 'react';
import { create } from 'zustand';
import { api } from '../../../app/api.ts';
import { useInView } from '../../../app/page-in-view.ts';
import { isRunning } from '../../../app/store.ts';

const useRuns = create(() => ({ ended: 0 }));

api.on('crawls.progress', (crawl) => {
  const inView = useInView.getState().page;
  const isConcerned = inView === null || inView.crawl === crawl.id || crawl.kind === 'patch';
  if (isConcerned && !isRunning(crawl)) useRuns.setState(({ ended }) => ({ ended: ended + 1 }));
});

/** Counts, from 0, the runs that have ended and may have added to the page in view, such as a patch. */
export function useRevision(): number {
  const { ended } = useRuns();
  const [before] = useState(ended);
  return ended - before;
}
