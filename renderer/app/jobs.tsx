import './jobs.css';
import { Square } from 'lucide-react';
import { create } from 'zustand';
import type { Job } from '../../shared/api/jobs.ts';
import { IconButton } from '../ui/button.tsx';
import { ProgressBar } from '../ui/feedback.tsx';
import { api } from './api.ts';
import { attempt } from './notices.tsx';

export interface ShownJob {
  label: string;
  share: number | undefined;
  stop: () => void;
}

/** Holds the engine's jobs, and by key the window's own. */
const useJobs = create<{ engine: Job[]; own: Record<string, ShownJob | undefined> }>(() => ({ engine: [], own: {} }));

export function takeJobs(engine: Job[]): void {
  useJobs.setState({ engine });
}

export function useOpeningJob(): Job | undefined {
  return useJobs(({ engine }) => engine.find(({ kind }) => kind === 'opening'));
}

/** A check or a repair may have been started before the window was reloaded. */
export function useRepairLabel(): string | undefined {
  return useJobs(({ engine }) => engine.find(({ kind }) => kind === 'repair')?.label);
}

export function showOwnJob(key: string, job: ShownJob | undefined): void {
  useJobs.setState(({ own }) => ({ own: { ...own, [key]: job } }));
}

export function JobCard({ label, share, stop, stopLabel = 'Stop' }: ShownJob & { stopLabel?: string }) {
  return (
    <div className="job">
      <div className="row">
        <span className="spacer">{label}</span>
        <IconButton icon={Square} label={stopLabel} onPress={stop} />
      </div>
      <ProgressBar share={share} />
    </div>
  );
}

export function RunningJobs() {
  const { engine, own } = useJobs();
  return (
    <>
      {Object.entries(own).map(([key, job]) => job && <JobCard key={key} {...job} />)}
      {engine
        .filter(({ kind }) => kind !== 'opening' && kind !== 'survey')
        .map(({ id, label, done, total }) => (
          <JobCard
            key={id}
            label={label}
            share={total > 0 ? done / total : undefined}
            stop={() => attempt(api.call('jobs.stop', { id }))}
          />
        ))}
    </>
  );
}
