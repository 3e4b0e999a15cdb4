import { setImmediate } from 'node:timers/promises';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { reading } from './host.ts';
import { printable, printLine } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';

const LINES_BETWEEN_YIELDS = 2000;

export function list({ archive: folder, json }: Options): Promise<void> {
  return reading(folder, async ({ archive }) => {
    let listed = 0;
    for (const { url, time, type, status, mime, truncated, stated, withdrawn } of archive.captures.onTheWeb()) {
      // Writing to a file never waits, and Ctrl+C is only seen between turns of the event loop.
      if (++listed % LINES_BETWEEN_YIELDS === 0) await setImmediate();
      const timestamp = toTimestamp(time);
      const fields = {
        url,
        timestamp,
        type,
        status,
        mime,
        truncated: truncated ?? undefined,
        withdrawn: withdrawn ? true : undefined,
      };
      const marks = `${truncated ? ' (cut short)' : ''}${withdrawn ? ' (withdrawn)' : ''}`;
      const line = `${timestamp} ${status} ${mime ?? '-'} ${url}${marks}`;
      await printLine(json ? JSON.stringify({ ...fields, ...JSON.parse(stated ?? '{}') }) : printable(line));
    }
  });
}
