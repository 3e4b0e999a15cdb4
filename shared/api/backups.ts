import { z } from 'zod';
import { formatBytes, formatCount } from '../quantities.ts';
import { method } from './method.ts';

export const backupResult = z.object({
  path: z.string(),
  copied: z.int(),
  bytes: z.number(),
  unchanged: z.int(),
  /** These files were erased from the archive, and so from the backup. */
  removed: z.int(),
  /** Each sentence names a file that is damaged in the archive, or that only the backup still has. */
  faults: z.array(z.string()),
});
export type BackupResult = z.infer<typeof backupResult>;

const backup = backupResult.extend({ at: z.number(), author: z.string() });
export type Backup = z.infer<typeof backup>;

export const backupMethods = {
  /** `folder` is an empty folder, an earlier backup of this archive, or a folder in which to make one. */
  'backups.run': method(z.object({ folder: z.string().min(1).max(4096) }), backupResult),
  /** Returns the backups, the latest first. */
  'backups.list': method(z.void(), z.array(backup)),
};

export function describeBackup({ path, copied, bytes, unchanged, removed, faults }: BackupResult): string {
  return [
    `Copied ${formatCount(copied, 'new file')} (${formatBytes(bytes)}) to ${path}.`,
    `Read back ${formatCount(copied + unchanged, 'file')} there.`,
    ...(removed > 0 ? [`Removed ${formatCount(removed, 'erased file')} from it.`] : []),
    ...(faults.length > 0 ? [`${formatCount(faults.length, 'file needs', 'files need')} a look.`] : []),
  ].join(' ');
}
