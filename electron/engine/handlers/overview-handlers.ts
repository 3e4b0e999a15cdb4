import { writeFile } from 'node:fs/promises';
import type { Handlers } from '../../../shared/api/contract.ts';
import type { overviewMethods, Period } from '../../../shared/api/overview.ts';
import { nameOfSite } from '../../../shared/url/readable.ts';
import { writeWhole } from '../../archive/whole-file.ts';
import { overviewOf } from '../../overview/overview.ts';
import { type ReportedSite, reportOn, withoutNames } from '../../overview/period-report.ts';
import { formatPeriodReport } from '../../overview/report-files.ts';
import { siteCaptures } from '../../overview/site-captures.ts';
import { siteHistories } from '../../overview/site-histories.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';
import { listSites } from '../sites.ts';

export function overviewHandlers(engine: Engine): Pick<Handlers, keyof typeof overviewMethods> {
  function holdings() {
    const { workspace } = engine.session;
    const captures = siteCaptures(workspace, workspace.summaries()).filter(({ awaitsVerdict }) => !awaitsVerdict);
    const sites = listSites(workspace).map((site) => ({ ...site, name: nameOfSite(site) }));
    return { sites, captures };
  }

  function report(period: Period) {
    const { sites, captures } = holdings();
    return reportOn(siteHistories(sites, captures, period.collection), period);
  }

  return {
    'overview.get': ({ collection }) => overviewOf(engine.archive, holdings(), collection),
    'overview.period': (period) => {
      const { collections, total } = report(period);
      return { collections, total };
    },
    'overview.savePeriod': ({ format, destination, ...period }) =>
      engine.jobs.run('Saving the report', async (task) => {
        const { archive, access } = await engine.updatedCatalog(task);
        if (access.problem) throw access.problem;
        const mayName = ({ url, captures }: ReportedSite) =>
          access.allowsSeed(url) && captures.every(({ seed }) => access.allowsSeed(seed));
        const shareable = withoutNames(report(period), mayName);
        const content = await formatPeriodReport(shareable, archive.name, format);
        const path = pathAt(destination, `.${format}`);
        await writeWhole(path, (draft) => writeFile(draft, content));
        return { path, unnamed: shareable.sites.filter(({ url }) => url === '').length };
      }),
  };
}
