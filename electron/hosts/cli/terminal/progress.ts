import { type CrawlSummary, PAUSE_WORDS } from '../../../../shared/api/crawls.ts';
import type { Job } from '../../../../shared/api/jobs.ts';
import { formatBytes, formatCount } from '../../../../shared/quantities.ts';
import { showStatus, warn } from './output.ts';

/** Where standard error is a file or a pipe, a line is added at most this often. */
const LOG_MS = 5000;

/** Shows on standard error how far the running crawl is, or else the newest job. */
export class Progress {
  private isCrawling = false;
  private loggedAt = Date.now();

  showJobs(jobs: Job[]): void {
    if (this.isCrawling) return;
    const job = jobs.findLast(({ kind }) => kind !== 'routine');
    if (!job) return this.clear();
    // A job that waits for the same work in the background shows the progress of that.
    const { label, done, total } = jobs.find((other) => other.label === job.label && other.total > 0) ?? job;
    if (total > 0) this.show(`${label}: ${Math.floor((done / total) * 100)}%`);
    else showStatus(`${label}…`);
  }

  showCrawl({ state, counts, bytes, paused, awaited }: CrawlSummary): void {
    this.isCrawling = state === 'running' || state === 'stopping';
    if (!this.isCrawling) return this.clear();
    const fetched = `${formatCount(counts.pages, 'page')}, ${formatBytes(bytes)}`;
    const waiting = awaited ? `, waiting for ${new URL(awaited).host}` : '';
    this.show(paused ? PAUSE_WORDS[paused] : `${fetched}, ${counts.queued} still to fetch${waiting}`);
  }

  clear(): void {
    this.loggedAt = Date.now();
    showStatus('');
  }

  private show(line: string): void {
    if (process.stderr.isTTY) return showStatus(line);
    if (Date.now() - this.loggedAt < LOG_MS) return;
    this.loggedAt = Date.now();
    warn(line);
  }
}
