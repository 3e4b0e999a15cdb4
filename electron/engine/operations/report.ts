import { reportOfCapture } from '../../quality/report/capture-report.ts';
import type { Report } from '../../quality/report/report.ts';
import type { Task } from '../../task.ts';
import type { Engine } from '../engine.ts';

/** Returns a crawl's report without what may not leave the archive. It throws while access cannot be decided. */
export async function shareableReport(engine: Engine, crawl: string, include: string[], task: Task): Promise<Report> {
  const { archive, access } = await engine.updatedCatalog(task);
  if (access.problem) throw access.problem;
  return reportOfCapture(archive, crawl, { access: access.including(include).withWithdrawn(), task });
}
