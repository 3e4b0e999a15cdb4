// Builds the sentences of a report.
import type { Assessment } from '../api/quality.ts';
import type { Kept, Overview, SeedGroup, Selection, Stats } from '../api/reports.ts';
import { formatBytes, formatCount } from '../quantities.ts';
import { duplicatesOf, formatPercent } from './shares.ts';
import { OVER_QUOTA } from './words.ts';

/** Returns the remarks on a seed. Links beyond the depth have no log lines, so that remark has no selection. */
export function remarksOn({ key, mostlyFrom, overQuota, beyondDepth }: SeedGroup) {
  const remarks: { text: string; selection?: Selection }[] = [];
  if (overQuota > 0) {
    const text =
      beyondDepth === undefined
        ? `A quota kept out ${formatCount(overQuota, 'URL')}`
        : `A limit held back ${formatCount(overQuota, 'address', 'addresses')}`;
    remarks.push({ text, selection: { seeds: [key], isFetched: false, statusCodes: String(OVER_QUOTA) } });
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

export function describeKept({ pages, files, storedBytes }: Kept): string {
  const stored = storedBytes === undefined ? '' : `, ${formatBytes(storedBytes)} on disk`;
  return `${formatCount(pages, 'page')}, ${formatCount(files, 'file')}${stored}`;
}

/** Returns the sentences that set a report's sums against what was kept and what was never fetched. */
export function describeScope({ totals: { kept, unfetched }, sumsUnfetched }: Overview): string[] {
  const heldBack = formatCount(unfetched, 'address was', 'addresses were');
  return [
    kept ? `The capture has ${describeKept(kept)}.` : [],
    unfetched > 0 ? `${heldBack} never fetched, which the sums ${sumsUnfetched ? 'include' : 'leave out'}.` : [],
  ].flat();
}

export function describeSeed({ kept, fetched, bytes }: SeedGroup): string {
  return `${kept ? `${describeKept(kept)}; ` : ''}${formatCount(fetched, 'URL')} fetched, ${formatBytes(bytes)}`;
}

/** Accounts for the pages that a check of replay leaves out, so that its count agrees with the capture's. */
export function describeDocuments({ pages, documents }: Pick<Assessment, 'pages' | 'documents'>): string {
  if (documents === 0) return '';
  const others = formatCount(documents, 'is a document or file', 'are documents or files');
  return ` Of all ${formatCount(pages + documents, 'page')}, ${others}.`;
}
