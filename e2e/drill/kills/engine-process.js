// The process that is killed: the real engine, behind its contract.
import { writeSync } from 'node:fs';
import { systemNetwork } from '../../../electron/capture/network/network.ts';
import { Engine } from '../../../electron/engine/engine.ts';
import { handlersOf } from '../../../electron/engine/handlers/handlers.ts';
import { Profile } from '../../../electron/profile/profile.ts';
import { dispatch } from '../../../shared/api/dispatch.ts';

const network = { ...systemNetwork, proxiesFor: async () => [undefined] };
const engine = new Engine({ profile: new Profile(undefined, process.argv[2]), network, emit() {} });
const handlers = handlersOf(engine);

/** `untilIdle` holds the answer back until the capture has ended and all has its record. */
async function answer({ method, input, untilIdle }) {
  // Written at once, so that the last mark tells whether the kill fell inside a call.
  writeSync(1, '(');
  const reply = await dispatch(handlers, method, input);
  if (untilIdle && reply.ok) {
    await engine.session.workspace.running?.done;
    await engine.session.workspace.catalog.catchUp();
  }
  writeSync(1, ')');
  process.send(reply);
}

process.on('message', (request) => void answer(request));
process.on('disconnect', () => process.exit());
