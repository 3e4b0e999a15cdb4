import { basename } from 'node:path';
import { type Task, UNWATCHED } from '../../task.ts';
import { notALog, readLog } from './log-file.ts';
import { LogTable } from './log-table.ts';
import { Report } from './report.ts';

/** Returns the report of a Heritrix log, plain or gzipped. */
export async function reportOfLog(path: string, task: Task = UNWATCHED, name = basename(path)): Promise<Report> {
  const table = new LogTable();
  const { goodLines, ...reading } = await readLog(path, name, task, (line) => table.add(line));
  if (goodLines === 0) throw notALog(name);
  return Report.of(table, { name, ...reading });
}
