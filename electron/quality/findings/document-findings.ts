import { formatCount } from '../../../shared/quantities.ts';
import type { FileDraft } from '../../catalog/drafting/read-object.ts';
import { groupBySeed } from '../crawl-pages.ts';
import { recordOfCapture } from '../documents.ts';
import { type FullFinding, listing, newFinding } from './finding.ts';
import type { AssessedCrawl } from './assessed-crawl.ts';

/** Reports the files that arrived whole and yet do not open. A download that broke off is a gap instead. */
export function documentFindings(assessed: AssessedCrawl): FullFinding[] {
  const { archive } = assessed;
  const unreadable = assessed.documents.flatMap((document) => {
    const { url } = document;
    const capture = archive.captures.byId(document.capture);
    if (!capture || capture.truncated) return [];
    const draft: FileDraft | undefined = recordOfCapture(archive, capture)?.draft;
    return draft?.isUnreadable ? { document, item: { url, detail: draft.thin ?? '', page: url } } : [];
  });
  return Array.from(
    groupBySeed(unreadable, ({ document }) => document),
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
