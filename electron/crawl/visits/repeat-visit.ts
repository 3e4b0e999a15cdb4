// Makes an earlier visit's requests again without a browser, to learn whether the page would run the same.
import pLimit from 'p-limit';
import { Problem } from '../../../shared/problem.ts';
import { renderingOf } from '../../archive/rendering.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { Fields } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import { TabRequests } from '../job/tab-requests.ts';
import { cookiesOf } from './describe-visit.ts';
import { basisOf, type KeptRequest, type KeptVisit } from './kept-visit.ts';
import type { RecordedPage, ShownPage } from './shown-page.ts';

/** A browser has this many requests under way to one host. */
const AT_ONCE = 6;

/** Returns what the visit showed, unless its records are erased or lost, or a person has rejected the page since. */
async function readShown(
  { archive, originals }: CrawlContext,
  url: string,
  kept: KeptVisit,
): Promise<ShownPage | undefined> {
  const page = { crawl: kept.crawl, url };
  const [picture, text] = [renderingOf(archive, page, 'thumbnail'), renderingOf(archive, page, 'text')];
  if (!picture || picture.withdrawn || text?.digest !== kept.textDigest || archive.pages.isLatestWithdrawn(url))
    return undefined;
  try {
    const thumbnail = await originals.read(picture);
    return { ...kept.shown, thumbnail, text: text ? (await originals.read(text)).toString() : '' };
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

function requestFrom({ client }: CrawlContext, page: string, kept: KeptRequest): WebRequest {
  const { url, method, body, hadCookies } = kept;
  const sendsCookies = hadCookies || new URL(url).origin === new URL(page).origin;
  const fields = new Fields(kept.fields).with({ Cookie: (sendsCookies && client.cookies.headerFor(url)) || undefined });
  return { url, method, fields, body: body === undefined ? undefined : Buffer.from(body, 'base64') };
}

/** Stops at the first difference, since the page might no longer make the requests that followed. */
async function bringsTheSame(
  context: CrawlContext,
  { seed, entry }: RecordedPage,
  { markup, requests: kept }: KeptVisit,
): Promise<boolean> {
  const requests = new TabRequests(context, seed, entry);
  const isSame = async (one: KeptRequest) => {
    let sent = one.isCached ? context.visits.lastSent(seed, one.url) : undefined;
    sent ??= requests.send(requestFrom(context, entry.url, one)).sent;
    context.visits.noteSent(seed, sent);
    return (await sent.result)?.signature === one.signature;
  };
  const written = new Set(markup.references.flatMap(({ url, kind }) => (kind === 'embed' ? url : [])));
  try {
    // What the markup names depends on no other response, so these go side by side.
    const named = await pLimit(AT_ONCE).map(
      kept.filter(({ url }) => written.has(url)),
      isSame,
    );
    if (named.includes(false)) return false;
    for (const one of kept) if (!written.has(one.url) && !(await isSame(one))) return false;
    return true;
  } finally {
    requests.end();
  }
}

/** Returns what the visit showed, if everything that it depended on is the same now. */
export async function repeatVisit(
  context: CrawlContext,
  page: RecordedPage,
  kept: KeptVisit,
): Promise<ShownPage | undefined> {
  const { seed, entry, exchange } = page;
  const hasSameCookies = () => !kept.cookies || kept.cookies === cookiesOf(context, entry.url, kept.requests);
  // A route is shown once in a crawl, and this page may now be the one to show it.
  const hasNewRoute = kept.routes.passed.some(({ url, hops }) => {
    return !seed.routes.isClaimed(url) && context.links.wantsRoute(seed, entry, url, hops);
  });
  const hasLostRoute = kept.routes.tried.some(({ url, hops }) => !context.links.wantsRoute(seed, entry, url, hops));
  if (kept.basis !== basisOf(seed, exchange) || hasNewRoute || hasLostRoute || !hasSameCookies()) return undefined;
  const shown = await readShown(context, entry.url, kept);
  return shown && (await bringsTheSame(context, page, kept)) && hasSameCookies() ? shown : undefined;
}
