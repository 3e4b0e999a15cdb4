import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import type { Socket } from 'node:net';
import tls from 'node:tls';
import type * as Electron from 'electron';
import type { BrowserContext } from 'playwright-core';
import { app, note, requireReady, running } from './app.ts';
import { type OffscreenPage, openOffscreenPage } from './offscreen.ts';

type Verifier = Parameters<Electron.Session['setCertificateVerifyProc']>[0];
type PermissionHandler = NonNullable<Parameters<Electron.Session['setPermissionRequestHandler']>[0]>;
export type Permission = Parameters<PermissionHandler>[1];
type Used =
  | 'setProxy'
  | 'resolveProxy'
  | 'setCertificateVerifyProc'
  | 'setPermissionRequestHandler'
  | 'setPermissionCheckHandler'
  | 'setSpellCheckerEnabled'
  | 'setSpellCheckerLanguages'
  | 'closeAllConnections'
  | 'clearAuthCache'
  | 'clearData';

export class Session extends EventEmitter implements Pick<Electron.Session, Used> {
  private proxy: Electron.ProxyConfig = {};
  private verify: Verifier = null;
  onPermissionWanted: PermissionHandler | null = null;
  languages = ['en-US'];

  setProxy(config: Electron.ProxyConfig): Promise<void> {
    this.proxy = config;
    return Promise.resolve();
  }

  resolveProxy(): Promise<string> {
    return Promise.resolve(process.env.DOUBLE_SYSTEM_PROXY ?? 'DIRECT');
  }

  setCertificateVerifyProc(verify: Verifier): void {
    this.verify = verify;
  }

  setPermissionRequestHandler(handler: PermissionHandler | null): void {
    this.onPermissionWanted = handler;
  }

  setSpellCheckerLanguages(languages: string[]): void {
    this.languages = languages;
  }

  // A context grants no permission and has no spell checker, and its data goes with its window.
  setPermissionCheckHandler(): void {}
  setSpellCheckerEnabled(): void {}
  async closeAllConnections(): Promise<void> {}
  async clearAuthCache(): Promise<void> {}
  async clearData(): Promise<void> {}

  async openContext(viewport: { width: number; height: number }): Promise<BrowserContext> {
    const proxy = this.requireProxy();
    const ignoreHTTPSErrors = (await this.trustedKey(proxy.server)) !== '';
    return (await running()).newContext({ proxy, viewport, ignoreHTTPSErrors });
  }

  async openOffscreen(size: { width: number; height: number }): Promise<OffscreenPage> {
    const { server, bypass } = this.requireProxy();
    return openOffscreenPage({
      ...size,
      proxyServer: server,
      proxyBypassList: bypass,
      spki: await this.trustedKey(server),
    });
  }

  private requireProxy(): { server: string; bypass: string | undefined } {
    const { proxyRules, proxyBypassRules } = this.proxy;
    if (!proxyRules) throw new Error('The double opens no window that has a way out to the network');
    return { server: `http://${proxyRules}`, bypass: proxyBypassRules };
  }

  /**
   * Returns the hash of the proxy's key if the host's verifier accepts its certificate, and else ''.
   * Chromium has no hook for each certificate, so the verifier is shown the proxy's once.
   */
  private async trustedKey(proxy: string): Promise<string> {
    const { verify } = this;
    if (!verify) return '';
    const tunnel = http.request(proxy, { method: 'CONNECT', path: 'site.test:443' }).end();
    const [, socket] = (await once(tunnel, 'connect')) as [unknown, Socket];
    const secure = tls.connect({ socket, rejectUnauthorized: false });
    await once(secure, 'secureConnect');
    const shown = secure.getPeerX509Certificate();
    secure.destroy();
    const request = { certificate: { data: shown?.toString() } } as Parameters<typeof verify>[0];
    const result = await new Promise((resolve) => verify(request, resolve));
    const key = shown?.publicKey.export({ type: 'spki', format: 'der' });
    return key && result === 0 ? createHash('sha256').update(key).digest('base64') : '';
  }
}

const partitions = new Map<string, Session>();

/** Electron fetches a dictionary for each language that a session has when the event loop next turns. */
function createSession(): Session {
  const created = new Session();
  app.emit('session-created', created);
  setImmediate(() => created.languages.length > 0 && note('A dictionary is downloaded'));
  return created;
}

function fromPartition(partition: string): Electron.Session {
  requireReady('session');
  const found = partitions.get(partition) ?? createSession();
  partitions.set(partition, found);
  return found as unknown as Electron.Session;
}

export const session: Pick<typeof Electron.session, 'fromPartition' | 'defaultSession'> = {
  fromPartition,
  get defaultSession() {
    return fromPartition('');
  },
};
