// This window shows one record's object, and cannot call the engine.
import '../ui/styles.css';
import { createRoot } from 'react-dom/client';
import { viewable } from '../../shared/api/search.ts';
import { objectPath } from '../../shared/metadata/viewing.ts';
import { loadConfig, ReplayOrigin } from '../app/config.ts';
import { loadPreferences } from '../app/preferences.ts';
import { ObjectViewer } from '../features/catalog/viewer/object-viewer.tsx';

const [{ replayOrigin }, response] = await Promise.all([
  loadConfig(),
  fetch(objectPath(location.search.slice(1), 'about')),
  loadPreferences(),
]);
const object = response.ok ? viewable.parse(await response.json()) : undefined;

document.title = `${object?.title ?? 'No record'} – Stillweb`;
createRoot(document.getElementById('root') as HTMLElement).render(
  <ReplayOrigin value={replayOrigin}>
    {object ? (
      <ObjectViewer object={object} />
    ) : (
      <p className="empty">The archive with this record is no longer open.</p>
    )}
  </ReplayOrigin>,
);
