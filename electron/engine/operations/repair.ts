import { Problem } from '../../../shared/problem.ts';
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import { Repairs } from '../../quality/repair/repairs.ts';
import type { Engine } from '../engine.ts';

/** Runs a check or a repair of one crawl as a job. Only one runs at a time. */
export async function runRepair<Result>(
  engine: Engine,
  label: string,
  crawlId: string,
  work: (repairs: Repairs) => Promise<Result>,
): Promise<Result> {
  const { crawls, workspace } = engine.session;
  if (engine.jobs.list().some(({ kind }) => kind === 'repair'))
    throw new Problem('A check or repair is already running. Wait for it to end, or stop it.');
  if (workspace.running?.record.folder.id === crawlId)
    throw new Problem('The capture is still running. Wait for it to end.');
  const start = (record: () => CrawlRecord) => {
    const crawl = workspace.run(record, engine.tools);
    crawls.follow(crawl, { isPartOfOtherWork: true });
    return crawl;
  };
  const { browser } = engine.tools;
  return engine.jobs.run(label, (task) => work(new Repairs(crawlId, { workspace, browser, start, task })), 'repair');
}
