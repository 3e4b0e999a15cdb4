import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { OpenedLog, Selection, UrlOrder } from '../../../shared/api/reports.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Task } from '../../task.ts';
import { reportOfCapture } from './capture-report.ts';
import { reportOfLog } from './log-report.ts';
import type { Report } from './report.ts';

type RunJob = (label: string, work: (task: Task) => Promise<Report>) => Promise<Report>;

/** Holds the reports that a window can show. Opened logs wait on disk, and one report is in memory. */
export class ReportCache {
  readonly logs: OpenedLog[] = [];
  private readonly paths = new Map<string, string>();
  private held: { id: string; version: string; report: Promise<Report> } | undefined;
  private selected: { key: string; report: Report; lines: number[] } | undefined;

  constructor(
    private readonly archive: Archive,
    private readonly run: RunJob,
  ) {}

  /** The file must stay at `path`, where it is read again whenever its report is shown. */
  async openLog(path: string): Promise<OpenedLog> {
    const log = { id: randomUUID(), name: basename(path) };
    await this.hold(log.id, `Reading ${log.name}`, (task) => reportOfLog(path, task));
    this.paths.set(log.id, path);
    this.logs.push(log);
    return log;
  }

  /** Returns the report as it was last shown, so that its lists match its numbers while a crawl goes on. */
  report(id: string): Promise<Report> {
    if (this.held?.id === id) return this.held.report;
    const path = this.paths.get(id);
    if (path) return this.hold(id, `Reading ${basename(path)}`, (task) => reportOfLog(path, task));
    return this.hold(id, 'Making the report', (task) => reportOfCapture(this.archive, id, { task }));
  }

  latest(id: string): Promise<Report> {
    if (this.held?.version !== this.versionOf(id)) this.held = undefined;
    return this.report(id);
  }

  /** Keeps the last selection, since a list requests the same lines again as it scrolls. */
  async select(id: string, selection: Selection, order: UrlOrder): Promise<number[]> {
    const report = await this.report(id);
    const key = JSON.stringify([selection, order]);
    if (this.selected?.key !== key || this.selected.report !== report)
      this.selected = { key, report, lines: report.select(selection, order) };
    return this.selected.lines;
  }

  private hold(id: string, label: string, make: (task: Task) => Promise<Report>): Promise<Report> {
    const held = { id, version: this.versionOf(id), report: this.run(label, make) };
    this.held = held;
    this.selected = undefined;
    held.report.catch(() => {
      if (this.held === held) this.held = undefined;
    });
    return held.report;
  }

  private versionOf(id: string): string {
    const statOf = (name: string) => statSync(join(this.archive.paths.crawls, id, name), { throwIfNoEntry: false });
    return `${statOf('crawl.log')?.size} ${statOf('state.json')?.mtimeMs}`;
  }
}
