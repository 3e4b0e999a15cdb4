// Runs offscreen windows in a Chromium that Playwright is not attached to. As in Electron, the host's debugger is
// then the only client of a page. A second client would resume the frames and workers that the host left paused.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { canSandbox, confiningSwitches, findBrowser } from '../../electron/capture/browser/find-browser.ts';
import { Connection } from './debugger.ts';

export interface OffscreenPage {
  /** This is the page's DevTools address, to which nothing is connected yet. */
  address: string;
  close(): Promise<void>;
}

export interface OffscreenOptions {
  width: number;
  height: number;
  proxyServer: string;
  proxyBypassList: string | undefined;
  /** This is the hash of the public key that the session trusts for every host, or '' if there is none. */
  spki: string;
}

interface Chromium {
  host: string;
  connection: Connection;
}

/** Chromium trusts a key for all its pages, so there is one process for each key. It ends with its last page. */
const processes = new Map<string, { launched: Promise<Chromium>; pages: number }>();

async function launch(spki: string): Promise<Chromium> {
  const profile = mkdtempSync(join(tmpdir(), 'stillweb-double-'));
  const switches = [
    '--headless',
    '--no-first-run',
    '--disable-gpu',
    '--site-per-process',
    '--block-new-web-contents',
    '--remote-debugging-port=0',
    // Nothing is sent over the pipe. Chromium exits when it closes, so it cannot outlive a killed host.
    '--remote-debugging-pipe',
    `--user-data-dir=${profile}`,
    `--ignore-certificate-errors-spki-list=${spki}`,
    ...confiningSwitches('http://nowhere.invalid:1'),
    ...(canSandbox() ? [] : ['--no-sandbox']),
  ];
  const child = spawn(findBrowser('capture'), switches, { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
  child.once('close', () => rmSync(profile, { recursive: true, force: true, maxRetries: 3 }));
  const lines = createInterface(child.stderr as Readable);
  const address = await new Promise<string>((resolve, reject) => {
    lines.on('line', (line) => line.startsWith('DevTools listening') && resolve(line.slice(line.indexOf('ws:'))));
    once(child, 'exit').then(() => reject(new Error('Chromium did not start')), reject);
  });
  return { host: new URL(address).host, connection: new Connection(address) };
}

export async function openOffscreenPage({ width, height, spki, ...proxy }: OffscreenOptions): Promise<OffscreenPage> {
  const shared = processes.get(spki) ?? { launched: launch(spki), pages: 0 };
  processes.set(spki, shared);
  shared.pages++;
  const { host, connection } = await shared.launched;
  const context = (await connection.send('Target.createBrowserContext', proxy)) as object;
  const target = { url: 'about:blank', width, height, newWindow: true, ...context };
  const { targetId } = (await connection.send('Target.createTarget', target)) as { targetId: string };
  return {
    address: `ws://${host}/devtools/page/${targetId}`,
    async close() {
      if (--shared.pages > 0) return void (await connection.send('Target.disposeBrowserContext', context));
      processes.delete(spki);
      await connection.send('Browser.close');
    },
  };
}
