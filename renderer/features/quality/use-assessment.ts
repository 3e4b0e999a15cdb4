import { useCallback, useEffect } from 'react';
import { create } from 'zustand';
import type { Assessment } from '../../../shared/api/quality.ts';
import { api } from '../../app/api.ts';
import { useEngineJobCount } from '../../app/jobs.tsx';
import { attempt, notify } from '../../app/notices.tsx';
import { useApp, useRunningCrawl } from '../../app/store.ts';
import { useQuery } from '../../ui/use-query.ts';

/** Long work outlives the screen that started it. `changes` counts what may have changed the findings. */
const useWork = create<{ doing: string | undefined; changes: number }>(() => ({ doing: undefined, changes: 0 }));

/** Makes a change, tells what came of it, and has the findings asked for again. `doing` names long work. */
export function change(work: Promise<string | void>, doing?: string): void {
  if (doing) useWork.setState({ doing });
  const told = work.then((message) => message && notify({ message, isProblem: false }));
  attempt(
    told.finally(() =>
      useWork.setState(({ changes }) => ({ changes: changes + 1, ...(doing && { doing: undefined }) })),
    ),
  );
}

interface Judged {
  assessment?: Assessment;
  error?: string;
  /** What keeps checks and repairs from starting now. */
  doing?: string;
}

export function useAssessment(capture: string): Judged {
  const { doing, changes } = useWork();
  const withdrawals = useApp((state) => state.withdrawals);
  // A check that was started before the window was reloaded is known only as a job of the engine.
  const jobs = useEngineJobCount();
  const running = useRunningCrawl()?.id;
  const isCapturing = running === capture;
  const ask = useCallback(
    // A running capture has no findings yet, and those from before a repair stay until it is over.
    () => (isCapturing ? new Promise<Assessment>(() => {}) : api.call('quality.assess', { capture })),
    // oxlint-disable-next-line exhaustive-deps -- a change is the reason to ask again
    [capture, isCapturing, changes, withdrawals, jobs],
  );
  const { value: assessment, error } = useQuery(ask);

  const hasUnread = (assessment?.unread ?? 0) > 0 && !doing;
  useEffect(() => {
    if (hasUnread) change(api.call('quality.readPages', { capture }));
  }, [capture, hasUnread]);
  return { assessment, error, doing: doing ?? (running && 'A capture is running') };
}
