// Installs and builds a checkout. It uses Node alone, since nothing may be installed yet.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD_STAMP = join(ROOT, 'dist', 'built-from');
const INSTALL_STAMP = join(ROOT, 'node_modules', '.installed-from');

/** @param {string} message @returns {never} */
export function exitWithError(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program. Its output goes to standard error, which leaves standard output to the user's command.
 * @param {string} program @param {string[]} args @param {import('node:child_process').SpawnSyncOptions} options
 */
export function succeeds(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ['inherit', 2, 2], ...options }).status === 0;
}

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(path).update(readFileSync(join(ROOT, path)));
  return hash.digest('hex');
}

export function sourceFingerprint() {
  const sources = ['electron', 'renderer', 'shared', 'docs'].flatMap((folder) => {
    const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' });
    return names
      .filter((name) => /(?<!\.test)\.(?:tsx?|js|css|html|svg|md|png)$/.test(name))
      .map((name) => join(folder, name));
  });
  return fingerprint(
    ['package.json', 'package-lock.json', ...sources.sort()].filter((path) => existsSync(join(ROOT, path))),
  );
}

/** @param {string} stamp @param {string} expected */
function stampMatches(stamp, expected) {
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === expected;
}

export function installDependencies() {
  console.error('Installing packages…');
  // No package needs its install script: SQLite and esbuild come with their binaries.
  const args = [
    'ci',
    '--global=false',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  if (!succeeds('npm', args, { shell: process.platform === 'win32' }))
    exitWithError('The packages could not be installed. See above.');
}

export function ensureBuilt() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    exitWithError(`Stillweb needs Node 20.19 or later; this is ${process.versions.node}.`);
  if (stampMatches(BUILD_STAMP, sourceFingerprint()) && existsSync(join(ROOT, 'node_modules'))) return;

  const lock = fingerprint(['package-lock.json']);
  if (!stampMatches(INSTALL_STAMP, lock)) {
    installDependencies();
    writeFileSync(INSTALL_STAMP, lock);
  }
  console.error('Building…');
  if (!succeeds(process.execPath, ['electron/setup/build.js'])) exitWithError('The build failed. See above.');
}
