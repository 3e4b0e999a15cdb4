import { setMaxListeners } from 'node:events';
import type { Handlers } from '../../../shared/api/contract.ts';
import type { Progress, surveyMethods } from '../../../shared/api/survey.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { parseAddress, withoutPassword } from '../../../shared/url/address.ts';
import { withExamination } from '../../survey/examine.ts';
import { SeedSearch } from '../../survey/suggest.ts';
import { Survey } from '../../survey/survey.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../../../shared/problem.ts';
import { PageFetcher } from '../../survey/page-fetcher.ts';
import type { Task } from '../../task.ts';
import { JobStopped } from '../jobs.ts';

const IDLE = { isRunning: false, done: 0, total: 0, error: null };

/** Starts a survey or a search for seeds as a job, whose progress its dialog polls. */
function startPolled<Work extends Survey | SeedSearch>(engine: Engine, label: string, work: Work) {
  const { network } = engine.tools;
  const fetchAll = async (task: Task) => {
    const ended = new AbortController();
    const signal = AbortSignal.any([task.signal, ended.signal]);
    setMaxListeners(0, signal);
    const fetcher = new PageFetcher(network, signal);
    try {
      await work.run(fetcher);
    } finally {
      // When one host's work fails, the other hosts' is still under way.
      ended.abort();
      fetcher.close();
    }
  };
  const job = engine.jobs.start(label, fetchAll, 'survey');
  let isRunning = true;
  let error: string | null = null;
  const ended = job.result
    .catch((failure: unknown) => (error = failure instanceof JobStopped ? null : messageOf(failure)))
    .finally(() => (isRunning = false));
  return {
    work,
    progress: (): Progress => ({ isRunning, error, done: work.done, total: work.total }),
    stop: async () => void (await Promise.all([job.stop(), ended])),
  };
}

export function surveyHandlers(engine: Engine): Pick<Handlers, keyof typeof surveyMethods> {
  let survey: ReturnType<typeof startPolled<Survey>> | undefined;
  let search: ReturnType<typeof startPolled<SeedSearch>> | undefined;

  return {
    'survey.start': ({ urls }) => {
      const { workspace } = engine.session;
      const allowed = workspace.seeds.getAll(urls).filter(({ url }) => !workspace.seeds.passedOver(url));
      const work = new Survey(allowed, (url, examination) => {
        // The row is read afresh: it may have been edited or removed while its page was on the way.
        const row = workspace.seeds.find(url);
        if (row) workspace.changeSeeds([], [withExamination(row, examination)]);
      });
      void survey?.stop();
      survey = startPolled(engine, 'Surveying', work);
    },
    'survey.progress': ({ from }) => ({
      ...(survey?.progress() ?? IDLE),
      findings: survey?.work.findings.slice(from) ?? [],
    }),
    'survey.stop': () => survey?.stop(),

    'suggest.start': ({ home }) => {
      const { workspace } = engine.session;
      const url = withoutPassword(parseAddress(home).href);
      const settings = workspace.seeds.settingsOf(workspace.seeds.find(url) ?? blankRow(url));
      void search?.stop();
      search = startPolled(engine, 'Looking for seeds', new SeedSearch({ url, settings }));
    },
    'suggest.progress': () => ({
      ...(search?.progress() ?? IDLE),
      pages: search?.work.pages ?? [],
      isCut: search?.work.isCut ?? false,
    }),
    'suggest.stop': () => search?.stop(),
  };
}
