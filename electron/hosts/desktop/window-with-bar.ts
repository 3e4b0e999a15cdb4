import { BrowserWindow, session, type WebContents, WebContentsView, type WebPreferences } from 'electron';
import { BAR_HEIGHT } from '../../../shared/api/exact.ts';
import { VIEWPORT } from '../../capture/browser/tab.ts';
import { installedFile } from '../../installation.ts';
import { confineContents, confineSession } from './confine.ts';
import { addContextMenu } from './context-menu.ts';

export interface PageWindow {
  window: BrowserWindow;
  /** These are the contents of the browsed page. */
  contents: WebContents;
  resizeBar?: (height: number) => void;
}

const barHosts = new Set<string>();

/** The window's own contents are the bar. The page lies in a view below it, with its own session and process. */
export async function openWindowWithBar(barUrl: string, webPreferences: WebPreferences): Promise<PageWindow> {
  const { host, port } = new URL(barUrl);
  const storage = session.fromPartition('bars');
  barHosts.add(host);
  await confineSession(storage, Number(port), [...barHosts]);
  const window = new BrowserWindow({
    title: 'Stillweb',
    width: VIEWPORT.width,
    height: VIEWPORT.height + BAR_HEIGHT,
    minWidth: 720,
    minHeight: 480,
    useContentSize: true,
    autoHideMenuBar: true,
    icon: installedFile('resources', 'icon.png'),
    webPreferences: { session: storage, sandbox: true, contextIsolation: true },
  });
  confineContents(window.webContents);
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  // A recording must never go on without its bar.
  window.webContents.once('render-process-gone', () => setImmediate(() => window.isDestroyed() || window.destroy()));

  const view = new WebContentsView({ webPreferences });
  const contents = view.webContents;
  addContextMenu(window.webContents, window);
  view.setBackgroundColor('#fff');
  window.contentView.addChildView(view);
  let barHeight = BAR_HEIGHT;
  const fit = () => {
    const { width, height } = window.getContentBounds();
    view.setBounds({ x: 0, y: barHeight, width, height: height - barHeight });
  };
  fit();
  window.on('resize', fit);
  window.once('closed', () => {
    barHosts.delete(host);
    // Electron does not close a view's contents with its window.
    if (!contents.isDestroyed()) contents.close();
  });
  // Loading fails if the window is closed meanwhile.
  window.loadURL(barUrl).catch(() => {});
  return {
    window,
    contents,
    resizeBar(height) {
      barHeight = height;
      fit();
    },
  };
}
