import { type ChildProcess, spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { canSandbox, confiningSwitches, findBrowser, snapFolderOf } from '../../capture/browser/find-browser.ts';
import { placementSwitches } from './placement.ts';

/** Opens the installed browser as a bare window that can reach the app's own ports and nothing else. */
export function openWindow(address: string, ports: number[], profile: string): ChildProcess {
  const browser = findBrowser('window');
  // A snap may write only below its own folder in the user's home.
  const snap = snapFolderOf(browser);
  const storage = snap
    ? join(snap, `stillweb-${hash('sha256', profile).slice(0, 8)}`)
    : join(profile, 'browser-window');
  const debugPort = process.env.STILLWEB_DEBUG_PORT;
  const switches = [
    `--app=${address}`,
    `--user-data-dir=${storage}`,
    ...confiningSwitches(
      new URL(address).origin,
      ports.map((port) => `127.0.0.1:${port}`),
    ),
    ...placementSwitches(storage),
    '--no-first-run',
    '--no-default-browser-check',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-extensions',
    '--disable-sync',
    '--disable-features=Translate,MediaRouter',
    // Nothing secret is kept here, so the system's key store need not ask the user.
    '--password-store=basic',
    '--use-mock-keychain',
    // Keeps the bar that warns of the switches above out of the window.
    '--test-type',
    ...(canSandbox() ? [] : ['--no-sandbox']),
    ...(debugPort ? [`--remote-debugging-port=${debugPort}`] : []),
  ];
  return spawn(browser, switches, { stdio: 'ignore' });
}
