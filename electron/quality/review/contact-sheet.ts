import type { Proof } from '../../../shared/api/quality.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { fileNameOf } from '../../catalog/identity.ts';
import type { Findings } from '../findings/findings.ts';
import type { AssessedPage } from '../findings/assessed-crawl.ts';
import { recordOfCapture } from '../documents.ts';
import { NO_NOTE } from './reviews.ts';

/** These weigh against a page. Small differences only order the pages that have no fault. */
const WEIGHTS = { failure: 1000, loss: 100, viewer: 80, errorPage: 50, script: 30, plugIn: 10, file: 10, unchecked: 2 };

interface Weighed {
  page: AssessedPage;
  faults: string[];
  weight: number;
  document?: Proof['document'];
}

function weighPages({ all, assessed, checks }: Findings): Weighed[] {
  const lacked = new Map<AssessedPage, Set<string>>();
  const flagged = { errorPage: new Set<string>(), plugIn: new Set<string>() };
  for (const { kind, gaps, pages } of all) {
    // Seeds that share a page report the same gaps, which count once.
    for (const { url, pages: lacking } of gaps.filter(({ use }) => use !== 'unseen')) {
      for (const page of lacking) lacked.set(page, (lacked.get(page) ?? new Set<string>()).add(url));
    }
    if (kind === 'errorPage' || kind === 'plugIn') for (const { url } of pages) flagged[kind].add(url);
  }
  return assessed.pages.map((page) => {
    const check = checks.get(page);
    const files = lacked.get(page)?.size ?? 0;
    const candidates: [string | false | undefined, number][] = [
      [check?.failure && 'Does not load', WEIGHTS.failure],
      [check?.loss, WEIGHTS.loss],
      [check?.viewer?.fault && 'Wrong in the viewer', WEIGHTS.viewer],
      [check?.scripts?.fault && 'Script error', WEIGHTS.script],
      [check?.brokenPictures && 'Broken picture', WEIGHTS.file],
      [flagged.errorPage.has(page.url) && 'Error page', WEIGHTS.errorPage],
      [files > 0 && `Lacks ${formatCount(files, 'file')}`, WEIGHTS.file * Math.log2(files + 1)],
      [flagged.plugIn.has(page.url) && 'Needs a plug-in', WEIGHTS.plugIn],
    ];
    const difference = check ? (check.text ?? 0) + (check.picture ?? 0) : WEIGHTS.unchecked;
    return {
      page,
      faults: candidates.flatMap(([fault]) => fault || []),
      weight: candidates.reduce((sum, [fault, weight]) => sum + (fault ? weight : 0), difference),
    };
  });
}

function weighDocuments({ all, assessed }: Findings): Weighed[] {
  const { archive } = assessed;
  const items = all.filter(({ kind }) => kind === 'document').flatMap(({ items, count }) => items(0, count));
  const unreadable = new Set(items.map(({ url }) => url));
  return assessed.documents.map((page) => {
    const capture = archive.captures.byId(page.capture);
    const record = capture && recordOfCapture(archive, capture);
    const faults = [capture?.truncated && 'Cut short', unreadable.has(page.url) && 'Cannot be read'].flatMap(
      (fault) => fault || [],
    );
    return {
      page: { ...page, title: record?.elements.title?.[0]?.text ?? fileNameOf(page.url) },
      faults,
      weight: faults.length * WEIGHTS.failure,
      document: { size: capture?.size ?? 0, pages: record?.draft.pages, remark: record?.draft.thin },
    };
  });
}

/** Lists a crawl's pages and documents, the worst first. */
export class ContactSheet {
  private readonly ranked: Weighed[];

  constructor(private readonly findings: Findings) {
    this.ranked = [...weighPages(findings), ...weighDocuments(findings)].sort(
      (one, other) => other.weight - one.weight,
    );
  }

  list(seeds: string[] | null, offset: number, limit: number): { total: number; proofs: Proof[] } {
    const { assessed, checks, reviews } = this.findings;
    // Notes are read anew and have no weight, so that the pages keep their order while they are reviewed.
    const notes = reviews.notesOf(assessed.id);
    const only = seeds && new Set(seeds);
    const wanted = only ? this.ranked.filter(({ page }) => page.seeds.some((seed) => only.has(seed))) : this.ranked;
    const proofs = wanted.slice(offset, offset + limit).map(({ page, faults, document }) => {
      const { id, url, title, mime, time } = page;
      const hasPicture = renderingOf(assessed.archive, { crawl: assessed.id, url }, 'thumbnail') !== undefined;
      const checkedAt = checks.get(page)?.at ?? null;
      const note = notes.get(url) ?? NO_NOTE;
      return { id, url, title, mime, timestamp: toTimestamp(time), hasPicture, checkedAt, faults, document, ...note };
    });
    return { total: wanted.length, proofs };
  }
}
