import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { Problem } from '../../../shared/problem.ts';

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'microsoft-edge'];
/** The headless shell has no window, and loads pages about twice as fast. */
const HEADLESS_SHELL = 'chromium-headless-shell';

const MAX_SCRIPT_BYTES = 16_384;

const HOW_TO_INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'sudo apt-get install chromium',
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    const apps = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`);
    return apps.flatMap((app) => [join('/Applications', app), join(homedir(), 'Applications', app)]);
  }
  const roots = [process.env.LOCALAPPDATA, process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)']];
  const apps = [
    'Google/Chrome/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
    'Chromium/Application/chrome.exe',
  ];
  return apps.flatMap((app) => roots.flatMap((root) => (root ? [join(root, app)] : [])));
}

function onPath(name: string): string[] {
  const file = process.platform === 'win32' ? name.replace(/(?:\.exe)?$/i, '.exe') : name;
  return (process.env.PATH ?? '').split(delimiter).flatMap((folder) => (folder ? [join(folder, file)] : []));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findBrowser(purpose: 'capture' | 'window'): string {
  const named = process.env.STILLWEB_BROWSER;
  if (named) {
    const found = [resolve(named), ...onPath(named)].find(isProgram);
    if (found) return found;
    throw new Problem(
      `STILLWEB_BROWSER names ${named}, but no browser is there. Correct it, or unset it to have one found.`,
    );
  }
  const names = purpose === 'capture' ? [HEADLESS_SHELL, ...ON_PATH] : ON_PATH;
  const found = [...names.flatMap(onPath), ...usualPlaces()].find(isProgram);
  if (found) return found;
  const command = HOW_TO_INSTALL[process.platform] ?? 'from your system’s packages';
  throw new Problem(
    `No Chrome, Edge or Chromium browser was found. Install one (${command}), or name it in STILLWEB_BROWSER.`,
  );
}

/** Returns the folder that the browser may write to if it is a snap, or a script that starts one. */
export function snapFolderOf(browser: string): string | undefined {
  const script = statSync(browser).size <= MAX_SCRIPT_BYTES ? readFileSync(browser, 'latin1') : '';
  const name = `${browser}\n${script}`.match(/\/snap\/bin\/([\w-]+)/)?.[1];
  return name && join(homedir(), 'snap', name, 'common');
}

/** Chromium refuses to start its sandbox for root, and for no one else is it switched off. */
export function canSandbox(): boolean {
  return process.getuid?.() !== 0;
}

/** These switches leave Chromium no way out but its proxy. Chrome and the headless shell differ on WebRTC. */
export function confiningSwitches(proxy: string, direct: string[] = []): string[] {
  return [
    `--proxy-server=${proxy}`,
    `--proxy-bypass-list=${['<-loopback>', ...direct].join(';')}`,
    '--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--disable-quic',
  ];
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
