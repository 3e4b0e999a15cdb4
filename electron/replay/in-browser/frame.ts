// This page sits between the replay pane and a captured page. It shares that page's origin, so it can read its
// address.
import type { ReplayCommand, ReplayState } from '../../../shared/api/replay-frame.ts';
import { REPLAY_PREFIX } from './paths.ts';

const POLL_MS = 150;

interface Navigation {
  canGoBack: boolean;
  canGoForward: boolean;
  back(): unknown;
  forward(): unknown;
}

const view = document.createElement('iframe');
// Links that would open another window are pointed at this name.
view.name = '___wb_replay_top_frame';
view.title = 'Captured page';
let reported = '';

function navigationOfView(): Navigation | undefined {
  return (view.contentWindow as { navigation?: Navigation } | null)?.navigation;
}

function postState(state: ReplayState): void {
  parent.postMessage(state, '*');
}

async function report(): Promise<void> {
  // The view is unreadable while it shows the browser's own error page.
  if (!view.contentDocument) return;
  const href = view.contentWindow?.location.href ?? '';
  const [, timestamp, url] =
    href.slice((location.origin + REPLAY_PREFIX).length).match(/^(\d*)(?:[a-z]+_)?\/(.+)$/) ?? [];
  const { canGoBack = true, canGoForward = true } = navigationOfView() ?? {};
  const now = `${href} ${canGoBack} ${canGoForward}`;
  if (!url || now === reported) return;
  reported = now;
  // A script may have changed the address; the date is that of the document that was loaded.
  const loaded = view.contentWindow?.performance
    .getEntriesByType('navigation')[0]
    ?.name.match(/\/\d*(?:[a-z]+_)?\/(https?:.+)$/)?.[1];
  const capture = (await (await fetch(`/capture/${timestamp}/${loaded ?? url}`)).json()) as Pick<
    ReplayState,
    'capturedAt' | 'cutShort' | 'isWithdrawn'
  >;
  if (now === reported) postState({ url, ...capture, canGoBack, canGoForward });
}

async function runCommand(command: ReplayCommand): Promise<void> {
  if (command.type === 'scroll') return view.contentDocument?.defaultView?.scrollBy(0, command.screens * innerHeight);
  if (command.type !== 'open') return void (navigationOfView() ?? history)[command.type]();
  await navigator.serviceWorker.register('/sw.js');
  await navigator.serviceWorker.ready;
  reported = '';
  view.src = `${REPLAY_PREFIX}${command.timestamp}mp_/${command.url}`;
  if (!view.isConnected) document.body.replaceChildren(view);
}

addEventListener('message', (event: MessageEvent<ReplayCommand>) => {
  if (event.source !== parent) return;
  runCommand(event.data).catch(() => {
    document.body.textContent =
      'Replay needs service workers, which this browser does not allow here. Leave private browsing, or use another browser.';
  });
});
const reportIfPossible = () => void report().catch(() => (reported = ''));
view.addEventListener('load', reportIfPossible);
setInterval(reportIfPossible, POLL_MS);
postState({ url: '', capturedAt: null, cutShort: false, canGoBack: false, canGoForward: false });
