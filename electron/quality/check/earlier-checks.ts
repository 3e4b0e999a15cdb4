// A page that replayed without fault needs no new check while it, its parts and the browser are the same.
import { hash } from 'node:crypto';
import { Problem } from '../../../shared/problem.ts';
import type { Capture } from '../../archive/capture.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { ownIdentity } from '../../capture/network/identity.ts';
import { signatureOf } from '../../crawl/visits/request-result.ts';
import { type Task, withoutProgress, withProgress } from '../../task.ts';
import type { AssessedCrawl, AssessedPage } from '../findings/assessed-crawl.ts';
import { addChecks, checksIn, type PageCheck } from './check-file.ts';

/** A check is looked for in this many of the latest crawls that share pages with this one. */
const CRAWLS_SEARCHED = 10;

/** Most parts are shared by all pages, and are read once for a crawl. */
const signatures = new WeakMap<AssessedCrawl, Map<number, Promise<string>>>();

function signatureOfStored(assessed: AssessedCrawl, capture: Capture): Promise<string> {
  const known = signatures.get(assessed) ?? new Map<number, Promise<string>>();
  signatures.set(assessed, known);
  const signature =
    known.get(capture.id) ??
    assessed.archive.open(capture, async ({ http }) => {
      return `${capture.requestKey} ${capture.variant} ${capture.truncated} ${http && signatureOf({ capture, head: http })}`;
    });
  known.set(capture.id, signature);
  return signature;
}

/** Returns undefined if the crawl lacks one of the parts, or cannot show it. */
export async function hashOfContent(assessed: AssessedCrawl, page: Capture, parts: string[]) {
  const { archive, allows } = assessed;
  const stored = [[page], ...parts.map((url) => archive.captures.allInCrawl(page.crawl, url))];
  if (stored.some((captures) => captures.length === 0 || !captures.every((capture) => allows(capture))))
    return undefined;
  try {
    const held = await Promise.all(stored.flat().map((capture) => signatureOfStored(assessed, capture)));
    const renderings = [renderingOf(archive, page, 'text')?.digest, renderingOf(archive, page, 'thumbnail')?.digest];
    return hash('sha256', JSON.stringify([ownIdentity(), renderings, [...new Set(held)]]), 'base64').slice(0, 22);
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** Gives each unchanged page its earlier check, and returns the other pages. */
export async function reuseChecks(assessed: AssessedCrawl, pages: AssessedPage[], task: Task): Promise<AssessedPage[]> {
  const { archive } = assessed;
  const others = archive.pages.sharedWith(assessed.id).filter(({ crawl }) => crawl !== assessed.id);
  const earlier = new Map<string, { check: PageCheck; crawl: string }>();
  for (const { crawl } of others.sort((one, other) => one.time - other.time).slice(-CRAWLS_SEARCHED))
    for (const check of checksIn({ archive, id: crawl })) earlier.set(check.url, { check, crawl });

  const reused: PageCheck[] = [];
  const left: AssessedPage[] = [];
  for await (const page of withProgress(pages, withoutProgress(task))) {
    const { check, crawl = null } = earlier.get(page.url) ?? {};
    const capture = archive.captures.byId(page.capture);
    if (!check?.basis || !capture || (await hashOfContent(assessed, capture, check.basis.parts)) !== check.basis.hash) {
      left.push(page);
      continue;
    }
    reused.push({ ...check, recordId: page.recordId });
    const picture = archive.pages.thumbnail(archive.pages.find(page.url, crawl)?.capture ?? 0);
    if (picture) archive.pages.keepThumbnail(capture.id, picture);
  }
  if (reused.length > 0) addChecks(assessed, reused);
  return left;
}
