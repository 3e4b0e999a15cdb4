// This has a file of its own, since a process cannot get its priority back.
import { existsSync, readFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { installedBrowser } from '../../../electron/capture/browser/installed-browser.ts';
import { makeCertificate } from '../../../electron/capture/network/certificate.ts';

const groupOf = (pid) => readFileSync(`/proc/${pid}/autogroup`, 'utf8');

test.runIf(existsSync('/proc/self/autogroup'))('a browser’s session gets its launcher’s priority', async () => {
  const own = groupOf('self');
  setPriority(Math.min(19, getPriority() + 1));
  const browser = await installedBrowser.launch(await makeCertificate());
  onTestFinished(() => browser.close());
  await browser.openTab(1);
  const [{ pid }] = await browser.renderers();
  await expect.poll(() => groupOf(pid)).toContain(`nice ${getPriority()}`);
  expect(groupOf('self')).toBe(own);
});
