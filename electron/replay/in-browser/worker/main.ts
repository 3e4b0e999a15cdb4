// The replay origin's service worker runs wabac over our index and under our Content-Security-Policy.
import { SWReplay } from 'wabac/swmain';
import { COLLECTION, REFRESH_FIELD, REPLAY_PREFIX } from '../paths.ts';

const scope = globalThis as unknown as { REPLAY_POLICY: string; clients: { claim(): Promise<void> } };
const BASE = new URL('.', location.href).href;
const REPLAYED = new RegExp(String.raw`^(.*?/${REPLAY_PREFIX}\d*)(?:[a-z]+_)?/(https?://[^/]+)`);

// Replayed pages share this origin, and must not send commands to wabac.
addEventListener('message', (event) => {
  event.stopImmediatePropagation();
  scope.clients.claim().catch(() => {});
});
const wabac = new SWReplay();

async function addCollection(): Promise<void> {
  const { collections } = wabac;
  await collections.inited;
  if (await collections.hasCollection(COLLECTION)) return;
  // wabac keeps this for the whole origin, which may have several published sites. So it names no folder.
  const extraConfig = { prefix: './', archivePrefix: 'raw/', isLive: false, noPostToGet: true };
  await collections.addCollection(
    { name: COLLECTION, type: 'live', file: { sourceUrl: 'proxy:raw/' }, extraConfig },
    () => {},
  );
}

/** An address from the root that escaped rewriting is led back to its site. wabac does that only within its folder. */
function redirectStray({ url, referrer }: Request): Response {
  const [, dated, site] = referrer.match(REPLAYED) ?? [];
  if (!site) return new Response(null, { status: 404 });
  return Response.redirect(`${dated}mp_/${site}${url.slice(location.origin.length)}`);
}

const ready = addCollection();
const replay = wabac.handleFetch.bind(wabac);

wabac.handleFetch = async (event) => {
  const { request } = event as Event & { request: Request };
  const isWithin = request.url.startsWith(BASE);
  // The frame's own requests bypass wabac, which would cache them.
  if (isWithin && /^(?:frame\.(?:html|js)$|capture\/|copy\/)/.test(request.url.slice(BASE.length)))
    return fetch(request);
  if (!isWithin && request.url.startsWith(`${location.origin}/`)) return redirectStray(request);
  await ready;
  const response = await replay(event);
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  const [refresh, dated] = [headers.get(REFRESH_FIELD), request.url.match(REPLAYED)?.[1]];
  if (refresh && dated)
    headers.set(
      'Refresh',
      refresh.replace('url=', () => `url=${dated}mp_/`),
    );
  headers.set('Content-Security-Policy', scope.REPLAY_POLICY);
  // A patch may bring a better version of the same address.
  headers.set('Cache-Control', 'no-store');
  headers.set('X-DNS-Prefetch-Control', 'off');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
};
