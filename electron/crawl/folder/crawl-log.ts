import { appendFileSync, closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { withoutFragment } from '../../../shared/url/address.ts';
import type { Capture } from '../../archive/capture.ts';
import { cutTornLine } from '../../archive/line-file.ts';
import type { FailureKind } from '../../capture/network/failure.ts';
import type { Discovery, State } from '../frontier/entry.ts';

const MAX_HOPS_SHOWN = 50;

/** These are Heritrix's codes for outcomes that have no HTTP status. */
export const FAILURE_CODES: Record<FailureKind, number> = {
  dns: -1,
  connect: -2,
  certificate: -2,
  proxy: -2,
  broken: -3,
  stalled: -4,
  private: -5001,
};
export const SKIP_CODES: Partial<Record<State, number>> = {
  robots: -9998,
  overLimit: -5003,
  blocked: -5001,
  harmful: -5001,
  trap: -5001,
  sampled: -5001,
  excluded: -5001,
  leftOut: -5001,
  known: -5001,
};

export interface LogEntry extends Pick<Discovery, 'url' | 'hops' | 'via'> {
  seed: string;
  status: number;
  capture?: Capture;
  annotations: string[];
}

function column(text: string | null | undefined): string {
  return text ? text.replace(/\s/g, encodeURIComponent) : '-';
}

export function formatLogLine({ url, hops, via, seed, status, capture, annotations }: LogEntry, now: number): string {
  const hidden = hops.length - MAX_HOPS_SHOWN;
  const fetched =
    capture && `${new Date(capture.time).toISOString().replace(/\D/g, '')}+${Math.max(0, now - capture.time)}`;
  return [
    new Date(now).toISOString(),
    String(status).padStart(5),
    String(capture?.size ?? '-').padStart(10),
    column(withoutFragment(url)),
    column(hidden > 0 ? `${hidden}+${hops.slice(hidden)}` : hops),
    column(via && withoutFragment(via)),
    column(capture?.mime ?? (capture ? 'no-type' : 'unknown')),
    '#001',
    column(fetched),
    column(capture?.digest),
    column(seed),
    column(annotations.join(',')),
  ].join(' ');
}

/** Writes crawl.log in Heritrix's layout, with a line for each response, failure and skipped address. */
export class CrawlLog {
  private readonly descriptor: number;

  constructor(folder: string) {
    cutTornLine(join(folder, 'crawl.log'));
    this.descriptor = openSync(join(folder, 'crawl.log'), 'a');
  }

  write(line: LogEntry): void {
    appendFileSync(this.descriptor, `${formatLogLine(line, Date.now())}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
