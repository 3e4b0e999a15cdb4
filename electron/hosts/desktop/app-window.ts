import { BrowserWindow, session } from 'electron';
import { installedFile } from '../../installation.ts';
import type { Origins } from '../../replay/origins.ts';
import { confineContents, confineSession } from './confine.ts';

/** The app's window, which can reach the app's two origins and nothing else. It is not loaded yet. */
export async function createAppWindow({ viewer, replay }: Origins): Promise<BrowserWindow> {
  const storage = session.fromPartition('persist:app');
  await confineSession(storage, viewer.port, [`127.0.0.1:${viewer.port}`, `127.0.0.1:${replay.port}`]);
  const isCopy = (url: string) => url.startsWith(`${replay.origin}/copy/`);
  storage.on('will-download', (event, item) => {
    if (!isCopy(item.getURL()) && !item.getURL().startsWith(`blob:${viewer.origin}/`)) event.preventDefault();
  });

  const window = new BrowserWindow({
    title: 'Stillweb',
    width: 1360,
    height: 860,
    minWidth: 900,
    minHeight: 560,
    autoHideMenuBar: true,
    webPreferences: {
      session: storage,
      preload: installedFile('dist', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
    },
  });
  const contents = window.webContents;
  confineContents(contents);
  contents.on('will-navigate', (event) => {
    if (event.url === `${viewer.origin}/`) return;
    event.preventDefault();
    if (isCopy(event.url)) contents.downloadURL(event.url);
  });
  return window;
}
