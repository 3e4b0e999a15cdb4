// Starts the built app in the project's host, and gives a journey its window.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, chromium, expect } from '@playwright/test';
import { buildSync } from 'esbuild';
import { canSandbox } from '../../electron/capture/browser/find-browser.ts';
import { electronBinary } from '../../electron/setup/electron.js';
import manifest from '../../package.json' with { type: 'json' };
import { findExactWindow } from './exact-window.ts';
import { openPlace } from './places.ts';
import { CLI, ROOT, scratch } from './scratch.ts';
import { freePort } from './site.ts';

export { snapshot } from './snapshot.ts';

export const usesDouble = electronBinary() === undefined;

const usesInstalledBrowser = (project) => project !== 'desktop' && project !== 'packaged';

export function commandFor(host, home, debugPort, packaged) {
  if (usesInstalledBrowser(host)) return [process.execPath, CLI];
  if (!usesDouble) {
    // The journey's home folder has no keychain, and macOS would stop to ask for one.
    const switches = [`--remote-debugging-port=${debugPort}`, '--use-mock-keychain'];
    const program = packaged ? [packaged.program] : [electronBinary(), ROOT];
    return [...program, ...switches, ...(canSandbox() ? [] : ['--no-sandbox'])];
  }
  const outdir = join(home, 'double');
  const entryPoints = ['electron.ts', 'register.ts'].map((name) => join(ROOT, 'e2e', 'electron-double', name));
  buildSync({ entryPoints, outdir, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  return [
    process.execPath,
    '--import',
    pathToFileURL(join(outdir, 'register.js')).href,
    join(packaged?.root ?? ROOT, 'dist', 'desktop.js'),
  ];
}

async function launch(host, home, extraEnv, { packaged, files = [] }) {
  const [debugPort, exactPort] = [await freePort(), await freePort()];
  const [program, ...args] = commandFor(host, home, debugPort, packaged);
  const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$|^ELECTRON_RUN_AS_NODE$/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    STILLWEB_PROFILE: join(home, 'profile'),
    STILLWEB_DEBUG_PORT: String(debugPort),
    STILLWEB_EXACT_DEBUG_PORT: String(exactPort),
    ...extraEnv,
  };
  const child = spawn(program, [...args, ...files], { env, stdio: ['pipe', 'inherit', 'inherit'] });
  const exited = once(child, 'exit');

  let browser;
  let window;
  await expect(async () => {
    // Connecting hangs if it falls into the window's first navigation.
    browser ??= await chromium.connectOverCDP(`http://127.0.0.1:${debugPort}`, { timeout: 4000 });
    window = browser
      .contexts()
      .flatMap((context) => context.pages())
      .find((page) => page.url().startsWith('http://127.0.0.1'));
    expect(window).toBeDefined();
  }).toPass({ timeout: 60_000, intervals: [200] });

  window.setDefaultTimeout(45_000);
  const pane = window.getByRole('region', { name: 'Replay' });
  return {
    window,
    pane,
    replayed: pane.locator('iframe').contentFrame().locator('iframe').contentFrame(),
    capture: window.getByRole('region', { name: 'Capture', exact: true }),
    pages: window.getByRole('listbox', { name: 'Captured pages', exact: true }).getByRole('option'),
    press: (name) => window.getByRole('button', { name, exact: typeof name === 'string' }).click(),
    open: (name) => openPlace(window, name),
    /** Closes the window as a user would, and returns the app's exit code. */
    async quit() {
      await window.close().catch(() => {});
      return (await exited)[0];
    },
    /** Ends the engine and the window's browser at once, as a power cut would. */
    async crash() {
      const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
      child.kill('SIGKILL');
      const { id } = processInfo.find(({ type }) => type === 'browser');
      // In Electron they are one process.
      if (id !== child.pid) process.kill(id, 'SIGKILL');
      await exited;
    },
    /** In the browser host, a window of exact replay is a browser of its own. */
    exactWindow: () =>
      usesInstalledBrowser(host) ? findExactWindow(exactPort, window) : findExactWindow(debugPort, window, browser),
    nextWindow: () => Promise.any(browser.contexts().map((context) => context.waitForEvent('page'))),
    /** Starts the app a second time, as a double click on a file does, and returns that one's exit code. */
    startAgain: async (cwd, ...named) => (await once(spawn(program, [...args, ...named], { env, cwd }), 'exit'))[0],
    /** Has the double do what a user does outside the window. */
    tell: (order) => child.stdin.write(`${JSON.stringify(order)}\n`),
    kill: (signal = 'SIGTERM') => child.kill(signal),
    exited,
  };
}

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  home: async ({}, use) => {
    const home = scratch();
    mkdirSync(join(home, 'Documents'));
    mkdirSync(join(home, 'profile'));
    // The journeys of the self-test take its result away again.
    const settings = { operator: { url: '', email: '' }, selfTest: { version: manifest.version, result: 'passed' } };
    writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify(settings));
    await use(home);
  },

  start: async ({ home }, use, { project }) => {
    const started = [];
    await use(async (env = {}, options = {}) => {
      started.push(await launch(project.name, home, env, options));
      return started.at(-1);
    });
    for (const app of started) {
      const impatience = setTimeout(() => app.kill(), 20_000);
      await app.quit();
      clearTimeout(impatience);
    }
  },
});

export async function createArchive(app, name, preset = 'NASA Goddard') {
  await app.press(/New archive/);
  await app.window.getByLabel('Name').fill(name);
  await expect(app.window.getByLabel('Keep it in')).not.toBeEmpty();
  await app.window.getByLabel('Preset').selectOption(preset);
  await app.press('Create');
  await expect(app.window.getByRole('heading', { name })).toBeVisible();
}

export async function captureSeeds(app, addresses, delaySeconds = 0) {
  await app.press('Seeds');
  await app.window.getByLabel('Addresses to capture').fill(addresses);
  await app.window.getByText('More settings').click();
  await app.window.getByLabel('Seconds between pages').fill(String(delaySeconds));
  await app.press('Capture');
}

export async function goTo(app, address) {
  await app.pane.getByRole('combobox', { name: 'Address' }).fill(address);
  await app.window.keyboard.press('Enter');
}
