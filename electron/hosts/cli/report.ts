import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ReportFormat } from '../../../shared/api/reports.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Access } from '../../catalog/access/access.ts';
import { REPORT_FORMATS, saveReport } from '../../quality/report/formats/formats.ts';
import { asLines } from '../../quality/report/formats/text.ts';
import { reportOfLog } from '../../quality/report/log-report.ts';
import type { Report } from '../../quality/report/report.ts';
import { printable, printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';

export interface ReportOptions extends Options {
  capture?: string;
  format?: ReportFormat;
  out?: string;
  include?: string[];
}

async function deliver(made: Report, { json, format = json ? 'json' : undefined, out }: ReportOptions): Promise<void> {
  made.overview.warnings.forEach(warn);
  if (!format) {
    for (const line of asLines(made)) await printLine(printable(line));
  } else if (out) {
    await saveReport(made, format, out);
    await printLine(json ? JSON.stringify({ path: resolve(out) }) : printable(`Wrote ${out}.`));
  } else {
    await pipeline(REPORT_FORMATS[format](made), process.stdout, { end: false });
  }
}

export async function report(log: string | undefined, options: ReportOptions): Promise<void> {
  if (log && options.out && resolve(log) === resolve(options.out))
    throw new Problem('The report would replace the log. Give --out another name.');
  if (log) return deliver(await reportOfLog(log), options);
  const { reading, readingCatalog } = await import('./open-archive.ts');
  const { latestCapture, reportOfCapture } = await import('../../quality/report/capture-report.ts');
  const tell = async (archive: Archive, access?: Access) =>
    deliver(await reportOfCapture(archive, options.capture ?? latestCapture(archive), { access }), options);
  // The few lines on the screen are for the archive's keeper. A whole report gets passed on.
  if (!options.format && !options.json) return reading(options.archive, tell);
  return readingCatalog(options.archive, ({ archive, access }) =>
    tell(archive, access.including(options.include ?? []).withWithdrawn()),
  );
}
