import { nextDue } from '../../shared/repetition.ts';
import type { Workspace } from './workspace.ts';

/** When each seed is to be captured again: one period after the start of its last full capture. */
export function dueTimes(workspace: Workspace): { url: string; dueAt: number }[] {
  const last = new Map<string, number>();
  for (const { startedAt, seeds } of workspace
    .summaries()
    .filter(({ kind }) => kind === 'full')
    .reverse()) {
    for (const { url } of seeds) last.set(url, startedAt);
  }
  return [...last].flatMap(([url, startedAt]) => {
    const dueAt = workspace.seeds.find(url) ? nextDue(workspace.seeds.get(url).settings.repeat, startedAt) : Infinity;
    return Number.isFinite(dueAt) ? [{ url, dueAt }] : [];
  });
}

/** Captures that fall due while the archive is open start by themselves. Those that were missed are only offered. */
export class Timetable {
  private readonly openedAt = Date.now();

  constructor(private readonly workspace: Workspace) {}

  missed(): { url: string; dueAt: number }[] {
    return dueTimes(this.workspace).filter(({ dueAt }) => dueAt <= this.openedAt);
  }

  dueNow(): string[] {
    const due = dueTimes(this.workspace).filter(({ dueAt }) => dueAt > this.openedAt && dueAt <= Date.now());
    return due.map(({ url }) => url);
  }
}
