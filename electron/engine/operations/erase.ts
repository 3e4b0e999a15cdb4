import type { Erasure, ErasurePreview, ErasureTarget } from '../../../shared/api/erasure.ts';
import { Problem } from '../../../shared/problem.ts';
import { type Eraser, UnfinishedErasure } from '../../erasure/eraser.ts';
import { NothingToErase } from '../../erasure/select.ts';
import type { Task } from '../../task.ts';
import type { Engine } from '../engine.ts';

/** An import, export, check or backup holds on to captures by their places, which an erasure changes. */
async function runAlone<Result>(engine: Engine, label: string, work: (task: Task) => Promise<Result>) {
  const other = engine.jobs.list().find(({ kind }) => ['general', 'repair', 'backup'].includes(kind));
  if (other) throw new Problem(`Nothing can be erased during “${other.label}”. Wait for it to end, or stop it.`);
  // A job that fails after Stop counts as stopped, which would hide that the erasure was committed.
  let unfinished: UnfinishedErasure | undefined;
  const noteFailure = (error: unknown): never => {
    if (error instanceof UnfinishedErasure) unfinished = error;
    throw unfinished ?? error;
  };
  return engine.jobs.run(label, (task) => work(task).catch(noteFailure)).catch(noteFailure);
}

/** A target of which the archive holds nothing is passed over, unless that is so for all. */
async function previewEach(eraser: Eraser, targets: ErasureTarget[], task: Task): Promise<ErasurePreview[]> {
  const previews: ErasurePreview[] = [];
  let nothing: NothingToErase | undefined;
  for (const target of targets) {
    try {
      previews.push(await eraser.preview(target, task));
    } catch (error) {
      if (!(error instanceof NothingToErase)) throw error;
      nothing ??= error;
    }
  }
  if (nothing && previews.length === 0) throw nothing;
  return previews;
}

export function previewErasures(engine: Engine, targets: ErasureTarget[]): Promise<ErasurePreview[]> {
  const { eraser } = engine.session.workspace;
  return engine.jobs.run('Finding what would be erased', (task) => previewEach(eraser, targets, task), 'routine');
}

export async function previewErasure(engine: Engine, target: ErasureTarget): Promise<ErasurePreview> {
  const [preview] = await previewErasures(engine, [target]);
  return preview as ErasurePreview;
}

export function erase(engine: Engine, target: ErasureTarget, reason: string): Promise<Erasure> {
  const { eraser } = engine.session.workspace;
  return runAlone(engine, 'Erasing', (task) => eraser.erase(target, reason, task));
}

export async function judgeTest(engine: Engine, id: string, keep: boolean): Promise<void> {
  const { workspace } = engine.session;
  if (keep) await workspace.judgeTest(id, true);
  else await runAlone(engine, 'Discarding the test', (task) => workspace.judgeTest(id, false, task));
}
