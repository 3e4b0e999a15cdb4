import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ReportFormat } from '../../../shared/api/reports.ts';
import { Problem } from '../../../shared/problem.ts';
import { REPORT_FORMATS, saveReport } from '../../quality/report/formats/formats.ts';
import { asLines } from '../../quality/report/formats/text.ts';
import { reportOfLog } from '../../quality/report/log-report.ts';
import type { Report } from '../../quality/report/report.ts';
import { printable, printLine, showStatus, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Task } from '../../task.ts';

export interface ReportOptions extends Options {
  capture?: string;
  format?: ReportFormat;
  out?: string;
  include?: string[];
}

async function deliver(
  made: Report,
  { json, format = json ? 'json' : undefined, out }: ReportOptions,
  signal: AbortSignal,
): Promise<void> {
  made.overview.warnings.forEach(warn);
  if (!format) {
    for (const line of asLines(made)) await printLine(printable(line));
  } else if (out) {
    await saveReport(made, format, out);
    await printLine(json ? JSON.stringify({ path: resolve(out) }) : printable(`Wrote ${out}.`));
  } else {
    showStatus('');
    await pipeline(REPORT_FORMATS[format](made), process.stdout, { end: false, signal });
  }
}

export async function report(log: string | undefined, options: ReportOptions): Promise<void> {
  if (log && options.out && resolve(log) === resolve(options.out))
    throw new Problem('The report would replace the log. Give --out another name.');
  const { reading, withEngine } = await import('./host.ts');
  const run = (engine: Engine, make: (task: Task) => Promise<Report>) =>
    engine.jobs.run('Reporting', async (task) => {
      const made = await make(task);
      task.signal.throwIfAborted();
      await deliver(made, options, task.signal);
    });
  if (log) return withEngine((engine) => run(engine, (task) => reportOfLog(log, task)));
  const { latestCapture, reportOfCapture } = await import('../../quality/report/capture-report.ts');
  const { shareableReport } = await import('../../engine/operations/report.ts');
  return reading(options.archive, (engine) => {
    const crawl = options.capture ?? latestCapture(engine.archive);
    // The few lines on the screen are for the archive's keeper. A whole report gets passed on.
    const isForKeeper = !options.format && !options.json;
    return run(engine, (task) =>
      isForKeeper
        ? reportOfCapture(engine.archive, crawl, { task })
        : shareableReport(engine, crawl, options.include ?? [], task),
    );
  });
}
