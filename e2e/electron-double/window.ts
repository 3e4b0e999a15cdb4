import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';
import type { Page } from 'playwright-core';
import { DEBUG_PORT, note, requireReady } from './app.ts';
import { type Connection, Debugger } from './debugger.ts';
import { Frames } from './frames.ts';
import { loadPreload, sendToPage } from './ipc.ts';
import type { OffscreenPage } from './offscreen.ts';
import type { Permission, Session } from './session.ts';

const FULL_FRAME_RATE = 60;
const DEFAULT_SIZE = { width: 800, height: 600 };

type WebRtcPolicy = Parameters<Electron.WebContents['setWebRTCIPHandlingPolicy']>[0];
type WindowOpenHandler = Parameters<Electron.WebContents['setWindowOpenHandler']>[0];
type Used =
  | 'loadURL'
  | 'reload'
  | 'close'
  | 'send'
  | 'isDestroyed'
  | 'setAudioMuted'
  | 'setFrameRate'
  | 'isOffscreen'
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
  private frameRate = FULL_FRAME_RATE;
  private frames: Frames | undefined;
  private webRtcPolicy: WebRtcPolicy = 'default';
  private onWindowWanted: WindowOpenHandler | undefined;

  constructor(
    private readonly opening: Promise<Surface>,
    private readonly preferences: Electron.WebPreferences = {},
  ) {
    super();
    void opening.then((page) => isOffscreen(page) || page.on('popup', (popUp) => this.judge(popUp).catch(() => {})));
  }

  get mainFrame(): Pick<Electron.WebFrameMain, 'framesInSubtree'> {
    return { framesInSubtree: this.frames?.list() ?? [] };
  }

  async loadURL(url: string): Promise<void> {
    if (this.webRtcPolicy !== 'disable_non_proxied_udp') throw new Error('WebRTC would get past the proxy');
    const page = await this.opening;
    if (isOffscreen(page)) {
      if (url !== 'about:blank') throw new Error('The double navigates an offscreen window only by its debugger');
      if (this.frameRate >= FULL_FRAME_RATE) note('A hidden tab paints at the full rate');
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

  setWindowOpenHandler(handler: WindowOpenHandler): void {
    this.onWindowWanted = handler;
  }

  close(): void {
    this.destroyed = true;
    this.opening.then((page) => (isOffscreen(page) ? page : page.context()).close()).catch(() => {});
  }

  reload(): void {
    this.page?.reload().catch(() => {});
  }

  setAudioMuted(): void {}

  setFrameRate(rate: number): void {
    this.frameRate = rate;
  }

  isOffscreen(): boolean {
    return this.preferences.offscreen === true;
  }

  /** Asks for a permission as a page would. Without a handler, Electron grants it. */
  ask(permission: Permission): void {
    const decide = (isGranted: boolean) => note(`${permission} is ${isGranted ? 'granted' : 'refused'}`);
    const handler = (this.preferences.session as unknown as Session).onPermissionWanted;
    if (handler) handler(this as unknown as Electron.WebContents, permission, decide, {} as Electron.PermissionRequest);
    else decide(true);
  }

  /** Electron asks before a window opens, and tells a link by its disposition. Here a link is what has no opener. */
  private async judge(popUp: Page): Promise<void> {
    const disposition = (await popUp.evaluate('opener === null')) ? 'foreground-tab' : 'new-window';
    const details = { url: popUp.url(), disposition } as Electron.HandlerDetails;
    if (this.onWindowWanted?.(details).action === 'deny') await popUp.close();
  }

  private onAttach(connection: Connection): void {
    this.frames = new Frames(connection);
    if (this.page) return;
    connection.on('event', (method, _params, sessionId) => {
      if (method === 'Inspector.targetCrashed' && !sessionId)
        this.emit('render-process-gone', {}, { reason: 'crashed' });
    });
  }
}

async function openSurface(size: typeof DEFAULT_SIZE, preferences: Electron.WebPreferences = {}): Promise<Surface> {
  const { session, preload, sandbox, contextIsolation, nodeIntegration, offscreen } = preferences;
  if (!sandbox || !contextIsolation || nodeIntegration)
    throw new Error('The double opens sandboxed, isolated windows alone');
  if (offscreen) return (session as unknown as Session).openOffscreen(size);
  const page = await (await (session as unknown as Session).openContext(size)).newPage();
  if (preload) await loadPreload(page, preload);
  return page;
}

/** A view is a page of its own, which takes the view's size. As in Electron, it outlives its window unless it is closed. */
export class WebContentsView implements Pick<Electron.WebContentsView, 'setBounds' | 'setBackgroundColor'> {
  readonly webContents: WebContents;
  private readonly opening: Promise<Surface>;

  constructor({ webPreferences }: Electron.WebContentsViewConstructorOptions) {
    requireReady('WebContentsView');
    this.opening = openSurface(DEFAULT_SIZE, webPreferences);
    this.webContents = new WebContents(this.opening, webPreferences);
  }

  setBounds({ width, height }: Electron.Rectangle): void {
    this.opening.then((page) => (page as Page).setViewportSize({ width, height })).catch(() => {});
  }

  setBackgroundColor(): void {}
}

type UsedOfWindow = 'loadURL' | 'destroy' | 'isDestroyed' | 'isFocused' | 'isMinimized' | 'show' | 'getContentBounds';

export const windows: BrowserWindow[] = [];

export class BrowserWindow extends EventEmitter implements Pick<Electron.BrowserWindow, UsedOfWindow> {
  readonly webContents: WebContents;
  readonly contentView: Pick<Electron.View, 'addChildView'> = { addChildView() {} };
  private readonly size: typeof DEFAULT_SIZE;

  constructor({ width, height, webPreferences }: Electron.BrowserWindowConstructorOptions) {
    super();
    requireReady('BrowserWindow');
    this.size = { width: width ?? DEFAULT_SIZE.width, height: height ?? DEFAULT_SIZE.height };
    const opening = openSurface(this.size, webPreferences).then((page) => {
      if (isOffscreen(page)) return page;
      return page.once('close', () => {
        this.webContents.destroyed = true;
        this.emit('closed');
      });
    });
    this.webContents = new WebContents(opening, webPreferences);
    windows.push(this);
  }

  loadURL(url: string): Promise<void> {
    return this.webContents.loadURL(url);
  }

  /** Nobody is at the double's window. */
  isFocused = () => false;
  isMinimized = () => false;

  show(): void {}

  getContentBounds(): Electron.Rectangle {
    return { x: 0, y: 0, ...this.size };
  }

  destroy(): void {
    this.webContents.close();
  }

  isDestroyed(): boolean {
    return this.webContents.destroyed;
  }
}
