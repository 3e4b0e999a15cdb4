import { BrowserWindow, type Session, session } from 'electron';
import { OBJECT_PATH, OWN_WINDOW } from '../../../shared/metadata/viewing.ts';
import { installedFile } from '../../installation.ts';
import type { Origins } from '../../replay/origins.ts';
import { confineContents, confineSession } from './confine.ts';

/** Electron remembers a window's size and place by its name, and fits it to the present displays. */
const MAIN_WINDOW = {
  name: 'main',
  windowStatePersistence: true,
  width: 1360,
  height: 860,
  minWidth: 900,
  minHeight: 560,
};

function isCopy(url: string, { viewer, replay }: Origins): boolean {
  const isObject = url.startsWith(`${viewer.origin}/`) && OBJECT_PATH.test(url.slice(viewer.origin.length));
  return isObject || url.startsWith(`${replay.origin}/copy/`);
}

/** Only a window with the preload script can call the engine. */
function createWindow(storage: Session, origins: Origins, preload?: string): BrowserWindow {
  const { viewer } = origins;
  const window = new BrowserWindow({
    title: 'Stillweb',
    ...(preload ? MAIN_WINDOW : { width: 1100, height: 800, autoHideMenuBar: true }),
    icon: installedFile('resources', 'icon.png'),
    webPreferences: { session: storage, preload, sandbox: true, contextIsolation: true },
  });
  const contents = window.webContents;
  confineContents(contents, (url) => {
    if (!url.startsWith(viewer.origin + OWN_WINDOW)) return;
    const own = createWindow(storage, origins);
    // Loading fails if the window is closed meanwhile.
    own.loadURL(url).catch(() => {});
  });
  contents.on('will-navigate', (event) => {
    if (event.url === `${viewer.origin}/`) return;
    event.preventDefault();
    if (isCopy(event.url, origins)) contents.downloadURL(event.url);
  });
  return window;
}

/** Creates the app's window, which can reach the app's two origins and nothing else. It is not loaded yet. */
export async function createAppWindow(origins: Origins): Promise<BrowserWindow> {
  const { viewer, replay } = origins;
  const storage = session.fromPartition('persist:app');
  await confineSession(storage, viewer.port, [`127.0.0.1:${viewer.port}`, `127.0.0.1:${replay.port}`]);
  storage.on('will-download', (event, item) => {
    if (!isCopy(item.getURL(), origins) && !item.getURL().startsWith(`blob:${viewer.origin}/`)) event.preventDefault();
  });
  return createWindow(storage, origins, installedFile('dist', 'preload.cjs'));
}
