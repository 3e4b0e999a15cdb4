// This is the engine's thread, in the desktop host and the browser host alike.
import { stat } from 'node:fs/promises';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { type Network, systemNetwork } from '../../capture/network/network.ts';
import { dispatcherOf } from '../../engine/dispatcher.ts';
import { Engine, type Host } from '../../engine/engine.ts';
import { Profile } from '../../profile/profile.ts';
import type { Cipher } from '../../profile/secrets.ts';
import { yieldToMainThread } from '../../thread/worker-side.ts';
import { connect, type DesktopCalls, type EngineCalls, type WorkerData } from './protocol.ts';
import { RemoteBrowser } from './remote-browser.ts';

const { isDesktop } = workerData as WorkerData;
// The browsers that the engine starts inherit this. The desktop's tabs do not, and would crowd the engine out.
if (!isDesktop) yieldToMainThread();

const host = connect<DesktopCalls>(parentPort as MessagePort, {
  async listen(socketPort) {
    const { viewer, replay } = await engine.listen(socketPort);
    return { viewer: viewer.port, replay: replay.port };
  },
  call: async (method, input) => JSON.stringify(await dispatch(method, input)),
  openFiles: (paths) => engine.openedFiles.add(paths),
  async borrowFile(path) {
    // The window goes on to send the bytes of anything else, and says then what is wrong with it.
    const found = await stat(path).catch(() => undefined);
    return found?.isFile() && engine.current ? engine.session.uploads.borrow(path) : null;
  },
  // Exiting ends only this thread, and has it kill the programs that it has started.
  close: () => engine.close().finally(() => setImmediate(() => process.exit(0))),
  onTabEvent: (tab, event, params) => builtInBrowser.onTabEvent(tab, event, params),
  onTabGone: (tab) => builtInBrowser.onTabGone(tab),
} satisfies EngineCalls);

const builtInBrowser: RemoteBrowser = new RemoteBrowser(host);

const keyStore: Cipher = {
  encrypt: (text) => host.encrypt(text).then((bytes) => bytes && Buffer.from(bytes)),
  decrypt: (bytes) => host.decrypt(bytes),
};

/** A proxy that the environment names goes before those of the system's settings. */
const desktopNetwork: Network = {
  ...systemNetwork,
  async proxiesFor(url) {
    const named = await systemNetwork.proxiesFor(url);
    return named.some(Boolean) ? named : host.systemProxiesFor(url);
  },
};

const ofDesktop: Partial<Host> = {
  network: desktopNetwork,
  builtInBrowser,
  notify: (message) => void host.notify(message),
  onCapturing: (isCapturing) => void host.setCapturing(isCapturing),
};

const profile = new Profile(isDesktop ? keyStore : undefined, undefined, (error) =>
  engine.reportError(error, 'A sign-in holds only until you quit. '),
);
const engine: Engine = new Engine({
  profile,
  network: systemNetwork,
  emit: (event, payload) => void host.emit(event, JSON.stringify(payload)),
  ...(isDesktop && ofDesktop),
});
const dispatch = dispatcherOf(engine);

// One failed promise must not end a capture that is running.
process.on('unhandledRejection', (error) => profile.log.add('engine', error));
