// checks/ID.jsonl has a line for each check of a page, of which the last counts.
import { join } from 'node:path';
import { z } from 'zod';
import { part } from '../../../shared/api/page-in-view.ts';
import { appendLines, cutTornLine, readLines } from '../../archive/line-file.ts';
import { makeOwnFolder } from '../../archive/own-folder.ts';
import type { AssessedCrawl, AssessedPage } from '../findings/assessed-crawl.ts';

/** A lack with no `use` is one that the page wants as it is loaded and read. */
const lack = part.extend({ use: z.enum(['control', 'unseen']).optional() });
export type Lack = z.infer<typeof lack>;

/** What a reader would notice is a `fault`. A `doubt` may or may not matter to one. */
const remarks = z.object({ fault: z.string().optional(), doubt: z.string().optional() });
export type Remarks = z.infer<typeof remarks>;

const pageCheck = z.object({
  url: z.string(),
  recordId: z.string(),
  at: z.number(),
  lacks: z.array(lack),
  /** This says why the page did not load. */
  failure: z.string().optional(),
  /** This says what replay shows less than the capture did, if that is beyond chance. */
  loss: z.string().optional(),
  /** These pictures are stored, and yet do not show. */
  brokenPictures: z.array(z.string()).optional(),
  /** This tells of an error that the page's scripts did not have at capture. */
  scripts: remarks.optional(),
  /** This tells how the viewer does worse than exact replay. */
  viewer: remarks.optional(),
  /** A page that got a part after its capture has here the error message that it shows now, or null. */
  errorMessage: z.string().nullish(),
  /** These are the shares of lost words and of differing pixels, if the capture kept text and picture. */
  text: z.number().optional(),
  picture: z.number().optional(),
  /** A check that found nothing lists the addresses that the page loaded, and hashes what they held. */
  basis: z.object({ parts: z.array(z.string()), hash: z.string() }).optional(),
});
export type PageCheck = z.infer<typeof pageCheck>;

type CheckedCrawl = Pick<AssessedCrawl, 'archive' | 'id'>;

function pathOf({ archive, id }: CheckedCrawl): string {
  return join(archive.paths.checks, `${id}.jsonl`);
}

/** Yields the checks whose lines hold `wanted`. */
export function* checksIn(crawl: CheckedCrawl, wanted = ''): Generator<PageCheck> {
  for (const { text } of readLines(pathOf(crawl))) {
    try {
      if (text.includes(wanted)) yield pageCheck.parse(JSON.parse(text));
    } catch {
      // The page is checked again, which loses nothing.
    }
  }
}

/** A page whose line is damaged, or that has been fetched again since, counts as unchecked. */
export function readChecks(assessed: AssessedCrawl): Map<AssessedPage, PageCheck> {
  const pages = new Map(assessed.pages.map((page) => [page.recordId, page]));
  const checks = new Map<AssessedPage, PageCheck>();
  for (const check of checksIn(assessed)) {
    const page = pages.get(check.recordId);
    if (page) checks.set(page, check);
  }
  return checks;
}

/** Returns the last check of one page, without judging its crawl. */
export function readCheckOf(crawl: CheckedCrawl, url: string): PageCheck | undefined {
  const { captures, pages } = crawl.archive;
  const recordId = captures.byId(pages.find(url, crawl.id)?.capture ?? 0)?.recordId;
  if (recordId === undefined) return undefined;
  return [...checksIn(crawl, JSON.stringify(recordId))].findLast((check) => check.recordId === recordId);
}

export function addChecks(assessed: AssessedCrawl, checks: PageCheck[]): void {
  makeOwnFolder(assessed.archive.paths.checks);
  cutTornLine(pathOf(assessed));
  appendLines(pathOf(assessed), checks);
}
