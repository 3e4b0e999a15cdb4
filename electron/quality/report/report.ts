import { setImmediate } from 'node:timers/promises';
import {
  DNS,
  type Group,
  type Kept,
  type Overview,
  type Quota,
  type SeedGroup,
  type Selection,
  type Totals,
  UNATTRIBUTED,
  type UrlOrder,
} from '../../../shared/api/reports.ts';
import { isUnfetched, OVER_QUOTA } from '../../../shared/report/words.ts';
import { type Column, Groups, largestFirst } from './groups.ts';
import { domainOf, type LogTable } from './log-table.ts';
import { estimateQuotas } from './quotas.ts';
import { Tracing } from './tracing.ts';

/** Holds what is known of a log beside its lines. */
interface About extends Pick<Overview, 'name' | 'warnings' | 'badLines'> {
  /** Only a crawl of our own has this. Its sums leave out what was not fetched. */
  own?: { kept: Kept | undefined; seeds: Map<string, Pick<SeedGroup, 'kept' | 'beyondDepth'>> };
  quotas?: Quota[];
  withheld?: number;
}

/** Holds the lines of one crawl log, and what they add up to. */
export class Report {
  /** `Report.of` sets this. */
  overview!: Overview;
  readonly tracing: Tracing;
  private readonly groups: Groups;
  private readonly lines: number[];
  private readonly bySeed = new Map<string, number[]>();

  /** `withheld` counts the lines that were left out because they may not leave the archive. */
  private constructor(
    readonly table: LogTable,
    readonly withheld: number,
    private readonly sumsUnfetched: boolean,
  ) {
    this.tracing = new Tracing(table);
    const { seeds } = this.tracing;
    this.groups = new Groups(table);
    this.lines = seeds.map((_seed, line) => line);
    seeds.forEach((seed, line) => this.bySeed.get(seed)?.push(line) ?? this.bySeed.set(seed, [line]));
  }

  static async of(table: LogTable, { withheld = 0, ...about }: About): Promise<Report> {
    const report = new Report(table, withheld, !about.own);
    report.overview = await report.sumUp(about);
    return report;
  }

  domainsOf(seed: string): Group[] {
    return this.groups.divide(this.counted(this.linesOf(seed)), 'registeredDomains');
  }

  select({ seeds, isFetched, isDuplicate, hasResponse, text = '', ...keys }: Selection, order: UrlOrder): number[] {
    const { table, groups } = this;
    const wanted = Object.entries(keys) as [Column, string | undefined][];
    const part = text.trim().toLowerCase();
    const by = order === 'largest' ? table.size : table.millis;
    const lines = seeds ? [...new Set(seeds)].flatMap((seed) => this.linesOf(seed)) : this.lines;
    return (isFetched === undefined ? this.counted(lines) : this.whichFetched(lines, isFetched))
      .filter((line) => wanted.every(([column, key]) => key === undefined || groups.keyAt(line, column) === key))
      .filter((line) => isDuplicate === undefined || table.duplicate.at(line) === Number(isDuplicate))
      .filter((line) => !hasResponse || table.status.at(line) > 0)
      .filter((line) => part === '' || table.url.at(line).toLowerCase().includes(part))
      .sort((one, other) => (order === 'logged' ? one - other : by.at(other) - by.at(one)));
  }

  private linesOf(seed: string): number[] {
    return this.bySeed.get(seed) ?? [];
  }

  private whichFetched(lines: number[], isFetched: boolean): number[] {
    return lines.filter((line) => isUnfetched(this.table.status.at(line)) !== isFetched);
  }

  /** Returns those of the lines that the sums cover. */
  private counted(lines: number[]): number[] {
    return this.sumsUnfetched ? lines : this.whichFetched(lines, true);
  }

  private totalsOf(lines: number[]): Totals {
    const unfetched = this.whichFetched(lines, false).length;
    return { ...this.groups.sum(this.counted(lines)), fetched: lines.length - unfetched, unfetched };
  }

  /** Yields between its passes over the lines, so that the window stays live. */
  private async sumUp({ own, quotas, ...about }: About): Promise<Overview> {
    const { table, groups, lines, sumsUnfetched } = this;
    const counted = this.counted(lines);
    const divided = (column: Column) => setImmediate().then(() => groups.divide(counted, column));
    const seeds = new Set([...this.bySeed.keys(), ...(own?.seeds.keys() ?? [])]);
    seeds.delete(UNATTRIBUTED);
    return {
      ...about,
      sumsUnfetched,
      totals: { ...this.totalsOf(lines), kept: own?.kept },
      unfetched: groups.divide(this.whichFetched(lines, false), 'statusCodes'),
      statusCodes: await divided('statusCodes'),
      mimeTypes: await divided('mimeTypes'),
      sizeHisto: await divided('sizeHisto'),
      registeredDomains: await divided('registeredDomains'),
      seeds: Array.from(seeds, (seed) => ({ ...this.seedGroup(seed), ...own?.seeds.get(seed) })).sort(largestFirst),
      unattributed: this.seedGroup(UNATTRIBUTED),
      quotas: quotas ?? estimateQuotas(table, groups, lines),
    };
  }

  private seedGroup(seed: string): SeedGroup {
    const lines = this.linesOf(seed);
    const group = { ...this.totalsOf(lines), key: seed };
    const overQuota = lines.filter((line) => this.table.status.at(line) === OVER_QUOTA).length;
    return { ...group, overQuota, mostlyFrom: seed === UNATTRIBUTED ? null : this.mostlyFrom(group) };
  }

  /** Returns the foreign domain that gave most of a seed's bytes, unless the seed redirects there. */
  private mostlyFrom({ key: seed, bytes }: Group): Group | null {
    const { table, groups } = this;
    const own = domainOf(seed);
    const away = this.linesOf(seed).filter((line) => table.domain.at(line) !== own && table.status.at(line) > 0);
    if (away.reduce((sum, line) => sum + table.size.at(line), 0) <= bytes / 2) return null;
    const [largest] = groups.divide(away, 'registeredDomains');
    if (!largest || largest.key === DNS || largest.bytes <= bytes / 2) return null;
    return away.some((line) => table.domain.at(line) === largest.key && /^R*$/.test(table.hops.at(line)))
      ? null
      : largest;
  }
}
