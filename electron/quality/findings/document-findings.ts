import { grouped } from '../../../shared/grouped.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { recordOfCapture } from '../documents.ts';
import { type FullFinding, listing, newFinding } from './finding.ts';
import type { AssessedCrawl } from './assessed-crawl.ts';

/** Other reasons why little was read, such as a scan or an unknown type, are no fault of the file. */
const UNREADABLE = /damaged|empty|password/;

/** Files that arrived whole, and yet do not open. One whose download broke off is told of as a gap. */
export function documentFindings(assessed: AssessedCrawl): FullFinding[] {
  const { archive } = assessed;
  const unreadable = assessed.documents().flatMap(({ capture: id, url, seed }) => {
    const capture = archive.captures.byId(id);
    const detail = capture && !capture.truncated ? recordOfCapture(archive, capture)?.draft.thin : undefined;
    return detail && UNREADABLE.test(detail) ? { seed, item: { url, detail, page: url } } : [];
  });
  return Array.from(
    grouped(unreadable, ({ seed }) => seed),
    ([seed, group]) =>
      newFinding('', {
        seed,
        kind: 'document',
        severity: 'gap',
        title: `${formatCount(group.length, 'document')} cannot be read`,
        remedy: 'The site sent it so. Ask its owner for a sound copy, or note the gap.',
        ...listing(group.map(({ item }) => item)),
      }),
  );
}
