import type { backupMethods } from '../../../shared/api/backups.ts';
import type { Handlers } from '../../../shared/api/contract.ts';
import type { exportLogMethods } from '../../../shared/api/export-log.ts';
import { listBackups } from '../../exchange/backup/backup.ts';
import { loggedExports, setIdentifier, withoutSeedCrawls } from '../../exchange/export-log/export-log.ts';
import { undepositedCrawls } from '../../exchange/export-log/deposits.ts';
import type { Engine } from '../engine.ts';
import { typedPath } from '../folders.ts';
import { backUpTo } from '../operations/backup.ts';

/** These methods tell where copies of the archive's content have gone. */
export function custodyHandlers(
  engine: Engine,
): Pick<Handlers, keyof typeof exportLogMethods | keyof typeof backupMethods> {
  const workspace = () => engine.session.workspace;
  return {
    'exportLog.list': (only) => {
      const seeds = only?.seeds && new Set(only.seeds);
      return loggedExports(engine.archive)
        .filter(({ seedCrawls }) => !seeds || seedCrawls.some(({ seed }) => seeds.has(seed)))
        .map(withoutSeedCrawls);
    },
    'exportLog.setIdentifier': ({ id, identifier }) =>
      workspace().write(() => setIdentifier(engine.archive, id, identifier)),
    'exportLog.undeposited': () => undepositedCrawls(engine.session.workspace.catalog),
    'backups.run': ({ folder }) => backUpTo(engine, typedPath(folder)),
    'backups.list': () => listBackups(engine.archive),
  };
}
