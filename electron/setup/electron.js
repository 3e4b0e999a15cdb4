// Obtains and starts Electron's binary, and says what to do where that fails.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DID_NOT_START } from '../hosts/desktop/exit-codes.js';
import { ROOT, succeeds } from './checkout.js';

const ELECTRON = join(ROOT, 'node_modules', 'electron');
const DOWNLOAD_MS = 1_800_000;
/** An Electron that fails sooner than this has not started at all. */
const START_MS = 10_000;
const SET_USER_ID = 0o4000;

/** Returns Electron's binary, if it is there. Importing the package instead would start a download. */
export function electronBinary(folder = ELECTRON) {
  const named = join(folder, 'path.txt');
  const path = existsSync(named) ? join(folder, 'dist', readFileSync(named, 'utf8')) : undefined;
  return path && existsSync(path) ? path : undefined;
}

/** The download shows its progress after half a minute, and its own error if it fails. */
export function obtainElectron(folder = ELECTRON) {
  if (electronBinary(folder)) return electronBinary(folder);
  console.error('Downloading Electron, which is about 120 MB…');
  // Without this the download ignores HTTPS_PROXY. With it, and with no proxy named, it goes directly.
  const env = { ...process.env, ELECTRON_GET_USE_PROXY: 'true' };
  if (!succeeds(process.execPath, [join(folder, 'install.js')], { env, timeout: DOWNLOAD_MS })) {
    console.error('The download failed, and the next start tries again. Behind a proxy, name that in HTTPS_PROXY.');
    console.error('To do without Electron, set STILLWEB_HOST=browser.');
  }
  return electronBinary(folder);
}

/**
 * Some systems give an unknown program no user namespace. Chromium's sandbox then needs a helper that belongs to root.
 * Returns the command that arranges this, unless it has been run.
 * @param {string} electron
 */
export function sandboxRemedy(electron) {
  const helper = join(dirname(electron), 'chrome-sandbox');
  const found = statSync(helper, { throwIfNoEntry: false });
  if (!found || (found.uid === 0 && found.mode & SET_USER_ID)) return undefined;
  const quoted = `'${helper.replaceAll("'", `'\\''`)}'`;
  return `sudo chown root:root ${quoted} && sudo chmod 4755 ${quoted}`;
}

/**
 * Runs the app in Electron. Returns its exit code, or undefined if it did not start.
 * @param {string} electron @param {boolean} canSandbox
 */
export function runElectron(electron, canSandbox) {
  const started = Date.now();
  const { status, signal } = spawnSync(electron, [ROOT, ...(canSandbox ? [] : ['--no-sandbox'])], {
    cwd: ROOT,
    stdio: ['inherit', 2, 2],
  });
  if (status === 0 || (status !== DID_NOT_START && Date.now() - started > START_MS)) return status ?? 1;
  // Chromium ends by a signal when it cannot have its sandbox.
  const remedy = canSandbox && signal && sandboxRemedy(electron);
  if (remedy) console.error(`This system may not let Electron start its sandbox. To mend that, run:\n  ${remedy}`);
  return undefined;
}
