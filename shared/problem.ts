/** A Problem is a failure that the user can act on. Its message is one line that gives the cause and the remedy. */
export class Problem extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns the message that a user sees for any failure. */
export function explain(error: unknown): string {
  return error instanceof Problem ? error.message : `Something unexpected went wrong: ${messageOf(error)}`;
}

/** Returns the `code` that Node, OpenSSL and SQLite put on their errors. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Formats an error and its causes for the log: a Problem's message, or any other error's stack. */
export function traceOf(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return String(error);
  const own = error instanceof Problem ? error.message : (error.stack ?? error.message);
  return error.cause === undefined || depth > 3 ? own : `${own}\nCaused by ${traceOf(error.cause, depth + 1)}`;
}
