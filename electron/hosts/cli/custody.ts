import { resolve } from 'node:path';
import { describeBackup } from '../../../shared/api/backups.ts';
import { isDeposit } from '../../../shared/api/export-log.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { backUpTo } from '../../engine/operations/backup.ts';
import { loggedExports, setIdentifier, withoutSeedCrawls } from '../../exchange/export-log/export-log.ts';
import { undepositedCrawls } from '../../exchange/export-log/deposits.ts';
import { UNWATCHED } from '../../task.ts';
import type { Options } from './definitions/program.ts';
import { ifStopped, reading, writing } from './host.ts';
import { printable, printLine, warn } from './terminal/output.ts';

export interface ExportsOptions extends Options {
  undeposited?: true;
  export?: string;
  identifier?: string;
}

export async function exportsCommand({ archive: folder, json, undeposited, export: id, identifier }: ExportsOptions) {
  if (id !== undefined && identifier !== undefined)
    await writing(folder, ({ archive }) => setIdentifier(archive, id, identifier), { catalogs: false });
  await reading(folder, async (engine) => {
    const { archive } = engine;
    const logged = loggedExports(archive).filter((file) => file.id === (id ?? file.id));
    if (id !== undefined && logged.length === 0) throw new Problem(`This archive has no export ${id}.`);
    for (const one of undeposited ? undepositedCrawls(await engine.updatedCatalog(UNWATCHED)) : []) {
      const line = `${one.crawl} ${one.seed} ${one.isAccepted ? 'accepted' : 'not signed off'}`;
      await printLine(json ? JSON.stringify(one) : printable(line));
    }
    for (const one of undeposited ? [] : logged) {
      const kind = isDeposit(one) ? `deposit ${one.identifier}`.trim() : 'export';
      const line = `${one.id} ${one.format} ${kind}: ${formatCount(one.captures, 'capture')} to ${one.path}, sha256:${one.checksum.sha256}`;
      await printLine(json ? JSON.stringify(withoutSeedCrawls(one)) : printable(line));
    }
  });
}

export function backupCommand({ archive: folder, json, to }: Options & { to: string }): Promise<void> {
  const stopped = ifStopped('The backup was stopped. The next one goes on from here.');
  return writing(
    folder,
    async (engine) => {
      const result = await backUpTo(engine, resolve(to)).catch(stopped);
      await printLine(json ? JSON.stringify(result) : printable(describeBackup(result)));
      result.faults.forEach(warn);
      if (result.faults.length > 0) process.exitCode = 1;
    },
    { catalogs: false },
  );
}
