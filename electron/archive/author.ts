import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';

let chosenName: () => string | undefined = () => undefined;
let systemName: string | undefined;

/** A process works for one person, so the engine says once where the name that they have given is kept. */
export function takeAuthorFrom(source: () => string | undefined): void {
  chosenName = source;
}

/** Returns the full name that the system has for an account, or an empty text. */
function fullNameOf(account: string): string {
  try {
    if (process.platform === 'darwin') return execFileSync('/usr/bin/id', ['-F'], { encoding: 'utf8' }).trim();
    const accounts = readFileSync('/etc/passwd', 'utf8').split('\n');
    const comment = accounts.find((line) => line.startsWith(`${account}:`))?.split(':')[4];
    return comment?.split(',')[0]?.trim() ?? '';
  } catch {
    // Windows has neither.
    return '';
  }
}

function nameInSystem(): string {
  try {
    const { username } = userInfo();
    return fullNameOf(username) || username;
  } catch {
    // Containers run as users that the system has no name for.
    return 'unknown';
  }
}

/** Returns the name under which the archive notes what this user does. */
export function authorName(): string {
  return chosenName() || (systemName ??= nameInSystem());
}
