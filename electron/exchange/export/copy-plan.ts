import type { Archive } from '../../archive/archive.ts';
import { type Capture, isRendering, RENDERINGS } from '../../archive/capture.ts';
import type { Access } from '../../catalog/access/access.ts';
import { isSuperseded } from '../../replay/lookup.ts';
import { stepOf, type Task, withProgress } from '../../task.ts';
import type { Losses } from './losses.ts';

/** A plan names the captures that leave. */
export interface CopyPlan {
  chosen: Set<number>;
  /** This adds the renderings and originals that the chosen ones need, and gives the size of each. */
  all: Map<number, number>;
  /** Replay shows another of the leaving captures in place of each of these, so an index leaves them out. */
  superseded: Set<number>;
  withheld: number;
  withdrawn: number;
}

/** Tells whether a revisit can leave as one. Other programs look for an original only among the responses to GET. */
export function mayReferTo(revisit: Capture, original: Capture, access: Access): boolean {
  return original.type === 'response' && !revisit.requestKey && !original.requestKey && access.allowsCapture(original);
}

interface Rules {
  access: Access;
  losses: Losses;
  /** If this is set, a revisit brings along an original that was not chosen. Otherwise it leaves as a full response. */
  takesOriginals: boolean;
}

/** Yields the captures that may leave and are not lost, and counts the others in `left`. */
export async function* leavingAmong(
  archive: Archive,
  ids: number[],
  { access, losses }: Pick<Rules, 'access' | 'losses'>,
  left: Pick<CopyPlan, 'withheld' | 'withdrawn'>,
  task: Task,
): AsyncGenerator<Capture> {
  for await (const capture of withProgress(archive.captures.byIds(ids), task, ids.length)) {
    if (!access.allowsCapture(capture)) {
      if (!isRendering(capture)) left[capture.withdrawn ? 'withdrawn' : 'withheld']++;
    } else if (await losses.canCopy(capture)) yield capture;
    else if (!isRendering(capture)) losses.captures++;
  }
}

export async function planCopy(archive: Archive, ids: number[], rules: Rules, task: Task): Promise<CopyPlan> {
  const { captures } = archive;
  const { access, losses, takesOriginals } = rules;
  const plan: CopyPlan = { chosen: new Set(), all: new Map(), superseded: new Set(), withheld: 0, withdrawn: 0 };
  for await (const capture of leavingAmong(archive, ids, rules, plan, stepOf(task, 0, 0.8))) {
    plan.chosen.add(capture.id);
    const ofPage = RENDERINGS.flatMap((kind) => captures.inCrawl(capture.crawl, `urn:${kind}:${capture.url}`));
    const needed = [capture];
    for (const part of ofPage) if (access.allowsCapture(part) && (await losses.canCopy(part))) needed.push(part);
    const original = takesOriginals && capture.type === 'revisit' ? captures.originalOf(capture) : undefined;
    if (original && mayReferTo(capture, original, access)) needed.push(original);
    for (const one of needed) plan.all.set(one.id, one.size);
  }
  for await (const id of withProgress([...plan.all.keys()], stepOf(task, 0.8, 1))) {
    if (isSuperseded(archive, captures.byId(id) as Capture, (other) => plan.all.has(other.id))) plan.superseded.add(id);
  }
  return plan;
}
