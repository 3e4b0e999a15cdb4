// The replay origin's service worker runs wabac over our index and under our Content-Security-Policy.
import { COLLECTION } from './paths.ts';
import { PLAYED_SOCKETS } from './websocket.ts';

/** Describes the parts of wabac's `SWReplay` that are used. Its version is pinned because of them. */
interface Wabac {
  staticPrefix: string;
  staticData: Map<string, { content: string }>;
  handleFetch(event: Event): Promise<Response>;
  collections: {
    inited: Promise<unknown>;
    hasCollection(name: string): Promise<boolean>;
    addCollection(settings: object, onProgress: () => void): Promise<unknown>;
  };
}

declare function importScripts(url: string): void;
const scope = globalThis as unknown as { sw: Wabac; REPLAY_POLICY: string };

// Replayed pages share this origin, and must not send commands to wabac.
addEventListener('message', (event) => event.stopImmediatePropagation());
importScripts('/wabac.js');
const wabac = scope.sw;

// No policy covers WebRTC. The app's window blocks it itself; this is for a visitor's own browser.
const wombat = wabac.staticData.get(`${wabac.staticPrefix}wombat.js`);
if (wombat) wombat.content += '\n;delete self.RTCPeerConnection; delete self.webkitRTCPeerConnection;';
if (wombat) wombat.content += PLAYED_SOCKETS;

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
  headers.set('X-DNS-Prefetch-Control', 'off');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
};
