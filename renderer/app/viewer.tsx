// The page of `stillweb serve`: the replay pane alone, in a visitor's own browser.
import '../ui/styles.css';
import { createRoot } from 'react-dom/client';
import { ReplayPane, type ReplayTarget } from '../features/replay/replay-pane.tsx';
import { loadConfig } from './config.ts';

const { replayOrigin, archive } = await loadConfig();
const [, timestamp = '', url] = location.href.slice(location.origin.length).match(/^\/replay\/(?:(\d*)\/)?(.+)$/) ?? [];

function showInAddressBar(shown: ReplayTarget): void {
  history.replaceState(null, '', `/replay/${shown.timestamp || '9999'}/${shown.url}`);
}

function Seeds() {
  return (
    <main className="served">
      <h1>{archive?.name}</h1>
      <p className="muted">Choose a site to browse it as it was captured.</p>
      <ul>
        {archive?.seeds.map((seed) => (
          <li key={seed}>
            <a href={`/replay/9999/${seed}`}>{seed}</a>
          </li>
        ))}
      </ul>
    </main>
  );
}

document.title = `${archive?.name} – Stillweb`;
createRoot(document.getElementById('root') as HTMLElement).render(
  url ? <ReplayPane origin={replayOrigin} target={{ url, timestamp }} onShown={showInAddressBar} /> : <Seeds />,
);
