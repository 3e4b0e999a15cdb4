import { type Assessment, type Finding, severity } from '../../../shared/api/quality.ts';
import { Problem } from '../../../shared/problem.ts';
import { type PageCheck, readChecks } from '../check/check-file.ts';
import type { Reviews } from '../review/reviews.ts';
import { changeFindings } from './change-findings.ts';
import { crawlFindings } from './crawl-findings.ts';
import { documentFindings } from './document-findings.ts';
import type { FullFinding } from './finding.ts';
import { gapFindings } from './gap-findings.ts';
import { gapsOf } from './gaps.ts';
import { leftAloneFindings } from './left-alone-findings.ts';
import { contentFindings, type NotedPage, noteFindings, replayFindings } from './page-findings.ts';
import { knownSigns, unreadPages } from './page-signs.ts';
import type { AssessedCrawl, AssessedPage } from './assessed-crawl.ts';

const EXAMPLES = 3;

function worstFirst(one: FullFinding, other: FullFinding): number {
  const rank = (finding: FullFinding) => severity.options.indexOf(finding.severity);
  const reach = ({ kind, count, pageCount }: FullFinding) =>
    kind === 'seed' || kind === 'changed' ? Number.MAX_SAFE_INTEGER : pageCount || count;
  return rank(one) - rank(other) || reach(other) - reach(one) || one.id.localeCompare(other.id);
}

/** Gathers all that is known of a crawl's quality. It loads no page and contacts no site. */
export class Findings {
  readonly checks: Map<AssessedPage, PageCheck>;
  /** The worst finding comes first. */
  readonly all: FullFinding[];
  private readonly unread: number;
  private readonly noted: NotedPage[];

  constructor(
    readonly assessed: AssessedCrawl,
    readonly reviews: Reviews,
  ) {
    this.checks = readChecks(assessed);
    const signs = knownSigns(assessed);
    const gaps = gapsOf(assessed, this.checks);
    this.unread = unreadPages(assessed, signs).length;
    const notes = reviews.notesOf(assessed.id);
    this.noted = [...assessed.pages, ...assessed.documents].flatMap((page) => {
      const note = notes.get(page.url);
      return note ? { page, ...note } : [];
    });
    this.all = [
      ...crawlFindings(assessed),
      ...changeFindings(assessed),
      ...leftAloneFindings(assessed),
      ...gapFindings(assessed, gaps),
      ...contentFindings(assessed, signs, this.checks, gaps),
      ...documentFindings(assessed),
      ...replayFindings(this.checks, gaps),
      ...noteFindings(this.noted),
    ].sort(worstFirst);
  }

  get open(): FullFinding[] {
    return this.all.filter((finding) => !this.reviews.isKnown(this.assessed.id, finding));
  }

  get unchecked(): AssessedPage[] {
    return this.assessed.pages.filter((page) => !this.checks.has(page));
  }

  get(id: string): FullFinding {
    const found = this.all.find((finding) => finding.id === id);
    if (!found) throw new Problem('That finding no longer stands. Look at the capture’s findings again.');
    return found;
  }

  plain(finding: FullFinding): Finding {
    const { items: _items, pages: _pages, gaps: _gaps, exclusion: _exclusion, reason: _reason, ...plain } = finding;
    return { ...plain, isKnown: this.reviews.isKnown(this.assessed.id, finding) };
  }

  assessment(examples = EXAMPLES): Assessment {
    const { id, summary, seeds, pages } = this.assessed;
    return {
      capturedAt: pages[0]?.time ?? summary.startedAt,
      seeds,
      findings: this.all.map((finding) => ({ ...this.plain(finding), examples: finding.items(0, examples) })),
      pages: pages.length,
      checked: this.checks.size,
      documents: this.assessed.documents.length,
      checkedAt: [...this.checks.values()].reduce((last, { at }) => Math.max(last, at), 0) || null,
      unread: this.unread,
      signOffs: seeds.flatMap((seed) => this.reviews.signOffOf(id, seed) ?? []),
      notes: this.noted
        .map(({ page, ...note }) => ({ ...note, url: page.url, title: page.title, seeds: page.seeds }))
        .sort((one, other) => Number(other.isFlagged) - Number(one.isFlagged)),
    };
  }
}
