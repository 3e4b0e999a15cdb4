import type { BackupResult } from '../../../shared/api/backups.ts';
import { Problem } from '../../../shared/problem.ts';
import { backUp } from '../../exchange/backup/backup.ts';
import type { Engine } from '../engine.ts';

export function backUpTo(engine: Engine, folder: string): Promise<BackupResult> {
  const { archive, running, eraser } = engine.session.workspace;
  if (running)
    throw new Problem('A capture is running, and would be backed up in part. Wait for it to end, or stop it.');
  if (eraser.isRunning) throw new Problem('Something is being erased. Back up when that is done.');
  if (engine.jobs.list().some(({ kind }) => kind === 'backup')) throw new Problem('A backup is running already.');
  return engine.jobs.run('Backing up', (task) => backUp(archive, folder, task), 'backup');
}
