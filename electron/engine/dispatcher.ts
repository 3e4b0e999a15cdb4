import type { Envelope } from '../../shared/api/contract.ts';
import { dispatch } from '../../shared/api/dispatch.ts';
import type { Engine } from './engine.ts';
import { handlersOf } from './handlers/handlers.ts';

/** Returns the function that a host calls with each request of the window. It logs failures, but never input. */
export function dispatcherOf(engine: Engine): (method: unknown, input: unknown) => Promise<Envelope> {
  const handlers = handlersOf(engine);
  return (method, input) =>
    dispatch(handlers, method, input, (error) => engine.host.profile.log.add(String(method), error));
}
