import { Worker } from 'node:worker_threads';
import { installedFile } from '../../installation.ts';
import {
  connect,
  type DesktopCalls,
  type EngineCalls,
  type Remote,
  type WindowCalls,
  type WorkerData,
} from './protocol.ts';

export type RemoteEngine = Remote<EngineCalls>;

/** Runs the engine in a thread of its own, so that the window's input never waits for a disk or a database. */
export function startEngine(host: WindowCalls | DesktopCalls, onFailure: (error: unknown) => void) {
  const workerData: WorkerData = { isDesktop: 'launch' in host };
  const worker = new Worker(installedFile('dist', 'engine-worker.js'), { workerData });
  const engine = connect<EngineCalls>(worker, host);
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  worker.once('error', (error) => {
    engine.$close(error);
    onFailure(error);
  });
  /** Resolves once the archive is closed and the thread has ended. */
  async function stop(): Promise<void> {
    if (!engine.$closed) await engine.close();
    await exited;
  }
  return { engine, stop };
}
