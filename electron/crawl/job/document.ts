// Processes a stored page or frame, in the browser if a script could run in it.
import { fragmentOf, withoutFragment } from '../../../shared/url/address.ts';
import { respondToTab } from '../../capture/browser/respond-to-tab.ts';
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import type { View } from '../../capture/browser/views.ts';
import { type Visit, type VisitPlan, visitPage } from '../../capture/browser/visit.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { extract } from '../extract/extract.ts';
import { type Fingerprint, fingerprintOf } from '../extract/fingerprint.ts';
import { cleanTitle, extractHtml } from '../extract/html.ts';
import { copyContexts } from '../extract/link-context.ts';
import { mapTiles } from '../extract/map-tiles.ts';
import { phrasesOf } from '../extract/phrases.ts';
import { type Reference, resolveUrl } from '../extract/reference.ts';
import type { Entry } from '../frontier/entry.ts';
import { stepFrom } from '../frontier/link-processor.ts';
import { MAX_OUTAGE_RETRIES } from '../fetch/outages.ts';
import type { PageContent } from '../ranking/novelty.ts';
import { storeRoute, writePageRecords } from './page-records.ts';
import { TabRequests } from './tab-requests.ts';
import { writeVolatileNotes } from './volatile-notes.ts';

const VISIT_ATTEMPTS = { crashed: 3, hung: 2, oversized: 2, crowded: 5 };
const MAX_RETURNS = 2;

export interface ProcessedPage {
  content: PageContent;
  /** A route has none, since the server did not send it. */
  fingerprint: Fingerprint | undefined;
  /** This holds the page's links and forms after its scripts have run, if it has any. */
  shownHtml: string | undefined;
}

async function visit(
  context: CrawlContext,
  seed: CrawlSeed,
  entry: Entry,
  exchange: Exchange,
  wantsRoute: VisitPlan['wantsRoute'],
): Promise<Visit | VisitFailure> {
  const requests = new TabRequests(context, seed, entry);
  try {
    return await visitPage(context.tabs, {
      url: entry.url,
      seed: seed.url,
      cookies: context.client.cookies,
      storage: context.signIns.of(seed)?.storage,
      sendPage: (request, response) => respondToTab(context.archive, request, response, exchange),
      sendPart: (request, response) => requests.respond(request, response),
      wantsRoute,
      isTextOfDocument: (text) => seed.routes.isTextOfDocument(entry.url, text),
      visitsRoutes: entry.role === 'page' && seed.allowsDepth(entry.depth + 1),
    });
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof VisitFailure) return error;
    throw error;
  } finally {
    requests.end();
  }
}

/** A visit that fell into a sleep or an outage has missed things, and is made again. */
async function visitUndisturbed(
  context: CrawlContext,
  seed: CrawlSeed,
  entry: Entry,
  exchange: Exchange,
): Promise<Visit | VisitFailure> {
  for (let outageRetries = 0; ; outageRetries++) {
    const started = Date.now();
    const claimed: string[] = [];
    const result = await visit(context, seed, entry, exchange, (url, hops) => {
      const isWanted = context.links.wantsRoute(seed, entry, url, hops) && seed.routes.claim(url);
      if (isWanted) claimed.push(url);
      return isWanted;
    });
    // The sign-in lapsed during the visit, so the page's requests were refused.
    if (seed.lapsed) throw seed.lapsed;
    const isLast = !(await context.outages.since(started)) || outageRetries === MAX_OUTAGE_RETRIES;
    if (!isLast || result instanceof VisitFailure) seed.routes.release(claimed);
    if (isLast) return result;
    context.tabs.visitHistory.forgetSlow();
  }
}

function referencesOf(view: View, seed: CrawlSeed): Reference[] {
  const { references, notes } = extractHtml(view.html, { ...view, searchTerms: seed.settings.searchTerms });
  for (const note of notes) seed.limit(note);
  const attempted = view.navigations.flatMap(({ url: text, unprompted }): Reference[] => {
    const url = resolveUrl(text, view.base);
    return url ? [{ url, kind: unprompted ? 'redirect' : 'guessedLink' }] : [];
  });
  // The page's own routes were shown during the visit.
  const own = `${withoutFragment(view.url)}#`;
  const elsewhere = [...references, ...attempted].filter(
    ({ url, kind }) => kind === 'redirect' || !url.startsWith(own),
  );
  // A frame's refresh moves the frame, which the browser has followed.
  return view.isFrame ? elsewhere.filter(({ kind }) => kind !== 'redirect') : elsewhere;
}

/** A page that sets a cookie and sends the reader back, to itself or to where they came from, is a gate. */
function passGate(context: CrawlContext, entry: Entry, references: Reference[], cookiesSent: string): void {
  for (const { url } of references.filter(({ kind }) => kind === 'redirect')) {
    const target = context.frontier.find(stepFrom(entry, url, 'redirect'));
    const isBack = target?.id === entry.id || target?.state === 'redirected';
    if (target && isBack && target.attempts < MAX_RETURNS && context.client.cookies.headerFor(url) !== cookiesSent) {
      context.frontier.retry(target, true);
    }
  }
}

/** Returns links to the views inside the page that are pages of their own. */
function routesOf(visited: Visit | undefined, seed: CrawlSeed, entry: Entry): Reference[] {
  if (!visited) return [];
  const { fragments, text } = visited;
  const found = fragments && seed.routes.pagesAmong({ url: entry.url, text }, fragments);
  if (found?.isShort) seed.limit({ code: 'budgetSpent', url: entry.url, budget: 'routes' });
  // A route leads to its document, even where no link does.
  const document = entry.url.includes('#') ? [withoutFragment(entry.url)] : [];
  return [...document, ...(found?.pages ?? [])].map((url) => ({ url, kind: 'link' }));
}

/** An error page is evidence, and is replayed with its parts. Its links are not followed. */
export async function processErrorPage(
  context: CrawlContext,
  seed: CrawlSeed,
  entry: Entry,
  exchange: Exchange,
): Promise<void> {
  const stored = await extract(context.archive, exchange, 'document', []);
  // A server may say 500 of a page that works. Any other error page is not run, since it may be a challenge.
  const mayWork = stored.scripted && statusOf(exchange.head) === 500;
  const result = mayWork ? await visit(context, seed, entry, exchange, () => false) : undefined;
  const views = result && !(result instanceof VisitFailure) ? result.views : [];
  const references = [...stored.references, ...views.flatMap((view) => referencesOf(view, seed))];
  const parts = references.filter(({ kind }) => kind === 'embed');
  context.links.take(seed, entry, parts);
}

/** `cookiesSent` is the document's Cookie header. Describes a finished HTML page. */
export async function processDocument(
  context: CrawlContext,
  seed: CrawlSeed,
  entry: Entry,
  exchange: Exchange,
  cookiesSent: string,
): Promise<ProcessedPage | undefined> {
  const { archive, frontier, links } = context;
  const stored = await extract(archive, exchange, 'document', seed.settings.searchTerms);
  const result = stored.scripted ? await visitUndisturbed(context, seed, entry, exchange) : undefined;
  const [visited, failure] = result instanceof VisitFailure ? [undefined, result] : [result, undefined];
  if (failure && entry.attempts + 1 < VISIT_ATTEMPTS[failure.kind]) {
    frontier.retry(entry);
    return undefined;
  }

  const maps = mapTiles(visited?.requested ?? [], entry.url);
  for (const note of [...stored.notes, ...maps.notes]) seed.limit(note);
  for (const budget of visited?.exhausted ?? []) {
    seed.limit({ code: 'budgetSpent', url: entry.url, budget });
  }
  const isRoute = stored.scripted && fragmentOf(entry.url) !== '';
  const shownTitle = cleanTitle(visited?.title || stored.title);
  // Many routers leave the document's title as it is.
  const title =
    (isRoute && shownTitle === cleanTitle(stored.title) && cleanTitle(visited?.heading ?? '')) || shownTitle;
  if (entry.role === 'page') {
    const capture = isRoute ? await storeRoute(context, seed, entry, exchange.capture) : exchange.capture;
    await writePageRecords(context, seed, entry, capture, { ...visited, title });
  }
  if (visited) await writeVolatileNotes(context, exchange.capture, visited, stored.references);

  const own = `${withoutFragment(entry.url)}#`;
  const views = [
    { hops: 0, references: stored.references.filter(({ url }) => !url.startsWith(own)) },
    ...(visited?.views.map((view) => ({ hops: view.hops, references: referencesOf(view, seed) })) ?? []),
    { hops: 0, references: routesOf(visited, seed, entry) },
  ];
  const references = views.flatMap((view) => view.references);
  if (visited) copyContexts(stored.references, references);
  const text = `${title} ${visited?.text ?? stored.text}`;
  const phrases = stored.phrases ?? phrasesOf(title, visited?.text ?? stored.text);
  const content = { url: entry.url, text, phrases, references, noindex: stored.noindex ?? false };
  const judgeLink = links.trapsOf(seed).observe(content);
  frontier.together(() => {
    for (const view of views)
      links.take(seed, { ...entry, depth: entry.depth + view.hops }, view.references, judgeLink);
    links.take(seed, entry, maps.references);
    frontier.finish(
      entry,
      failure ? 'partial' : 'captured',
      failure ? { code: 'visitFailed', detail: failure.message } : null,
    );
    passGate(context, entry, references, cookiesSent);
  });
  return exchange.capture.mime === 'text/html'
    ? {
        content,
        fingerprint: isRoute ? undefined : (stored.fingerprint ?? fingerprintOf(stored)),
        shownHtml: visited?.views[0]?.html,
      }
    : undefined;
}
