// Provides the programs that Stillweb needs beside its packages.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exitWithError, ROOT, succeeds } from './checkout.js';

/** @returns {Promise<typeof import('../capture/browser/find-browser.ts')>} */
export function browsers() {
  return import(pathToFileURL(join(ROOT, 'dist', 'find-browser.js')).href);
}

/** @param {string} program */
export function isInstalled(program) {
  if (process.platform === 'win32') return succeeds('where', [program], { stdio: 'ignore' });
  return succeeds('sh', ['-c', 'command -v "$0"', program], { stdio: 'ignore' });
}

/**
 * Installs Debian packages where that needs no password, and otherwise exits and prints the command to run.
 * @param {string[]} packages @param {string[]} extras optional packages, which not every system offers
 */
export function installPackages(packages, extras = []) {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  /** @param {string[]} args */
  const apt = (...args) => {
    const [program = '', ...rest] = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
    return succeeds(program, rest, { stdio: ['ignore', 'ignore', 2] });
  };
  console.error(`Installing ${packages.join(' and ')}…`);
  if (isInstalled('apt-get')) apt('update');
  if (!isInstalled('apt-get') || !apt('install', '-y', ...packages)) {
    exitWithError(
      `That could not be done here. Run this, or its like on your system: sudo apt-get install ${packages.join(' ')}`,
    );
  }
  if (extras.length > 0) apt('install', '-y', ...extras);
}

/** @param {'capture' | 'window'} purpose */
export async function ensureBrowser(purpose) {
  try {
    (await browsers()).findBrowser(purpose);
  } catch (error) {
    if (process.env.STILLWEB_BROWSER || !isInstalled('apt-get')) exitWithError(/** @type {Error} */ (error).message);
    installPackages(['chromium'], ['chromium-sandbox', 'chromium-headless-shell']);
  }
}

/** Runs a Node script where windows can open, on a virtual display if there is no other. @param {string[]} args */
export async function runWithDisplay(args) {
  if ((await browsers()).hasDisplay()) return succeeds(process.execPath, args, { stdio: 'inherit' });
  if (!isInstalled('xvfb-run') || !isInstalled('xauth')) installPackages(['xvfb', 'xauth']);
  return succeeds('xvfb-run', ['-a', '-s', '-screen 0 1440x900x24', process.execPath, ...args], { stdio: 'inherit' });
}
