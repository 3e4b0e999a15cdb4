import type { Handlers } from '../../../shared/api/contract.ts';
import type { crawlMethods } from '../../../shared/api/crawls.ts';
import { Problem } from '../../../shared/problem.ts';
import { adoptSettings } from '../../quality/repair/resume-crawl.ts';
import type { Engine } from '../engine.ts';
import { judgeTest } from '../operations/erase.ts';
import { captureSample } from '../self-test.ts';

const EXAMPLES = 200;

export function crawlHandlers(engine: Engine): Pick<Handlers, keyof typeof crawlMethods> {
  const workspace = () => engine.session.workspace;
  const crawls = () => engine.session.crawls;
  const running = () => {
    const crawl = workspace().running;
    if (!crawl) throw new Problem('The capture has ended.');
    return crawl;
  };
  return {
    'crawls.start': ({ seeds, kind }) =>
      kind === 'byHand' ? engine.session.exactWindows.recordByHand(seeds[0] ?? '') : crawls().startOrQueue(seeds, kind),
    'crawls.waiting': () => crawls().queue.list(),
    'crawls.dequeue': ({ id }) => crawls().queue.remove(id),
    'crawls.resume': ({ id }) => crawls().resume(id),
    'crawls.pause': ({ isPaused }) => {
      const { pauses, record } = running();
      if (isPaused) return pauses.begin('user');
      workspace().write(() => adoptSettings(record, workspace().seeds));
      pauses.end('user');
    },
    'crawls.stop': () => crawls().stop(),
    'crawls.exclude': ({ pattern, apply }) => {
      const urls = running().exclude(pattern, apply);
      return { count: urls.length, examples: urls.slice(0, EXAMPLES) };
    },
    'crawls.judgeTest': ({ id, keep }) => judgeTest(engine, id, keep),
    'crawls.missed': () => crawls().schedule.missed(),
    'crawls.list': () => workspace().summaries(),
    'crawls.urls': ({ id, outcome, limit, offset }) => workspace().record(id).urls(outcome, limit, offset),
    'crawls.sample': () => captureSample(engine),
  };
}
