import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { CLI, scratch } from './scratch.ts';

export function startCommand(args, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    env: { ...process.env, STILLWEB_PROFILE: scratch(), ...env },
  });
  return Object.assign(child, { exited: once(child, 'exit') });
}

export async function stillweb(args, env = {}) {
  const child = startCommand(args, env);
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), child.exited]);
  return { out, code, errors: err.split('\n').filter(Boolean) };
}
