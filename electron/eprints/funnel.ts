// Tells what became of the candidates of one crawl, as things stand now.
import { type Candidate, type Funnel, type Stage, stage } from '../../shared/api/eprints.ts';
import type { Candidates } from './tables/candidates.ts';

const FETCHED: Stage[] = ['unjudged', 'rejected', 'doubtful', 'merged', 'kept'];

function stagesUnder(name: Stage): Stage[] {
  return name === 'found' ? stage.options : name === 'fetched' ? FETCHED : [name];
}

export function funnelOf(candidates: Candidates, crawl: string): Funnel {
  const rows = candidates.countByStage(crawl);
  const total = (name: Stage) =>
    rows.reduce((sum, row) => sum + (stagesUnder(name).includes(row.stage) ? row.count : 0), 0);
  return Object.fromEntries(stage.options.map((name) => [name, total(name)])) as Funnel;
}

export function candidatesOf(
  candidates: Candidates,
  crawl: string,
  name: Stage,
  offset: number,
  limit: number,
): Candidate[] {
  return candidates.inStages(crawl, stagesUnder(name), offset, limit);
}
