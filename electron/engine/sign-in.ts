import { setTimeout as sleep } from 'node:timers/promises';
import type { Seed } from '../../shared/api/seeds.ts';
import { passThrough } from '../capture/browser/pass-through.ts';
import { VisibleBrowser } from '../capture/browser/visible-browser.ts';
import { Upstream } from '../capture/network/upstream.ts';
import type { CrawlTools } from '../crawl/assemble.ts';
import { type Account, accountInAuthorization } from '../profile/account.ts';
import type { Secrets } from '../profile/secrets.ts';

const POLL_MS = 300;

/**
 * Lets the user sign in to the seeds' site in a visible browser, and keeps that for all of them. Nothing is
 * recorded. Returns whether the site left anything by which it would know the user again.
 */
export async function signIn(
  seeds: Seed[],
  { browser, network }: CrawlTools,
  secrets: Secrets,
  done: AbortSignal,
): Promise<boolean> {
  const [first] = seeds;
  if (!first) return false;
  const home = new URL(first.url);
  const upstream = new Upstream(network);
  const reach = {
    intranet: (await upstream.guard.isIntranet(home)) ?? false,
    verifyCertificate: first.settings.verifyCertificate,
  };
  const known = secrets.get(first.url);
  // A closed window can no longer be read, so this holds the state as it was last seen.
  const state = { cookies: known?.cookies ?? [], storage: { ...known?.storage } };
  let account: Account | undefined;
  let window: VisibleBrowser | undefined;
  try {
    window = await VisibleBrowser.open(browser, (request, response) => {
      if (new URL(request.url).host === home.host)
        account = accountInAuthorization(request.fields.get('authorization')) ?? account;
      return passThrough(upstream, reach, request, response, done);
    });
    await window.restore(state);
    window.navigate(first.url);
    while (window.isOpen && !done.aborted) {
      await sleep(POLL_MS);
      await window.readInto(state);
    }
  } finally {
    await window?.close();
    upstream.close();
  }

  const { cookies, storage } = state;
  const hasStored = Object.values(storage).some((items) => Object.keys(items).length > 0);
  if (!account && cookies.length === 0 && !hasStored) return false;
  for (const { url } of seeds)
    secrets.update(url, { cookies, storage, ...(account && new URL(url).host === home.host && { account }) });
  return true;
}
