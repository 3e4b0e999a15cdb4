// Computes sums over a log's lines, as Logtrix defines them.
import type { Group, Stats } from '../../../shared/api/reports.ts';
import { type Division, sizeClassOf } from '../../../shared/report/words.ts';
import type { LogTable } from './log-table.ts';

export function largestFirst(one: Stats, other: Stats): number {
  return other.bytes - one.bytes || other.count - one.count;
}

const ORDERS: Partial<Record<Division, (one: Group, other: Group) => number>> = {
  statusCodes: (one, other) => other.count - one.count,
  sizeHisto: (one, other) => Number(one.key) - Number(other.key),
};

class Sums {
  count = 0;
  bytes = 0;
  millis = 0;
  uniqueCount = 0;
  uniqueBytes = 0;
  uniqueMillis = 0;
  first = Infinity;
  last = -Infinity;

  add(table: LogTable, line: number): void {
    const size = table.size.at(line);
    const millis = table.millis.at(line);
    const time = table.time.at(line);
    this.count++;
    this.bytes += size;
    this.millis += millis;
    this.first = Math.min(this.first, time);
    this.last = Math.max(this.last, time);
    if (table.duplicate.at(line)) return;
    this.uniqueCount++;
    this.uniqueBytes += size;
    this.uniqueMillis += millis;
  }

  asGroup(key: string): Group {
    const { count, bytes, millis, uniqueCount, uniqueBytes, uniqueMillis } = this;
    const [firstTime, lastTime] = count === 0 ? [null, null] : [this.first, this.last];
    return { key, count, bytes, millis, uniqueCount, uniqueBytes, uniqueMillis, firstTime, lastTime };
  }
}

/** Seeds are no column of the log, and are found by tracing. */
export type Column = Exclude<Division, 'seeds'>;

export class Groups {
  /** Lines are grouped by a number, which is quicker to look up than the key that it stands for. */
  private readonly columns: Record<Column, { codeAt: (line: number) => number; keyOf: (code: number) => string }>;

  constructor(private readonly table: LogTable) {
    const { status, size, mime, domain } = table;
    this.columns = {
      statusCodes: { codeAt: (line) => status.at(line), keyOf: String },
      sizeHisto: { codeAt: (line) => sizeClassOf(size.at(line)), keyOf: String },
      mimeTypes: { codeAt: (line) => mime.codes.at(line), keyOf: (code) => mime.texts[code] ?? '' },
      registeredDomains: { codeAt: (line) => domain.codes.at(line), keyOf: (code) => domain.texts[code] ?? '' },
    };
  }

  keyAt(line: number, column: Column): string {
    const { codeAt, keyOf } = this.columns[column];
    return keyOf(codeAt(line));
  }

  sum(lines: number[], key = ''): Group {
    const sums = new Sums();
    for (const line of lines) sums.add(this.table, line);
    return sums.asGroup(key);
  }

  divide(lines: number[], column: Column): Group[] {
    const { codeAt, keyOf } = this.columns[column];
    const groups = new Map<number, Sums>();
    for (const line of lines) {
      const code = codeAt(line);
      const sums = groups.get(code) ?? new Sums();
      if (sums.count === 0) groups.set(code, sums);
      sums.add(this.table, line);
    }
    return Array.from(groups, ([code, sums]) => sums.asGroup(keyOf(code))).sort(ORDERS[column] ?? largestFirst);
  }
}
