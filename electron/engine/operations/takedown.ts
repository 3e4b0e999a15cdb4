import type { TakedownCase, TakedownRequest } from '../../../shared/api/takedowns.ts';
import { addTakedown, eraseCase, liftCase } from '../../takedowns/register.ts';
import type { Engine } from '../engine.ts';
import { erase } from './erase.ts';

export function takeDown({ session: { workspace } }: Engine, request: TakedownRequest): TakedownCase {
  return workspace.write(() => addTakedown(workspace.archive, request));
}

export function liftTakedown({ session: { workspace } }: Engine, id: string, isLifted: boolean): void {
  workspace.write(() => liftCase(workspace.archive, id, isLifted));
}

export function eraseTakedown(engine: Engine, id: string): Promise<TakedownCase> {
  return eraseCase(engine.session.workspace.archive, id, (target, reason) => erase(engine, target, reason));
}
