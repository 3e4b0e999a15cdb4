import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';
import type { Page } from 'playwright-core';
import { DEBUG_PORT, requireReady } from './app.ts';
import { type Connection, Debugger } from './debugger.ts';
import { Frames } from './frames.ts';
import { loadPreload, sendToPage } from './ipc.ts';
import type { OffscreenPage } from './offscreen.ts';
import type { Session } from './session.ts';

type WebRtcPolicy = Parameters<Electron.WebContents['setWebRTCIPHandlingPolicy']>[0];
type Used =
  | 'loadURL'
  | 'reload'
  | 'send'
  | 'isDestroyed'
  | 'setAudioMuted'
  | 'setWindowOpenHandler'
  | 'setWebRTCIPHandlingPolicy';

/** Journeys drive a visible window through Playwright. An offscreen one has no client but the host. */
type Surface = Page | OffscreenPage;

function isOffscreen(surface: Surface): surface is OffscreenPage {
  return 'address' in surface;
}

class WebContents extends EventEmitter implements Pick<Electron.WebContents, Used> {
  readonly debugger = new Debugger((connection) => this.onAttach(connection));
  destroyed = false;
  private page: Page | undefined;
  private frames: Frames | undefined;
  private webRtcPolicy: WebRtcPolicy = 'default';

  constructor(private readonly opening: Promise<Surface>) {
    super();
  }

  get mainFrame(): Pick<Electron.WebFrameMain, 'framesInSubtree'> {
    return { framesInSubtree: this.frames?.list() ?? [] };
  }

  async loadURL(url: string): Promise<void> {
    if (this.webRtcPolicy !== 'disable_non_proxied_udp') throw new Error('WebRTC would get past the proxy');
    const page = await this.opening;
    if (isOffscreen(page)) {
      if (url !== 'about:blank') throw new Error('The double navigates an offscreen window only by its debugger');
      this.debugger.address = page.address;
      return;
    }
    this.page = page.on('crash', () => this.emit('render-process-gone', {}, { reason: 'crashed' }));
    await page.goto(url);
    const { targetInfo } = await (await page.context().newCDPSession(page)).send('Target.getTargetInfo');
    this.debugger.address = `ws://127.0.0.1:${DEBUG_PORT}/devtools/page/${targetInfo.targetId}`;
  }

  send(channel: string, ...args: unknown[]): void {
    if (this.destroyed) throw new Error('Object has been destroyed');
    if (this.page) sendToPage(this.page, channel, args).catch(() => {});
  }

  isDestroyed(): boolean {
    return this.destroyed;
  }

  setWebRTCIPHandlingPolicy(policy: WebRtcPolicy): void {
    this.webRtcPolicy = policy;
  }

  setWindowOpenHandler(handler: Parameters<Electron.WebContents['setWindowOpenHandler']>[0]): void {
    const onPopUp = (popUp: Page) => {
      if (handler({ url: popUp.url() } as Electron.HandlerDetails).action === 'deny') popUp.close().catch(() => {});
    };
    void this.opening.then((page) => isOffscreen(page) || page.on('popup', onPopUp));
  }

  reload(): void {
    this.page?.reload().catch(() => {});
  }

  setAudioMuted(): void {}

  private onAttach(connection: Connection): void {
    if (this.page) return;
    this.frames = new Frames(connection);
    connection.on('event', (method, _params, sessionId) => {
      if (method === 'Inspector.targetCrashed' && !sessionId)
        this.emit('render-process-gone', {}, { reason: 'crashed' });
    });
  }
}

export class BrowserWindow
  extends EventEmitter
  implements Pick<Electron.BrowserWindow, 'loadURL' | 'destroy' | 'isDestroyed' | 'isFocused' | 'isMinimized' | 'show'>
{
  readonly webContents: WebContents;
  private readonly opening: Promise<Surface>;

  constructor(options: Electron.BrowserWindowConstructorOptions) {
    super();
    requireReady('BrowserWindow');
    this.opening = this.open(options);
    this.webContents = new WebContents(this.opening);
  }

  loadURL(url: string): Promise<void> {
    return this.webContents.loadURL(url);
  }

  /** Nobody is at the double's window. */
  isFocused = () => false;
  isMinimized = () => false;

  show(): void {}

  destroy(): void {
    this.webContents.destroyed = true;
    this.opening.then((page) => (isOffscreen(page) ? page : page.context()).close()).catch(() => {});
  }

  isDestroyed(): boolean {
    return this.webContents.destroyed;
  }

  private async open({
    width = 800,
    height = 600,
    webPreferences = {},
  }: Electron.BrowserWindowConstructorOptions): Promise<Surface> {
    const { session, preload, sandbox, contextIsolation, nodeIntegration, offscreen } = webPreferences;
    if (!sandbox || !contextIsolation || nodeIntegration)
      throw new Error('The double opens sandboxed, isolated windows alone');
    if (offscreen) return (session as unknown as Session).openOffscreen({ width, height });
    const page = await (await (session as unknown as Session).openContext({ width, height })).newPage();
    if (preload) await loadPreload(page, preload);
    return page.once('close', () => {
      this.webContents.destroyed = true;
      this.emit('closed');
    });
  }
}
