// Loaded with `node --import`: notes the longest stall of the host's own thread in each quarter of a second.
import { appendFile } from 'node:fs/promises';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  const delays = monitorEventLoopDelay({ resolution: 2 });
  delays.enable();
  setInterval(() => {
    void appendFile(process.env.STALLS_FILE, `${Date.now()} ${Math.round(delays.max / 1e6)}\n`);
    delays.reset();
  }, 250).unref();
}
