import type { Handlers } from '../../../shared/api/contract.ts';
import type { Decision, eprintMethods, Site } from '../../../shared/api/eprints.ts';
import { withoutUnset } from '../../../shared/api/settings.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { retryPostScript } from '../../eprints/candidates.ts';
import { candidatesOf, countLackingGhostscript, funnelOf, harvestsIn } from '../../eprints/funnel.ts';
import { refreshing, wasDown } from '../../eprints/sites.ts';
import { coauthorsOf } from '../../eprints/works/authors.ts';
import { joining, judging, splitting } from '../../eprints/works/decisions.ts';
import { countBySite, countWorks, findWork, leadsOf, listWorks } from '../../eprints/works/listing.ts';
import { formatNamed, runExport } from '../../exchange/export/export.ts';
import { Selection } from '../../exchange/export/selection.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';
import { dueTimes } from '../schedule.ts';
import type { Workspace } from '../workspace.ts';

function sitesOf(workspace: Workspace): Site[] {
  const due = new Map(dueTimes(workspace).map(({ url, dueAt }) => [url, dueAt]));
  const works = countBySite(workspace.archive.cache);
  return workspace.listSeeds().flatMap(({ url, lastCapture }) => {
    const { kind, retired, repeat } = workspace.seeds.get(url).settings;
    if (kind !== 'eprints') return [];
    const last = lastCapture?.isTest ? null : lastCapture;
    const isDown = !retired && last !== null && wasDown(last.status);
    return {
      url,
      isRetired: retired,
      repeat,
      last,
      wasDown: isDown,
      dueAt: due.get(url) ?? null,
      works: works.get(url) ?? 0,
    };
  });
}

export function eprintHandlers(engine: Engine): Pick<Handlers, keyof typeof eprintMethods> {
  const workspace = () => engine.session.workspace;
  const cache = () => workspace().archive.cache;
  const decide = (decisions: Decision[]) => {
    const { eprints, archive } = workspace();
    return eprints.decide(decisions).catch((error: unknown) => Promise.reject(asDiskProblem(error, archive.path)));
  };
  return {
    'eprints.overview': ({ crawl }) => {
      const harvests = harvestsIn(cache());
      const shown = crawl ?? harvests[0];
      return {
        harvests,
        funnel: shown ? funnelOf(cache(), shown) : null,
        works: countWorks(cache()),
        lackingGhostscript: countLackingGhostscript(cache()),
        isJudging: workspace().eprints.isJudging,
      };
    },
    'eprints.candidates': ({ crawl, stage, offset, limit }) => candidatesOf(cache(), crawl, stage, offset, limit),
    'eprints.works': ({ offset, limit, ...query }) => listWorks(workspace().catalog, query, offset, limit),
    'eprints.work': ({ id }) => findWork(workspace().catalog, id) ?? null,
    'eprints.coauthors': ({ author }) => coauthorsOf(cache(), author),
    'eprints.sites': () => sitesOf(workspace()),
    'eprints.changeSites': ({ urls, ...settings }) => void workspace().addSeeds(urls, withoutUnset(settings)),
    'eprints.harvest': ({ urls, refresh }) => {
      const seeds = workspace().seeds.getAll(urls);
      return engine.session.supervisor.follow(
        workspace().start(refresh ? seeds.map(refreshing) : seeds, engine.tools, 'full'),
      );
    },
    'eprints.retryPostScript': () => retryPostScript(cache()),
    'eprints.judge': ({ id, verdict }) => decide(judging(cache(), id, verdict)),
    'eprints.split': ({ url }) => decide(splitting(cache(), url)),
    'eprints.join': ({ id, other }) => decide(joining(cache(), id, other)),
    'eprints.undo': async (decisions) => void (await decide(decisions)),
    'eprints.export': ({ query, format: name, to }) =>
      engine.session.jobs.run(`Exporting ${to.name}`, async (task) => {
        const { catalog } = workspace();
        const format = formatNamed(name);
        await catalog.catchUp(task);
        const selection = new Selection(catalog, { records: leadsOf(cache(), query) });
        return runExport(selection, format, pathAt(to, format.extension), task);
      }),
  };
}
