import type { Debugger } from 'electron';
import type { Frame } from '../../capture/browser/tab.ts';

/** Chromium pauses every dedicated worker, whatever the filter says. Only a worker that is attached can be resumed. */
const AUTO_ATTACH = {
  autoAttach: true,
  waitForDebuggerOnStart: true,
  flatten: true,
  filter: [{ type: 'service_worker', exclude: true }, {}],
};

interface TargetEvent {
  sessionId: string;
  targetInfo?: { type: string };
}

/** Follows a page's workers and its frames from other sites. Each starts paused, and is resumed once prepared. */
export class ChildTargets {
  private readonly scripts: string[] = [];
  /** Maps each worker's session to the worker and to the session that it is attached through. */
  private readonly workersBySession = new Map<string, { worker: Frame; parent: string }>();
  private readonly frameSessions = new Set<string>();

  constructor(private readonly devTools: Debugger) {
    devTools.on('message', (_event, method, { sessionId, targetInfo }: TargetEvent, parent) => {
      // The target may be gone again already.
      if (method === 'Target.attachedToTarget') this.prepare(sessionId, targetInfo?.type, parent).catch(() => {});
      if (method === 'Target.detachedFromTarget') this.forget(sessionId);
    });
  }

  /** Runs `source` first in every document from now on. */
  async addScript(source: string): Promise<void> {
    this.scripts.push(source);
    await Promise.all([...this.inject([source]), this.devTools.sendCommand('Target.setAutoAttach', AUTO_ATTACH)]);
  }

  /** Electron reports only the end of the main frame's process. A worker's session hears this whenever it stops. */
  onFrameCrash(listener: () => void): void {
    this.devTools.on('message', (_event, method, _params, sessionId) => {
      if (method === 'Inspector.targetCrashed' && this.frameSessions.has(sessionId)) listener();
    });
  }

  workers(): Frame[] {
    return Array.from(this.workersBySession.values(), ({ worker }) => worker);
  }

  private inject(scripts: string[], sessionId?: string): Promise<unknown>[] {
    return [
      this.devTools.sendCommand('Page.enable', {}, sessionId),
      ...scripts.map((source) =>
        this.devTools.sendCommand('Page.addScriptToEvaluateOnNewDocument', { source }, sessionId),
      ),
    ];
  }

  /** The commands are sent together. A session runs them in order, and one that fails cannot leave it paused. */
  private async prepare(sessionId: string, type: string | undefined, parent: string): Promise<void> {
    const send = (method: string, params: object) => this.devTools.sendCommand(method, params, sessionId);
    if (type === 'iframe') this.frameSessions.add(sessionId);
    if (type === 'worker') {
      const evaluate = (expression: string) => send('Runtime.evaluate', { expression, awaitPromise: true });
      this.workersBySession.set(sessionId, { worker: { evaluate }, parent });
    }
    await Promise.all([
      ...(type === 'iframe' ? this.inject(this.scripts, sessionId) : []),
      send('Target.setAutoAttach', AUTO_ATTACH),
      send('Runtime.runIfWaitingForDebugger', {}),
    ]);
  }

  private forget(sessionId: string): void {
    this.frameSessions.delete(sessionId);
    this.workersBySession.delete(sessionId);
    for (const [child, { parent }] of this.workersBySession) if (parent === sessionId) this.forget(child);
  }
}
