// This host runs the engine in Node and the renderer in an installed browser, where Electron is absent.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import { takeLock } from '../../archive/cache/lock.ts';
import { hasDisplay } from '../../capture/browser/find-browser.ts';
import { Profile } from '../../profile/profile.ts';
import { startLocalServer } from '../../replay/local-server.ts';
import { originOf } from '../engine-thread/protocol.ts';
import { startEngine } from '../engine-thread/start-engine.ts';
import { ApiSocket } from './socket.ts';
import { openWindow } from './window.ts';

/** The window may be gone for this long, as during a reload. */
const RECONNECT_MS = 3000;
/** A browser that was still running takes over the new window, and the one that we started exits. */
const HANDOVER_MS = 15_000;

/** Resolves when the window's socket has closed. Its process may outlive the window, as on macOS. */
function closing(window: ChildProcess, socket: ApiSocket): Promise<void> {
  return new Promise((resolve, reject) => {
    let hasConnected = false;
    let timer: NodeJS.Timeout | undefined;
    const failed = () => {
      if (!hasConnected)
        reject(new Problem(`The browser ${window.spawnfile} opened no window. Name another in STILLWEB_BROWSER.`));
    };
    socket.on('connections', (count) => {
      hasConnected = true;
      clearTimeout(timer);
      if (count === 0) timer = setTimeout(resolve, RECONNECT_MS);
    });
    window.once('error', failed);
    window.once('exit', (code) => {
      if (hasConnected) resolve();
      else setTimeout(failed, code === 0 ? HANDOVER_MS : 0).unref();
    });
  });
}

/** Runs the app until its window is closed or `stopped` resolves. */
export async function runApp(stopped: Promise<void>): Promise<void> {
  const profile = new Profile();
  const unlock = takeLock(
    join(profile.folder, 'app.lock'),
    (holder) => `Stillweb is already open (${holder}). Use that window.`,
  );
  let socket: ApiSocket | undefined;
  let window: ChildProcess | undefined;
  const failure = new AbortController();
  const { engine, stop } = startEngine({ emit: (event, json) => socket?.broadcast(event, json) }, (error) => {
    profile.log.add('engine', error);
    failure.abort(error);
  });
  const ended = Promise.race([stopped, once(failure.signal, 'abort')]);
  try {
    const server = await startLocalServer((_request, response) => void response.writeHead(404).end());
    server.server.unref();
    const ports = await engine.listen(server.port);
    const origin = originOf(ports.viewer);
    socket = new ApiSocket(server, origin, (method, input) => engine.call(method, input));
    if (hasDisplay()) {
      window = openWindow(`${origin}/#${socket.ticket}`, [ports.viewer, ports.replay, server.port], profile.folder);
      await Promise.race([ended, closing(window, socket)]);
    } else {
      console.error('There is no display. Open this address in a browser on this machine, and press Ctrl+C to quit:');
      console.log(`${origin}/#${socket.token}`);
      await ended;
    }
    failure.signal.throwIfAborted();
  } finally {
    window?.kill();
    socket?.close();
    await stop();
    unlock();
  }
}
