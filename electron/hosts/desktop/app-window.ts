import { BrowserWindow, type Session, session } from 'electron';
import { OBJECT_PATH, OWN_WINDOW } from '../../../shared/metadata/viewing.ts';
import { installedFile } from '../../installation.ts';
import { originOf, type Ports } from '../engine-thread/protocol.ts';
import { addContextMenu } from './context-menu.ts';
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

function isCopy(url: string, ports: Ports): boolean {
  const viewer = originOf(ports.viewer);
  const isObject = url.startsWith(`${viewer}/`) && OBJECT_PATH.test(url.slice(viewer.length));
  return isObject || url.startsWith(`${originOf(ports.replay)}/copy/`);
}

/** Only a window with the preload script can call the engine. */
function createWindow(storage: Session, ports: Ports, preload?: string): BrowserWindow {
  const viewer = originOf(ports.viewer);
  const window = new BrowserWindow({
    title: 'Stillweb',
    ...(preload ? MAIN_WINDOW : { width: 1100, height: 800, autoHideMenuBar: true }),
    icon: installedFile('resources', 'icon.png'),
    webPreferences: { session: storage, preload, sandbox: true, contextIsolation: true },
  });
  const contents = window.webContents;
  confineContents(contents, (url) => {
    if (!url.startsWith(viewer + OWN_WINDOW)) return;
    const own = createWindow(storage, ports);
    // Loading fails if the window is closed meanwhile.
    own.loadURL(url).catch(() => {});
  });
  addContextMenu(contents, window);
  contents.on('will-navigate', (event) => {
    if (event.url === `${viewer}/`) return;
    event.preventDefault();
    if (isCopy(event.url, ports)) contents.downloadURL(event.url);
  });
  return window;
}

/** Creates the app's window, which can reach the app's two origins and nothing else. It is not loaded yet. */
export async function createAppWindow(ports: Ports): Promise<BrowserWindow> {
  const viewer = originOf(ports.viewer);
  const storage = session.fromPartition('persist:app');
  await confineSession(storage, ports.viewer, [`127.0.0.1:${ports.viewer}`, `127.0.0.1:${ports.replay}`]);
  storage.on('will-download', (event, item) => {
    if (!isCopy(item.getURL(), ports) && !item.getURL().startsWith(`blob:${viewer}/`)) event.preventDefault();
  });
  return createWindow(storage, ports, installedFile('dist', 'preload.cjs'));
}
