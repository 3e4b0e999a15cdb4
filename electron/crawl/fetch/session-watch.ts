import { ignoreFetchFailure } from '../../capture/network/failure.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { redirectTarget, statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { asksToLogIn, LOG_IN_ADDRESS, wasSentToLogIn } from './log-in-form.ts';

const READ_BYTES = 1_000_000;

/** A page may want a password for its own reasons, so the seed is fetched again before the session counts as over. */
async function isSignedOut({ client, requester, signIns }: CrawlContext, seed: CrawlSeed): Promise<boolean> {
  const end = await client
    .followRedirects(seed.url, (url) => requester.fetchUnrecorded(seed, url))
    .catch(ignoreFetchFailure);
  if (!end || end.isOverLimit) return false;
  const { response, url, redirects } = end;
  const isAtLogIn = redirects > 0 && wasSentToLogIn(seed.url, url);
  // HTTP authentication refuses with 401, so there a password field means nothing.
  const { account, cookies = [] } = signIns.of(seed) ?? {};
  const isByForm = !account || cookies.length > 0;
  return isAtLogIn || statusOf(response.head) === 401 || (isByForm && asksToLogIn(response.content.toString('latin1')));
}

async function looksSignedOut({ archive }: CrawlContext, { head, capture }: Exchange): Promise<boolean> {
  const status = statusOf(head);
  if (status === 401 || status === 403 || LOG_IN_ADDRESS.test(redirectTarget(head, capture.url) ?? '')) return true;
  return capture.mime === 'text/html' && asksToLogIn(await markupOf(archive, capture));
}

export async function markupOf(archive: CrawlContext['archive'], capture: Exchange['capture']): Promise<string> {
  return (await archive.content(capture, READ_BYTES)).toString('latin1');
}

/** Holds back a signed-in seed whose session is over, so that log-in pages are not captured in place of its pages. */
export async function watchSession(context: CrawlContext, seed: CrawlSeed, exchange: Exchange): Promise<void> {
  if (!seed.settings.signIn || !(await looksSignedOut(context, exchange))) return;
  if (!seed.lapsed && (await isSignedOut(context, seed))) {
    seed.lapse({ code: 'signInLapsed', host: new URL(seed.url).host });
  }
  if (seed.lapsed) throw seed.lapsed;
}
