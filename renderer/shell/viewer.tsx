// This is the page of `stillweb serve`: the replay pane alone, in a visitor's own browser.
import '../ui/styles.css';
import { createRoot } from 'react-dom/client';
import type { ReplayTarget } from '../../shared/api/replay-frame.ts';
import { loadConfig } from '../app/config.ts';
import { ReplayPane } from '../features/replay/replay-pane.tsx';

const { replayOrigin, archive } = await loadConfig();
const [, timestamp = '', url = ''] =
  location.href.slice(location.origin.length).match(/^\/replay\/(?:(\d*)\/)?(.+)$/) ?? [];

function showInAddressBar(shown: ReplayTarget): void {
  history.replaceState(null, '', `/replay/${shown.timestamp || '9999'}/${shown.url}`);
}

document.title = `${archive?.name} – Stillweb`;
createRoot(document.getElementById('root') as HTMLElement).render(
  <ReplayPane origin={replayOrigin} target={{ url, timestamp }} onShown={showInAddressBar} />,
);
