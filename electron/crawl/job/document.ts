// Processes a stored page or frame, in the browser if a script could run in it.
import { fragmentOf, withoutFragment } from '../../../shared/url/address.ts';
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { extract } from '../extract/extract.ts';
import { type Fingerprint, fingerprintOf } from '../extract/fingerprint.ts';
import { cleanTitle } from '../extract/html.ts';
import { phrasesOf } from '../extract/phrases.ts';
import type { Reference } from '../extract/reference.ts';
import type { Entry } from '../frontier/entry.ts';
import { stepFrom } from '../frontier/link-processor.ts';
import type { PageContent } from '../ranking/novelty.ts';
import { visitOnce } from '../visits/render.ts';
import { readPage } from '../visits/read-page.ts';
import { readView } from '../visits/shown-page.ts';
import { storeRoute, writePageRecords } from './page-records.ts';

const VISIT_ATTEMPTS = { crashed: 3, hung: 2, oversized: 2, crowded: 5 };
const MAX_RETURNS = 2;

export interface ProcessedPage {
  content: PageContent;
  /** A route has none, since the server did not send it. */
  fingerprint: Fingerprint | undefined;
  /** This holds the signs of a log-in form that the page has after its scripts have run. */
  logInMarkup: string | undefined;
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
  const result = mayWork ? await visitOnce(context, { seed, entry, exchange, markup: stored }, () => false) : undefined;
  const views = result && !(result instanceof VisitFailure) ? result.visit.views : [];
  const references = [...stored.references, ...views.flatMap((view) => readView(view, seed).references)];
  const parts = references.filter(({ kind }) => kind === 'embed');
  context.links.take(seed, entry, parts);
}

/** `cookiesSent` is the document's Cookie header. Returns undefined unless the page is HTML and is finished. */
export async function processDocument(
  context: CrawlContext,
  seed: CrawlSeed,
  entry: Entry,
  exchange: Exchange,
  cookiesSent: string,
): Promise<ProcessedPage | undefined> {
  const { frontier, links } = context;
  const { markup: stored, shown: result } = await readPage(context, { seed, entry, exchange });
  const [visited, failure] = result instanceof VisitFailure ? [undefined, result] : [result, undefined];
  if (failure && entry.attempts + 1 < VISIT_ATTEMPTS[failure.kind]) {
    frontier.retry(entry);
    return undefined;
  }

  for (const note of [...stored.notes, ...(visited?.notes ?? [])]) seed.limit(note);
  const isRoute = stored.scripted && fragmentOf(entry.url) !== '';
  const shownTitle = cleanTitle(visited?.title || stored.title);
  // Many routers leave the document's title as it is.
  const title =
    (isRoute && shownTitle === cleanTitle(stored.title) && cleanTitle(visited?.heading ?? '')) || shownTitle;
  if (entry.role === 'page') {
    const capture = isRoute ? await storeRoute(context, seed, entry, exchange.capture) : exchange.capture;
    await writePageRecords(context, seed, entry, capture, { ...visited, title });
  }

  const own = `${withoutFragment(entry.url)}#`;
  const views = [
    { hops: 0, references: stored.references.filter(({ url }) => !url.startsWith(own)) },
    ...(visited?.views ?? []),
  ];
  const references = views.flatMap((view) => view.references);
  const text = `${title} ${visited?.text ?? stored.text}`;
  const phrases = stored.phrases ?? phrasesOf(title, visited?.text ?? stored.text);
  const content = { url: entry.url, text, phrases, references, noindex: stored.noindex ?? false };
  const judgeLink = links.trapsOf(seed).observe(content);
  frontier.together(() => {
    for (const view of views)
      links.take(seed, { ...entry, depth: entry.depth + view.hops }, view.references, judgeLink);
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
        logInMarkup: visited?.logInMarkup,
      }
    : undefined;
}
