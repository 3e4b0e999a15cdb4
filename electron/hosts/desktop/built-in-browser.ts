// Makes Electron's own Chromium the engine's browser. Each tab is a hidden window, driven through its debugger.
import { X509Certificate } from 'node:crypto';
import { app, BrowserWindow, type Session, session, type WebContents, type WebFrameMain } from 'electron';
import {
  type BrowserSource,
  type Frame,
  type LaunchOptions,
  type Renderer,
  type Tab,
  VIEWPORT,
} from '../../capture/browser/tab.ts';
import type { Certificate } from '../../capture/network/certificate.ts';
import { ChildTargets } from './child-targets.ts';
import { confineContents, confineSession } from './confine.ts';
import { addContextMenu } from './context-menu.ts';
import { openWindowWithBar, type PageWindow } from './window-with-bar.ts';

/** Each frame of a hidden tab is copied to this thread. A page's lazy loading waits for frames, so they cannot stop. */
const HIDDEN_FRAME_RATE = 20;

/** Electron never frees a session, so they are used again. */
const spareSessions: Session[] = [];
let sessionCount = 0;

async function takeSession(proxyPort: number, { cert }: Certificate): Promise<Session> {
  let storage = spareSessions.pop();
  if (!storage) {
    storage = session.fromPartition(`capture-${sessionCount++}`);
    storage.on('will-download', (event) => event.preventDefault());
  }
  const { fingerprint256 } = new X509Certificate(cert);
  storage.setCertificateVerifyProc(({ certificate }, decide) => {
    decide(new X509Certificate(certificate.data).fingerprint256 === fingerprint256 ? 0 : -2);
  });
  await confineSession(storage, proxyPort);
  return storage;
}

async function openWindow(storage: Session, { isVisible, barUrl }: LaunchOptions): Promise<PageWindow> {
  // A window that is only hidden may never paint; an offscreen one does.
  const webPreferences = {
    session: storage,
    sandbox: true,
    contextIsolation: true,
    offscreen: !isVisible,
    backgroundThrottling: false,
    disableDialogs: !isVisible,
  };
  if (barUrl) return openWindowWithBar(barUrl, webPreferences);
  const window = new BrowserWindow({
    ...VIEWPORT,
    show: isVisible,
    useContentSize: true,
    autoHideMenuBar: true,
    webPreferences,
  });
  return { window, contents: window.webContents };
}

/** A site's sign-in may open a pop-up, which inherits the session and so its proxy. A link stays in this window. */
function allowPopUps(contents: WebContents): void {
  contents.setWindowOpenHandler(({ url, disposition, postBody }) => {
    if (disposition === 'new-window' || postBody) return { action: 'allow' };
    if (/^https?:/.test(url)) contents.loadURL(url).catch(() => {});
    return { action: 'deny' };
  });
}

async function openTab(
  proxyPort: number,
  certificate: Certificate,
  options: LaunchOptions,
  pages: Set<WebContents>,
): Promise<Tab> {
  const { isVisible } = options;
  const storage = await takeSession(proxyPort, certificate);
  const { window, contents, resizeBar } = await openWindow(storage, options);
  const devTools = contents.debugger;
  pages.add(contents);
  confineContents(contents);
  if (isVisible) {
    allowPopUps(contents);
    addContextMenu(contents, window);
  } else contents.setFrameRate(HIDDEN_FRAME_RATE);
  const popUps: BrowserWindow[] = [];
  contents.on('did-create-window', (popUp) => {
    popUps.push(popUp);
    confineContents(popUp.webContents);
    addContextMenu(popUp.webContents, popUp);
  });
  contents.setAudioMuted(!isVisible);
  contents.on('will-prevent-unload', (event) => event.preventDefault());
  await contents.loadURL('about:blank');
  devTools.attach('1.3');
  const children = new ChildTargets(devTools);

  const frames = new WeakMap<WebFrameMain, Frame>();
  const frameOf = (own: WebFrameMain) => {
    const frame = frames.get(own) ?? { evaluate: async (expression: string) => own.executeJavaScript(expression) };
    frames.set(own, frame);
    return frame;
  };
  let closing: Promise<void> | undefined;
  const close = async () => {
    pages.delete(contents);
    // The session is used again, so no page may be left in it.
    for (const one of [window, ...popUps]) if (!one.isDestroyed()) one.destroy();
    await Promise.all([storage.closeAllConnections(), storage.clearData(), storage.clearAuthCache()]);
    spareSessions.push(storage);
  };
  return {
    send: async (method, params) => devTools.sendCommand(method, params),
    on(event, listener) {
      devTools.on('message', (_event, method, params: unknown, sessionId) => {
        if (method === event && !sessionId) listener(params);
      });
    },
    addScript: (source) => children.addScript(source),
    subframes: async () =>
      contents.isDestroyed()
        ? []
        : contents.mainFrame.framesInSubtree.filter((frame) => frame.parent && frame.url).map(frameOf),
    workers: async () => children.workers(),
    onGone(listener) {
      contents.once('render-process-gone', listener);
      if (!isVisible) children.onFrameCrash(listener);
      devTools.once('detach', listener);
      window.once('closed', listener);
    },
    resizeBar,
    close: () => (closing ??= close()),
  };
}

function renderersOf(pages: Set<WebContents>): Renderer[] {
  const frames = [...pages].flatMap((contents) => (contents.isDestroyed() ? [] : contents.mainFrame.framesInSubtree));
  const pids = new Set(frames.map(({ osProcessId }) => osProcessId));
  const metrics = app.getAppMetrics().filter(({ pid }) => pids.has(pid));
  return metrics.map(({ pid, memory }) => ({ pid, bytes: memory.workingSetSize * 1024 }));
}

export const builtInBrowser: BrowserSource = {
  check() {},
  launch(certificate, options = { isVisible: false }) {
    const pages = new Set<WebContents>();
    return Promise.resolve({
      openTab: (proxyPort) => openTab(proxyPort, certificate, options, pages),
      renderers: async () => renderersOf(pages),
      isRunning: () => true,
      // Only the tabs need closing, and their pool does that.
      close: () => Promise.resolve(),
    });
  },
};
