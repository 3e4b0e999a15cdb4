import { once } from 'node:events';

/** Captured text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

let status = '';

/** Replaces the line of progress on a terminal. An empty text removes it. */
export function showStatus(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (!isTTY || text === status) return;
  status = text;
  // A line that wraps could not be erased.
  process.stderr.write(`\r\x1b[K${printable(text).slice(0, (columns || 80) - 1)}`);
}

export async function printLine(line: string): Promise<void> {
  showStatus('');
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

export function warn(message: string): void {
  showStatus('');
  process.stderr.write(`${printable(message)}\n`);
}
