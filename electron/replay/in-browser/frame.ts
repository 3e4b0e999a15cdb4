// This page sits between the replay pane and a captured page. It shares that page's origin, so it can read its
// address.
import type { ReplayCommand, ReplayState, ShownVersion, UnfollowedLink } from '../../../shared/api/replay-frame.ts';
import { canGo, go } from './history.ts';
import { REPLAY_PREFIX, UNFOLLOWED_LINK_EVENT } from './paths.ts';

const POLL_MS = 150;
const NO_WORKERS =
  'Replay needs service workers, which this browser does not allow here. Leave private browsing, or use another browser.';

const BASE = new URL('.', location.href).href;

const view = document.createElement('iframe');
view.title = 'Captured page';
view.allow = 'fullscreen';
let reported = '';
let reporting: Promise<void> = Promise.resolve();

function postState(state: ReplayState): void {
  parent.postMessage(state, '*');
}

async function report(): Promise<void> {
  // The view is unreadable while it shows the browser's own error page.
  if (!view.contentDocument) return;
  const href = view.contentWindow?.location.href ?? '';
  const [, timestamp, url] = href.slice((BASE + REPLAY_PREFIX).length).match(/^(\d*)(?:[a-z]+_)?\/(.+)$/) ?? [];
  const [canGoBack, canGoForward] = [canGo(view, 'back'), canGo(view, 'forward')];
  const now = `${href} ${canGoBack} ${canGoForward}`;
  if (!url || now === reported) return;
  reported = now;
  // A script may have changed the address; the date is that of the document that was loaded.
  const loaded = view.contentWindow?.performance
    .getEntriesByType('navigation')[0]
    ?.name.match(/\/\d*(?:[a-z]+_)?\/(https?:.+)$/)?.[1];
  const capture = (await (await fetch(`capture/${timestamp}/${loaded ?? url}`)).json()) as ShownVersion;
  if (now === reported) postState({ url, ...capture, canGoBack, canGoForward });
}

/** Resolves once the pane has been told of the page on show. */
function reportIfPossible(): Promise<void> {
  const [earlier, latest] = [reporting, report().catch(() => void (reported = ''))];
  reporting = earlier.then(() => latest);
  return reporting;
}

async function startWorker(): Promise<void> {
  await navigator.serviceWorker.register('sw.js');
  const { active } = await navigator.serviceWorker.ready;
  // A forced reload leaves this page without the worker, which on a static host answers its questions too.
  if (!navigator.serviceWorker.controller) active?.postMessage(null);
}

async function open({ url, timestamp }: { url: string; timestamp: string }): Promise<void> {
  try {
    await startWorker();
  } catch {
    // A worker that is in control goes on working, even if it could not be updated.
    if (!navigator.serviceWorker?.controller) return document.body.replaceChildren(NO_WORKERS);
  }
  reported = '';
  view.src = `${REPLAY_PREFIX}${timestamp}mp_/${url}`;
  if (!view.isConnected) document.body.replaceChildren(view);
}

function runCommand(command: ReplayCommand): void {
  const page = view.contentDocument?.defaultView;
  switch (command.type) {
    case 'open':
      return void open(command);
    case 'scroll':
      return page?.scrollBy(0, command.screens * innerHeight);
    case 'reload':
      view.addEventListener('load', () => (reported = ''), { once: true });
      return page?.location.reload();
    default:
      return go(view, command.type);
  }
}

addEventListener('message', (event: MessageEvent<ReplayCommand>) => {
  if (event.source === parent) runCommand(event.data);
});
addEventListener(UNFOLLOWED_LINK_EVENT, (event) => {
  const link: UnfollowedLink = { unfollowed: String((event as CustomEvent).detail) };
  // The pane takes its note away when it hears of a new page, so that news goes first.
  void reportIfPossible().then(() => parent.postMessage(link, '*'));
});
// A static host sends no policy, so this keeps the captured page from being sent to other places on that host.
const policy = { httpEquiv: 'Content-Security-Policy', content: `frame-src ${BASE} data: blob:` };
document.head.append(Object.assign(document.createElement('meta'), policy));
view.addEventListener('load', () => void reportIfPossible());
setInterval(() => void reportIfPossible(), POLL_MS);
postState({ url: '', capturedAt: null, cutShort: false, canGoBack: false, canGoForward: false });
