import type { Handlers } from '../../../shared/api/contract.ts';
import type { Decision, eprintMethods, Site } from '../../../shared/api/eprints.ts';
import { withoutUnset } from '../../../shared/api/settings.ts';
import { addressesOf } from '../../../shared/sheet/addresses.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { candidatesOf, funnelOf } from '../../eprints/funnel.ts';
import { looksForPapers, wasDown } from '../../eprints/sites.ts';
import { joinDecisions, verdictDecisions, splitDecisions } from '../../eprints/works/decisions.ts';
import { findWork, listWorks } from '../../eprints/works/listing.ts';
import { formatNamed } from '../../exchange/export/export.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';
import { dueTimes } from '../schedule.ts';
import type { Workspace } from '../workspace.ts';
import { exportTo } from '../operations/export.ts';

function sitesOf(workspace: Workspace): Site[] {
  const due = new Map(dueTimes(workspace).map(({ url, dueAt }) => [url, dueAt]));
  const works = workspace.eprints.tables.works.countBySite();
  return workspace.listSeeds().flatMap((seed) => {
    const { url, lastCapture, passedOver } = seed;
    const settings = workspace.seeds.settingsOf(seed);
    if (!looksForPapers(settings)) return [];
    const { kind, retired, repeat } = settings;
    const last = lastCapture?.isTest ? null : lastCapture;
    const isDown = kind === 'eprints' && !retired && !passedOver && last !== null && wasDown(last.status);
    return {
      url,
      isWebSite: kind === 'site',
      isRetired: retired,
      passedOver,
      repeat,
      last,
      wasDown: isDown,
      dueAt: due.get(url) ?? null,
      works: addressesOf(seed).reduce((sum, address) => sum + (works.get(address) ?? 0), 0),
    };
  });
}

export function eprintHandlers(engine: Engine): Pick<Handlers, keyof typeof eprintMethods> {
  const workspace = () => engine.session.workspace;
  const tables = () => workspace().eprints.tables;
  const decide = (decisions: Decision[]) => {
    const { eprints, archive } = workspace();
    return eprints.decide(decisions).catch((error: unknown) => Promise.reject(asDiskProblem(error, archive.path)));
  };
  return {
    'eprints.overview': ({ crawl, sites }) => {
      const harvests = tables().candidates.crawls();
      const shown = crawl ?? harvests[0];
      return {
        harvests,
        funnel: shown ? funnelOf(tables().candidates, shown) : null,
        works: tables().works.countByVerdict(sites),
        lackingGhostscript: tables().files.countLackingGhostscript(),
        isJudging: workspace().eprints.isJudging,
      };
    },
    'eprints.candidates': ({ crawl, stage, offset, limit }) =>
      candidatesOf(tables().candidates, crawl, stage, offset, limit),
    'eprints.works': ({ offset, limit, ...query }) => listWorks(workspace().catalog, query, offset, limit),
    'eprints.work': ({ id }) => findWork(workspace().catalog, id) ?? null,
    'eprints.coauthors': ({ author }) => tables().works.coauthorsOf(author),
    'eprints.sites': () => sitesOf(workspace()),
    'eprints.changeSites': ({ urls, ...settings }) => void workspace().addSeeds(urls, withoutUnset(settings)),
    'eprints.harvest': ({ urls, refresh }) => engine.session.crawls.start(urls, 'full', { refresh }),
    'eprints.retryPostScript': () => tables().files.retryPostScript(),
    'eprints.judge': ({ id, verdict }) => decide(verdictDecisions(tables().files, id, verdict)),
    'eprints.split': ({ url }) => decide(splitDecisions(tables().files, url)),
    'eprints.join': ({ id, other }) => decide(joinDecisions(tables().files, id, other)),
    'eprints.undo': async (decisions) => void (await decide(decisions)),
    'eprints.export': async ({ query, format: name, to }) => {
      const format = formatNamed(name);
      const choose = () => ({
        records: tables()
          .works.find(query)
          .map(({ lead }) => lead),
      });
      return exportTo(engine, pathAt(to, format.extension), format, choose);
    },
  };
}
