// Puts a test in the place of the person at a visible browser, which then needs no display.
import { once } from 'node:events';
import http from 'node:http';
import { createInterface } from 'node:readline';
import { vi } from 'vitest';
import { installedBrowser } from '../../electron/capture/browser/installed-browser.ts';
import { BAR_CHANNEL } from '../../shared/api/exact.ts';

export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });

export function person() {
  let tab;
  let bar;
  const browser = {
    ...installedBrowser,
    async launch(certificate, options) {
      bar = options?.barUrl && new URL(options.barUrl);
      const launched = await installedBrowser.launch(certificate);
      return { ...launched, openTab: async (port) => (tab = await launched.openTab(port)) };
    },
  };
  const evaluate = (expression) =>
    tab?.send('Runtime.evaluate', { expression }).then(
      ({ result }) => result.value,
      () => false,
    );
  const sees = (text) =>
    until(() => evaluate(`document.readyState === 'complete' && document.body.innerText.includes('${text}')`));

  async function askBar(command, host = bar.host) {
    const options = { path: BAR_CHANNEL, method: command ? 'POST' : 'GET', headers: { host } };
    const request = http.request(`http://127.0.0.1:${bar.port}`, options).end(JSON.stringify(command));
    return (await once(request, 'response'))[0];
  }
  async function readBar() {
    const events = await askBar();
    const [line] = await once(
      createInterface(events).on('error', () => {}),
      'line',
    );
    events.destroy();
    return JSON.parse(line.slice('data: '.length));
  }
  /** Returns what the bar says once the command is done. */
  async function press(command) {
    (await askBar(command)).resume();
    return readBar();
  }
  return { browser, evaluate, sees, askBar, readBar, press, leave: () => tab.close() };
}
