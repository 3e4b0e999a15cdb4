import { type Judgement, VERDICT_WORDS } from '../../../shared/api/sign-off.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { describeDocuments } from '../../../shared/report/remarks.ts';
import { parseAddress } from '../../../shared/url/address.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { Findings } from '../../quality/findings/findings.ts';
import { listAssessable } from '../../quality/findings/assessed-crawl.ts';
import type { Repairs } from '../../quality/repair/repairs.ts';
import { signOffSeeds } from '../../quality/review/sign-off.ts';
import { runRepair } from '../../engine/operations/repair.ts';
import { ifStopped, writing } from './host.ts';
import { printable, printLine } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';

const ITEMS_IN_JSON = 1000;

interface QualityOptions extends Options {
  capture?: string;
  seed?: string;
}

async function print(findings: Findings, { json }: Options, outcome: string | undefined): Promise<void> {
  const capture = findings.assessed.id;
  if (json) return printLine(JSON.stringify({ capture, outcome, ...findings.assessment(ITEMS_IN_JSON) }));
  const { findings: all, seeds, pages, documents, checked, signOffs } = findings.assessment();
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
  const share = `${checked.toLocaleString('en')} of ${formatCount(pages, 'page')}`;
  lines.push(`${found}. Replay has been checked for ${share}.${describeDocuments({ pages, documents })}`);
  for (const { seed, verdict, name, at, changedAt } of signOffs) {
    const since = changedAt ? ' The capture changed after the sign-off.' : '';
    lines.push(`${seed}: ${VERDICT_WORDS[verdict]} by ${name} on ${at.slice(0, 10)}.${since}`);
  }
  for (const line of outcome ? [...lines, outcome] : lines) await printLine(printable(line));
}

/** Does the work on the chosen capture, and prints its findings as they stand after that. */
function repairAndPrint(
  label: string,
  options: QualityOptions,
  work: (repairs: Repairs, workspace: Workspace) => Promise<string | void>,
) {
  return writing(options.archive, async (engine) => {
    const { workspace } = engine.session;
    const capture = options.capture ?? listAssessable(workspace.archive)[0]?.id;
    if (!capture) throw new Problem(`${options.archive} has no capture yet. Start one with: stillweb capture URL`);
    const { outcome, findings } = await runRepair(engine, label, capture, async (repairs) => ({
      outcome: await work(repairs, workspace),
      findings: await repairs.findings(),
    })).catch(ifStopped('It was stopped. What was done by then is kept.'));
    await print(findings, options, outcome ?? undefined);
  });
}

function chosenSeeds({ assessed }: Findings, { seed }: QualityOptions): string[] {
  if (seed === undefined) return assessed.seeds;
  const url = parseAddress(seed).href;
  assessed.record.folder.checkSeeds([url]);
  return [url];
}

export function check(options: QualityOptions & { replay: boolean }): Promise<void> {
  return repairAndPrint('Checking', options, async (repairs) => (options.replay ? repairs.check() : undefined));
}

export function patch(options: QualityOptions): Promise<void> {
  return repairAndPrint('Patching', options, async (repairs) => {
    if ((await repairs.findings()).unchecked.length > 0) await repairs.check();
    return repairs.patch();
  });
}

export function deeper(options: QualityOptions & { levels: number | 'all' }): Promise<void> {
  return repairAndPrint('Going deeper', options, async (repairs) => {
    const findings = await repairs.findings();
    const chosen = new Set(chosenSeeds(findings, options));
    const seeds = findings.all.filter(({ kind, seed }) => kind === 'depth' && chosen.has(seed)).map(({ seed }) => seed);
    if (seeds.length === 0) return 'No link lies beyond the depth limit.';
    return repairs.goDeeper(seeds, options.levels === 'all' ? null : options.levels);
  });
}

export function review(options: QualityOptions & Judgement): Promise<void> {
  const { verdict, name, note } = options;
  return repairAndPrint('Signing off', options, async (repairs, workspace) => {
    const findings = await repairs.findings();
    const seeds = chosenSeeds(findings, options);
    workspace.write(() => signOffSeeds(findings, workspace.reviews, seeds, { verdict, name, note }));
  });
}
