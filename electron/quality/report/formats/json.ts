// Writes JSON a seed at a time, since the domains of all seeds together can outweigh the log.
import type { Group, SeedGroup, Stats } from '../../../../shared/api/reports.ts';
import { duplicatesOf, sharesOf } from '../../../../shared/report/shares.ts';
import { describeSizeClass, describeStatus } from '../../../../shared/report/words.ts';
import type { Report } from '../report.ts';

export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

/** Returns an object's members as JSON, without the braces around them. */
function members(value: object): string {
  return JSON.stringify(value).slice(1, -1);
}

function figures({ count, bytes, millis, uniqueCount, uniqueBytes, uniqueMillis, firstTime, lastTime }: Stats): string {
  const first = firstTime === null ? null : `"${isoTime(firstTime)}"`;
  const last = lastTime === firstTime ? first : `"${isoTime(lastTime)}"`;
  const all = `"count":${count},"bytes":${bytes},"millis":${millis}`;
  const unique = `"uniqueCount":${uniqueCount},"uniqueBytes":${uniqueBytes},"uniqueMillis":${uniqueMillis}`;
  return `${all},${unique},"firstTime":${first},"lastTime":${last}`;
}

function byKey(groups: Group[], more?: (key: string, at: number) => string): string {
  const keyed = groups.map(
    (group, at) => `${JSON.stringify(group.key)}:{${figures(group)}${more ? `,${more(group.key, at)}` : ''}}`,
  );
  return `{${keyed.join()}}`;
}

function withDomains(report: Report, seed: SeedGroup): string {
  const { key, overQuota, mostlyFrom, beyondDepth, fetched, unfetched, kept } = seed;
  const own = members({
    fetched,
    unfetched,
    ...kept,
    overQuota,
    beyondDepth,
    mostlyFrom: mostlyFrom?.key,
    duplicates: duplicatesOf(seed),
  });
  const domains = report.domainsOf(key);
  const shares = sharesOf(domains).map(
    (share) => `"countPercent":${share.countPercent},"bytesPercent":${share.bytesPercent}`,
  );
  return `{${figures(seed)},${own},"domains":${byKey(domains, (_key, at) => shares[at] ?? '')}}`;
}

export function* asJson(report: Report): Generator<string> {
  const { overview } = report;
  const { name, warnings, badLines, quotas, totals } = overview;
  const { fetched, unfetched, kept } = totals;
  yield `{${members({ name, warnings, badLines, quotas })},"totals":{${figures(totals)},${members({ fetched, unfetched, ...kept })}}`;
  yield `,"unfetched":${JSON.stringify(Object.fromEntries(overview.unfetched.map(({ key, count }) => [key, count])))}`;
  yield `,"statusCodes":${byKey(overview.statusCodes, (key) => members({ description: describeStatus(key) }))}`;
  yield `,"mimeTypes":${byKey(overview.mimeTypes)}`;
  yield `,"sizeHisto":${byKey(overview.sizeHisto, (key) => members({ description: describeSizeClass(key) }))}`;
  yield `,"registeredDomains":${byKey(overview.registeredDomains)}`;
  yield `,"unattributed":${withDomains(report, overview.unattributed)},"seeds":{`;
  for (const [at, seed] of overview.seeds.entries())
    yield `${at === 0 ? '' : ','}${JSON.stringify(seed.key)}:${withDomains(report, seed)}`;
  yield '}}\n';
}
