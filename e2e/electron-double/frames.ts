import type * as Electron from 'electron';
import type { Connection } from './debugger.ts';

type UsedOfFrame = Pick<Electron.WebFrameMain, 'url' | 'parent' | 'executeJavaScript'>;

interface Context {
  sessionId: string;
  contextId: number;
  frameId: string;
}

/** Holds the fields that are read of the events below. Each event has only some of them. */
interface Params {
  sessionId: string;
  targetInfo: { type: string };
  frame: { id: string; url: string; parentId?: string };
  context: { id: number; auxData?: { isDefault: boolean; frameId: string } };
  executionContextId: number;
}

/** Lists a page's frames as Electron does. It only listens on the host's own connection, and resumes nothing. */
export class Frames {
  private contexts: Context[] = [];
  private readonly frames = new Map<string, UsedOfFrame>();

  constructor(private readonly connection: Connection) {
    connection.on('event', (method: string, params: Params, session: string) => this.onEvent(method, params, session));
    this.watch();
  }

  list(): Electron.WebFrameMain[] {
    return this.contexts.flatMap(({ frameId }) => this.frames.get(frameId) ?? []) as Electron.WebFrameMain[];
  }

  private watch(sessionId?: string): void {
    // The frame may be gone again already.
    this.connection.send('Runtime.enable', {}, sessionId).catch(() => {});
  }

  private onEvent(method: string, params: Params, sessionId: string): void {
    const drop = (isGone: (context: Context) => boolean) => {
      this.contexts = this.contexts.filter((context) => !isGone(context));
    };
    if (method === 'Target.attachedToTarget' && params.targetInfo.type === 'iframe') this.watch(params.sessionId);
    if (method === 'Target.detachedFromTarget') drop((context) => context.sessionId === params.sessionId);
    if (method === 'Runtime.executionContextsCleared') drop((context) => context.sessionId === sessionId);
    if (method === 'Runtime.executionContextDestroyed') {
      drop((context) => context.sessionId === sessionId && context.contextId === params.executionContextId);
    }
    if (method === 'Runtime.executionContextCreated' && params.context.auxData?.isDefault) {
      const { frameId } = params.context.auxData;
      drop((context) => context.frameId === frameId);
      this.contexts.push({ sessionId, contextId: params.context.id, frameId });
    }
    if (method === 'Page.frameNavigated') {
      const { id, url, parentId = '' } = params.frame;
      const parent = (this.frames.get(parentId) ?? null) as Electron.WebFrameMain | null;
      this.frames.set(id, { url, parent, executeJavaScript: (code) => this.evaluate(id, code) });
    }
  }

  private async evaluate(frameId: string, expression: string): Promise<unknown> {
    const context = this.contexts.find((one) => one.frameId === frameId);
    if (!context) throw new Error('Render frame was disposed before WebFrameMain could be accessed');
    const params = { expression, contextId: context.contextId, awaitPromise: true, returnByValue: true };
    const reply = await this.connection.send('Runtime.evaluate', params, context.sessionId || undefined);
    return (reply as { result: { value?: unknown } }).result.value;
  }
}
