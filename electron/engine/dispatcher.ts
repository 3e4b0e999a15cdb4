import type { Envelope } from '../../shared/api/contract.ts';
import { dispatch } from '../../shared/api/dispatch.ts';
import type { Engine } from './engine.ts';
import { handlersOf } from './handlers/handlers.ts';

/** What a host calls with each of the window's requests. Failures are logged, and never their input. */
export function dispatcherOf(engine: Engine): (method: unknown, input: unknown) => Promise<Envelope> {
  const handlers = handlersOf(engine);
  return (method, input) =>
    dispatch(handlers, method, input, (error) => engine.host.profile.log.add(String(method), error));
}
