// Writes a report as one table, so that a spreadsheet can filter it by its first column.
import { stringify } from 'csv-stringify/sync';
import type { Group, Kept } from '../../../../shared/api/reports.ts';
import { withShares } from '../../../../shared/report/shares.ts';
import { describeSizeClass, describeStatus } from '../../../../shared/report/words.ts';
import { CSV_FOR_SPREADSHEETS } from '../../../spreadsheet/formulas.ts';
import type { Report } from '../report.ts';
import { isoTime } from './json.ts';

const COLUMNS = `table seed key description count bytes millis uniqueCount uniqueBytes uniqueMillis
  countPercent bytesPercent firstTime lastTime overQuota beyondDepth fetched unfetched pages files`.split(/\s+/);

function rows(table: string, groups: (Group & { kept?: Kept })[], own: (key: string) => object = () => ({})): string {
  const records = withShares(groups).map((group) => ({
    ...group,
    ...group.kept,
    table,
    firstTime: isoTime(group.firstTime),
    lastTime: isoTime(group.lastTime),
    ...own(group.key),
  }));
  return stringify(records, { ...CSV_FOR_SPREADSHEETS, bom: false, columns: COLUMNS });
}

export function* asCsv(report: Report): Generator<string> {
  const { totals, statusCodes, mimeTypes, sizeHisto, registeredDomains, seeds, unattributed } = report.overview;
  yield stringify([COLUMNS], CSV_FOR_SPREADSHEETS);
  yield rows('totals', [{ ...totals, key: '' }]);
  yield rows('statusCodes', statusCodes, (key) => ({ key: Number(key), description: describeStatus(key) }));
  yield rows('mimeTypes', mimeTypes);
  yield rows('sizeHisto', sizeHisto, (key) => ({ description: describeSizeClass(key) }));
  yield rows('registeredDomains', registeredDomains);
  yield rows('seeds', [...seeds, unattributed], (seed) => (seed ? { seed } : { table: 'unattributed' }));
  for (const { key: seed } of seeds) yield rows('seedDomains', report.domainsOf(seed), () => ({ seed }));
  yield rows('unattributedDomains', report.domainsOf(unattributed.key));
}
