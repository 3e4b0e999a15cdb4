// The replay origin's service worker runs wabac over our index and under our Content-Security-Policy.
import { SWReplay } from 'wabac/swmain';
import { COLLECTION } from '../paths.ts';

const scope = globalThis as unknown as { REPLAY_POLICY: string };

// Replayed pages share this origin, and must not send commands to wabac.
addEventListener('message', (event) => event.stopImmediatePropagation());
const wabac = new SWReplay();

async function addCollection(): Promise<void> {
  const { collections } = wabac;
  await collections.inited;
  if (await collections.hasCollection(COLLECTION)) return;
  const extraConfig = { prefix: location.origin, archivePrefix: '/raw/', isLive: false, noPostToGet: true };
  await collections.addCollection(
    { name: COLLECTION, type: 'live', file: { sourceUrl: 'proxy:/raw/' }, extraConfig },
    () => {},
  );
}

const ready = addCollection();
const replay = wabac.handleFetch.bind(wabac);

wabac.handleFetch = async (event) => {
  const { request } = event as Event & { request: Request };
  // The frame's own requests bypass wabac, which would cache them.
  if (
    /^\/(?:frame(?:\.js)?$|capture\/|copy\/)/.test(request.url.slice(location.origin.length)) &&
    request.url.startsWith(location.origin)
  ) {
    return fetch(request);
  }
  await ready;
  const response = await replay(event);
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set('Content-Security-Policy', scope.REPLAY_POLICY);
  // A patch may bring a better version of the same address.
  headers.set('Cache-Control', 'no-store');
  headers.set('X-DNS-Prefetch-Control', 'off');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
};
