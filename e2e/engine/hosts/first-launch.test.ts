// What `npm start` does where Electron cannot be downloaded or started. Small scripts stand in for the programs.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { snapFolderOf } from '../../../electron/capture/browser/find-browser.ts';
import { DID_NOT_START } from '../../../electron/hosts/desktop/exit-codes.js';
import { electronBinary, runElectron } from '../../../electron/setup/electron.js';
import { ROOT, scratch } from '../../harness/scratch.ts';
import { serve } from '../../harness/site.ts';

function program(folder, name, lines) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${lines}\n`, { mode: 0o755 });
  return join(folder, name);
}

test.skipIf(electronBinary())('the download goes by the named proxy, shows its error, and is tried again', async () => {
  const [mirror, proxy] = await Promise.all([serve({}), serve({})]);
  const tunnels = [];
  proxy.server.on('connect', ({ url }, socket) => tunnels.push(url) && socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  const module = pathToFileURL(join(ROOT, 'electron', 'setup', 'electron.js')).href;
  const code = `(await import(${JSON.stringify(module)})).obtainElectron()`;
  const env = {
    ELECTRON_MIRROR: mirror.url.replace('http', 'https'),
    HTTPS_PROXY: proxy.origin,
    electron_config_cache: scratch(),
  };
  for (const tries of [1, 2]) {
    const { stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], { env });
    expect(stderr).toMatch(/fetch failed[^]*The download failed/);
    expect(tunnels).toEqual(Array(tries).fill(`127.0.0.1:${mirror.port}`));
  }
  expect(mirror.connections()).toBe(0);
});

describe.skipIf(process.platform === 'win32')('with a shell', () => {
  test('an Electron that aborts has the command for its sandbox printed, and never runs without one', () => {
    const folder = scratch();
    writeFileSync(join(folder, 'chrome-sandbox'), '');
    const electron = program(folder, 'electron', `echo "$@" >> '${folder}/arguments'; ulimit -c 0; kill -TRAP $$`);
    const said = vi.spyOn(console, 'error').mockImplementation(() => {});
    expect(runElectron(electron, true)).toBeUndefined();
    const helper = `'${join(folder, 'chrome-sandbox')}'`;
    expect(said.mock.calls.join()).toContain(`sudo chown root:root ${helper} && sudo chmod 4755 ${helper}`);
    expect(readFileSync(join(folder, 'arguments'), 'utf8')).toBe(`${ROOT}\n`);

    said.mockClear();
    expect(runElectron(program(folder, 'electron', `exit ${DID_NOT_START}`), true)).toBeUndefined();
    expect(runElectron(program(folder, 'electron', 'exit 0'), true)).toBe(0);
    expect(said).not.toHaveBeenCalled();
    said.mockRestore();
  });

  test('a browser that starts a snap gets a folder that the snap may write to', () => {
    const folder = scratch();
    expect(snapFolderOf(program(folder, 'wrapper', 'exec /snap/bin/chromium "$@"'))).toBe(
      join(homedir(), 'snap', 'chromium', 'common'),
    );
    expect(snapFolderOf(program(folder, 'plain', 'exec /usr/lib/chromium/chromium "$@"'))).toBeUndefined();
  });
});
