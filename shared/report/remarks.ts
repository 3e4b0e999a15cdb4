// Builds the sentences of a report.
import type { SeedGroup, Selection, Stats } from '../api/reports.ts';
import { formatBytes, formatCount } from '../quantities.ts';
import { duplicatesOf, formatPercent } from './shares.ts';
import { OVER_QUOTA } from './words.ts';

/** Returns the remarks on a seed. Links beyond the depth have no log lines, so that remark has no selection. */
export function remarksOn({ key, mostlyFrom, overQuota, beyondDepth }: SeedGroup) {
  const remarks: { text: string; selection?: Selection }[] = [];
  if (overQuota > 0) {
    const text = `A quota kept out ${formatCount(overQuota, 'URL')}`;
    remarks.push({ text, selection: { seeds: [key], statusCodes: String(OVER_QUOTA) } });
  }
  if (mostlyFrom) {
    const text = `${formatBytes(mostlyFrom.bytes)} went on ${formatCount(mostlyFrom.count, 'file')} from ${mostlyFrom.key}`;
    remarks.push({ text, selection: { seeds: [key], registeredDomains: mostlyFrom.key, hasResponse: true } });
  }
  if (beyondDepth) remarks.push({ text: `${formatCount(beyondDepth, 'link')} beyond the depth limit` });
  return remarks;
}

export function describeDuplicates(stats: Stats): string {
  const { count, bytes, countPercent, bytesPercent } = duplicatesOf(stats);
  if (count === 0) return 'No duplicates.';
  const shares = `${formatPercent(countPercent)} of the URLs and ${formatPercent(bytesPercent)} of the bytes`;
  return `${formatCount(count, 'duplicate')} of ${formatBytes(bytes)}: ${shares}.`;
}
