import { writeFile } from 'node:fs/promises';
import { getPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession } from 'playwright-core';
import { codeOf } from '../../../shared/problem.ts';

/** Linux takes one such change in a tenth of a second, and a check starts several browsers at once. */
const RETRY = { times: 5, ms: 110 };

/**
 * Gives a browser the lowered priority of the thread that launched it. Playwright starts it detached, which puts it in
 * an autogroup of its own. Linux shares the processor equally among autogroups, whatever their processes' priorities.
 */
export async function passOnPriority(openDevTools: () => Promise<CDPSession>): Promise<void> {
  if (process.platform !== 'linux' || getPriority() <= 0) return;
  const { processInfo } = await (await openDevTools()).send('SystemInfo.getProcessInfo');
  const browser = processInfo.find(({ type }) => type === 'browser');
  for (let tries = 0; browser && tries < RETRY.times; tries++) {
    try {
      return await writeFile(`/proc/${browser.id}/autogroup`, String(getPriority()));
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      await sleep(RETRY.ms);
    }
  }
}
