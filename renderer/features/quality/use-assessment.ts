import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import type { Assessment } from '../../../shared/api/quality.ts';
import { api } from '../../app/api.ts';
import { useRepairLabel } from '../../app/jobs.tsx';
import { attempt, notify } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { useScopeSeeds } from '../../app/scope.ts';
import { useRunningCrawl } from '../../app/store.ts';
import { reload } from '../../ui/queries.ts';

/** Long work outlives the screen that started it. */
const useWork = create<{ doing: string | undefined }>(() => ({ doing: undefined }));

/** Makes a change, tells what came of it, and has the findings asked for again. `doing` names long work. */
export function change(work: Promise<string | void>, doing?: string): void {
  if (doing) useWork.setState({ doing });
  const told = work.then((message) => message && notify({ message, isProblem: false }));
  attempt(
    told.finally(() => {
      if (doing) useWork.setState({ doing: undefined });
      reload('quality');
    }),
  );
}

interface Judged {
  assessment?: Assessment;
  error?: string;
  /** What keeps checks and repairs from starting now. */
  doing?: string;
}

function narrowed(assessment: Assessment, scope: Set<string>): Assessment {
  const { seeds, findings, signOffs, notes } = assessment;
  return {
    ...assessment,
    seeds: seeds.filter((seed) => scope.has(seed)),
    findings: findings.filter(({ seed }) => scope.has(seed)),
    signOffs: signOffs.filter(({ seed }) => scope.has(seed)),
    notes: notes.filter((note) => note.seeds.some((seed) => scope.has(seed))),
  };
}

export function useAssessment(capture: string, isWanted = true): Judged {
  const repair = useRepairLabel();
  const doing = useWork().doing ?? repair;
  const running = useRunningCrawl()?.id;
  // A running capture has no findings yet, and those from before a repair stay until it is over.
  const options = { isWanted: isWanted && running !== capture };
  const { value, error } = useEngine('quality.assess', { capture }, options);
  const scope = useScopeSeeds();
  const assessment = useMemo(() => (value && scope ? narrowed(value, scope) : value), [value, scope]);

  const hasUnread = (assessment?.unread ?? 0) > 0 && !doing;
  useEffect(() => {
    if (hasUnread) change(api.call('quality.readPages', { capture }));
  }, [capture, hasUnread]);
  return { assessment, error, doing: doing ?? (running && 'A capture is running') };
}
