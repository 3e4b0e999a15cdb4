import { type Judgement, VERDICT_WORDS } from '../../../shared/api/sign-off.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { parseAddress } from '../../../shared/url/address.ts';
import { Archive } from '../../archive/archive.ts';
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { Findings } from '../../quality/findings/findings.ts';
import { listAssessable } from '../../quality/findings/assessed-crawl.ts';
import { Repairs } from '../../quality/repair/repairs.ts';
import { signOffSeeds } from '../../quality/review/sign-off.ts';
import { showUntilDone, toolsOf } from './capture.ts';
import { withWorkspace } from './open-archive.ts';
import { printable, printLine } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';
import { stopSignal } from './terminal/signals.ts';
import { progressLines } from './terminal/progress.ts';

const ITEMS_IN_JSON = 1000;

interface QualityOptions extends Options {
  capture?: string;
  seed?: string;
}

async function print(findings: Findings, { json }: Options, outcome: string | undefined): Promise<void> {
  const capture = findings.assessed.id;
  if (json) return printLine(JSON.stringify({ capture, outcome, ...findings.assessment(ITEMS_IN_JSON) }));
  const { findings: all, seeds, pages, checked, signOffs } = findings.assessment();
  const lines = all.flatMap(({ severity, isKnown, title, seed, pageCount, remedy, examples, count }) => [
    `${(isKnown ? 'known' : severity).padEnd(6)} ${title}${pageCount > 0 ? `, on ${formatCount(pageCount, 'page')}` : ''}`,
    ...[
      ...(seeds.length > 1 ? [`Seed: ${seed}`] : []),
      ...examples.map(({ url, detail }) => `${url}  ${detail}`),
      ...(count > examples.length ? [`and ${(count - examples.length).toLocaleString('en')} more`] : []),
      remedy,
    ].map((line) => `       ${line}`),
  ]);
  const found = all.length > 0 ? formatCount(all.length, 'finding') : 'No findings';
  lines.push(`${found}. Replay has been checked for ${checked.toLocaleString('en')} of ${formatCount(pages, 'page')}.`);
  for (const { seed, verdict, name, at, changedAt } of signOffs) {
    const since = changedAt ? ' The capture changed after the sign-off.' : '';
    lines.push(`${seed}: ${VERDICT_WORDS[verdict]} by ${name} on ${at.slice(0, 10)}.${since}`);
  }
  for (const line of outcome ? [...lines, outcome] : lines) await printLine(printable(line));
}

/** Does the work on the chosen capture, and prints its findings as they stand after that. */
function judge(options: QualityOptions, work: (repairs: Repairs, workspace: Workspace) => Promise<string | void>) {
  return withWorkspace(Archive.write(options.archive), async (workspace) => {
    const capture = options.capture ?? listAssessable(workspace.archive)[0]?.id;
    if (!capture) throw new Problem(`${options.archive} has no capture yet. Start one with: stillweb capture URL`);
    const signal = stopSignal(new Problem('It was stopped. What was done by then is kept.'));
    const report = progressLines((done, total) => `${done.toLocaleString('en')} of ${formatCount(total, 'page')}`);
    const tools = toolsOf(workspace);
    const start = (record: () => CrawlRecord) => {
      const crawl = workspace.run(record, tools);
      void showUntilDone(crawl);
      return crawl;
    };
    const repairs = new Repairs(capture, { workspace, ...tools, start, task: { signal, report } });
    const outcome = await work(repairs, workspace);
    await print(await repairs.findings(), options, outcome ?? undefined);
  });
}

function chosenSeeds({ assessed }: Findings, { seed }: QualityOptions): string[] {
  if (seed === undefined) return assessed.seeds;
  const url = parseAddress(seed).href;
  if (!assessed.seeds.includes(url)) throw new Problem(`${url} is not a seed of this capture. Name one of its own.`);
  return [url];
}

export function check(options: QualityOptions & { replay: boolean }): Promise<void> {
  return judge(options, async (repairs) => (options.replay ? repairs.check() : undefined));
}

export function patch(options: QualityOptions): Promise<void> {
  return judge(options, async (repairs) => {
    if ((await repairs.findings()).unchecked.length > 0) await repairs.check();
    return repairs.patch();
  });
}

export function deeper(options: QualityOptions & { levels: number | 'all' }): Promise<void> {
  return judge(options, async (repairs) => {
    const findings = await repairs.findings();
    const chosen = new Set(chosenSeeds(findings, options));
    const seeds = findings.all.filter(({ kind, seed }) => kind === 'depth' && chosen.has(seed)).map(({ seed }) => seed);
    if (seeds.length === 0) return 'No link lies beyond the depth limit.';
    return repairs.goDeeper(seeds, options.levels === 'all' ? null : options.levels);
  });
}

export function review(options: QualityOptions & Judgement): Promise<void> {
  const { verdict, name, note } = options;
  return judge(options, async (repairs, workspace) => {
    const findings = await repairs.findings();
    const seeds = chosenSeeds(findings, options);
    workspace.write(() => signOffSeeds(findings, workspace.reviews, seeds, { verdict, name, note }));
  });
}
