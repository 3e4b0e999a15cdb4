import { createInterface } from 'node:readline/promises';
import type { ErasurePreview, ErasureTarget } from '../../../shared/api/erasure.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import type { Engine } from '../../engine/engine.ts';
import { erase, previewErasure } from '../../engine/operations/erase.ts';
import type { Options } from './definitions/program.ts';
import { ifStopped, writing } from './host.ts';
import { printable, printLine, warn } from './terminal/output.ts';

export interface EraseOptions extends Options {
  reason?: string;
  dryRun?: boolean;
  yes?: boolean;
}

const NOTHING_ERASED = 'Nothing was erased.';

function describeAmounts({ versions, pages, records }: Pick<ErasurePreview, 'versions' | 'pages' | 'records'>): string {
  return `${formatCount(versions, 'version')} (${formatCount(pages, 'page')}) and ${formatCount(records, 'record')}`;
}

function describePreview(preview: ErasurePreview): string[] {
  const { bytes, sample, stays } = preview;
  const lines = [`This erases ${describeAmounts(preview)}, and frees ${formatBytes(bytes)}.`];
  lines.push(...sample.map((url) => `  ${url}`));
  if (stays.versions > 0)
    lines.push(`It keeps ${formatCount(stays.versions, 'version')} for ${stays.seeds.join(', ')}.`);
  if (stays.revisits > 0)
    lines.push(`It keeps ${formatCount(stays.revisits, 'version')} with the same content in other captures.`);
  return lines;
}

async function isConfirmed(preview: ErasurePreview): Promise<boolean> {
  describePreview(preview).forEach(warn);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new AbortController();
  terminal.on('close', () => closed.abort());
  const answer = await terminal.question('This cannot be undone. Erase? [y/N] ', closed).catch(() => '');
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

export function eraseTarget(target: ErasureTarget, reason: string, options: EraseOptions): Promise<void> {
  const { archive, json, dryRun, yes } = options;
  const run = async (engine: Engine) => {
    if (dryRun) {
      const preview = await previewErasure(engine, target);
      for (const line of json ? [JSON.stringify(preview)] : describePreview(preview)) await printLine(printable(line));
      return;
    }
    const asksFirst = !yes && process.stdin.isTTY && process.stderr.isTTY;
    if (asksFirst && !(await isConfirmed(await previewErasure(engine, target)))) throw new Problem(NOTHING_ERASED);
    const erasure = await erase(engine, target, reason);
    const summary = `Erased ${describeAmounts(erasure)}, which freed ${formatBytes(erasure.bytes)}.`;
    await printLine(json ? JSON.stringify(erasure) : summary);
  };
  return writing(archive, run, { catalogs: false }).catch(ifStopped(`It was stopped. ${NOTHING_ERASED}`));
}
