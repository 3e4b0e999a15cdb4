import { userInfo } from 'node:os';

/** Returns the name under which the archive notes what this user does. */
export function authorName(): string {
  try {
    return userInfo().username;
  } catch {
    // Containers run as users that the system has no name for.
    return 'unknown';
  }
}
