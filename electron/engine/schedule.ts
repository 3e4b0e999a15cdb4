import { nextDue } from '../../shared/repetition.ts';
import { retryTime, wasDown } from '../eprints/sites.ts';
import type { Workspace } from './workspace.ts';

const CLOCK_TOLERANCE_MS = 86_400_000;

/** A seed is due one period after the start of its last full capture. An e-prints site that was down is due sooner. */
export function dueTimes(workspace: Workspace, addresses?: string[]): { url: string; dueAt: number }[] {
  const last = new Map<string, { startedAt: number; misses: number }>();
  const captures = workspace.summaries().filter(({ kind }) => kind === 'full');
  for (const { startedAt, seeds } of captures.reverse()) {
    for (const { url: named, status } of seeds) {
      if (addresses && !addresses.includes(named)) continue;
      const url = workspace.seeds.resolve(named)?.url;
      if (url) last.set(url, { startedAt, misses: wasDown(status) ? (last.get(url)?.misses ?? 0) + 1 : 0 });
    }
  }
  return [...last].flatMap(([url, { startedAt, misses }]) => {
    const { settings } = workspace.seeds.get(url);
    if (settings.retired || workspace.seeds.passedOver(url)) return [];
    const retryAt = settings.kind === 'eprints' ? retryTime(startedAt, misses) : Infinity;
    const due = Math.min(nextDue(settings.repeat, startedAt), retryAt);
    // A capture that is dated well ahead of the clock was made at an unknown time, so the next one is due.
    const dueAt =
      startedAt > Date.now() + CLOCK_TOLERANCE_MS && Number.isFinite(due) ? Date.now() - CLOCK_TOLERANCE_MS : due;
    return Number.isFinite(dueAt) ? [{ url, dueAt }] : [];
  });
}

/** Captures that fall due while the archive is open start by themselves. Those that were missed are only offered. */
export class Schedule {
  /** This is when the user opened the archive, which the engine may open again by itself. */
  openedAt = Date.now();

  constructor(private readonly workspace: Workspace) {}

  missed(): { url: string; dueAt: number }[] {
    return dueTimes(this.workspace).filter(({ dueAt }) => dueAt <= this.openedAt);
  }

  dueNow(): string[] {
    const due = dueTimes(this.workspace).filter(({ dueAt }) => dueAt > this.openedAt && dueAt <= Date.now());
    return due.map(({ url }) => url);
  }
}
