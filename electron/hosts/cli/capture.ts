import type { Operator } from '../../../shared/api/operator.ts';
import type { PassedSeed } from '../../../shared/api/seeds.ts';
import type { OwnSettings } from '../../../shared/api/settings.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';
import { readSeedArguments } from './seed-arguments.ts';
import type { Engine } from '../../engine/engine.ts';
import { judgeTest } from '../../engine/operations/erase.ts';
import { passedOverAmong } from '../../seeds/passed-over.ts';
import { finishCatalog, writing } from './host.ts';
import { type CrawlResult, printCrawl, resultOf } from './summary.ts';

async function untilEnded(engine: Engine): Promise<CrawlResult> {
  return resultOf(engine, await engine.session.crawls.ended());
}

export async function capture(
  addresses: string[],
  settings: OwnSettings,
  options: Options & { column?: string; test?: boolean; refresh?: boolean; operator: Partial<Operator> },
): Promise<void> {
  const given = await readSeedArguments(addresses, options.column);
  given.refused.slice(0, given.count === 0 ? -1 : undefined).forEach(warn);
  if (given.count === 0)
    throw new Problem(given.refused.at(-1) ?? 'There is no address to capture. Give one like https://example.org/');
  let passedOver: PassedSeed[] = [];
  const crawl = (engine: Engine) => {
    const { workspace, crawls } = engine.session;
    const { url, email } = options.operator;
    const known = workspace.profile.settings.operator;
    if ((url ?? email) !== undefined)
      workspace.profile.update({ operator: { url: url ?? known?.url ?? '', email: email ?? known?.email ?? '' } });
    const urls = given.addTo(workspace, settings).map((row) => row.url);
    passedOver = passedOverAmong(workspace.seeds, urls);
    crawls.start(urls, options.test ? 'test' : 'full', { refresh: options.refresh });
    return untilEnded(engine);
  };
  const result = await writing(options.archive, crawl, { create: true, catalogs: false });
  await printCrawl(result, options, { refused: given.refused, passedOver });
}

export async function resume(options: Options): Promise<void> {
  const crawl = async (engine: Engine) => {
    const { workspace, crawls } = engine.session;
    const summaries = workspace.summaries();
    const [latest] = summaries;
    if (!latest) throw new Problem(`${options.archive} has no capture to resume. Start one with: stillweb capture URL`);
    // What failed in a finished capture is tried again only if no later one has been made.
    const unfinished = summaries.find(({ resumable, state }, at) => resumable && (state !== 'finished' || at === 0));
    if (unfinished) {
      crawls.resume(unfinished.id);
      return untilEnded(engine);
    }
    await finishCatalog(engine);
    warn('Every capture is finished; there is nothing to resume.');
    if (options.json) await printLine(JSON.stringify(latest));
    return undefined;
  };
  const result = await writing(options.archive, crawl, { catalogs: false });
  if (result) await printCrawl(result, options);
}

export async function discard(options: Options): Promise<void> {
  const discarded = await writing(options.archive, async (engine) => {
    const tests = engine.session.workspace.summaries().filter(({ awaitsVerdict }) => awaitsVerdict);
    for (const { id } of tests) await judgeTest(engine, id, false);
    return tests.map(({ id }) => id);
  });
  await printLine(
    options.json ? JSON.stringify({ discarded }) : `${formatCount(discarded.length, 'test capture')} discarded.`,
  );
}
