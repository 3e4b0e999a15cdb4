import type { Handlers } from '../../../shared/api/contract.ts';
import type { reportMethods } from '../../../shared/api/reports.ts';
import { Problem } from '../../../shared/problem.ts';
import { saveReport } from '../../quality/report/formats/formats.ts';
import { ReportCache } from '../../quality/report/report-cache.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';
import type { Workspace } from '../workspace.ts';
import { shareableReport } from '../operations/report.ts';

export function reportHandlers(engine: Engine): Pick<Handlers, keyof typeof reportMethods> {
  const reportCaches = new WeakMap<Workspace, ReportCache>();
  function reportCache(): ReportCache {
    const { workspace } = engine.session;
    const found =
      reportCaches.get(workspace) ?? new ReportCache(workspace.archive, (label, work) => engine.jobs.run(label, work));
    reportCaches.set(workspace, found);
    return found;
  }

  return {
    'reports.openLog': ({ upload }) => engine.session.uploads.keep(upload, (path) => reportCache().openLog(path)),
    'reports.logs': () => reportCache().logs,
    'reports.overview': async ({ id }) => (await reportCache().latest(id)).overview,
    'reports.domains': async ({ id, seed }) => (await reportCache().report(id)).domainsOf(seed),
    'reports.urls': async ({ id, selection, order, offset, limit }) => {
      const [{ table }, lines] = await Promise.all([
        reportCache().report(id),
        reportCache().select(id, selection, order),
      ]);
      const bytes = lines.reduce((sum, line) => sum + table.size.at(line), 0);
      const urls = lines.slice(offset, offset + limit).map((line) => table.loggedUrl(line));
      return { total: lines.length, bytes, urls };
    },
    'reports.trail': async ({ id, line }) => {
      const { tracing } = await reportCache().report(id);
      const seed = tracing.seeds[line];
      if (seed === undefined) throw new Problem('The log has no such line. Open the report again.');
      return { seed, steps: tracing.trailTo(line) };
    },
    'reports.save': async ({ id, format, to, include }) => {
      const path = pathAt(to, `.${format}`);
      const isLog = reportCache().logs.some((log) => log.id === id);
      const report = await (isLog
        ? reportCache().report(id)
        : engine.jobs.run('Saving the report', (task) => shareableReport(engine, id, include, task)));
      await saveReport(report, format, path);
      return { path, withheld: report.withheld };
    },
  };
}
