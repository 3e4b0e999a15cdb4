import { spawn } from 'node:child_process';
import { codeOf } from '../../../shared/problem.ts';
import { formatBytes } from '../../../shared/quantities.ts';

const MAX_STDERR_BYTES = 2000;

export interface Run {
  output: Buffer;
  /** Only the start of standard error is kept. */
  stderr: string;
  failure?: string;
}

export interface RunOptions {
  folder: string;
  limits: { seconds: number; outputBytes: number };
  signal?: AbortSignal;
}

/** Runs a program with no shell and no input. It never rejects, and reports any error as `failure`. */
export function runProgram([program = '', ...args]: string[], { folder, limits, signal }: RunOptions): Promise<Run> {
  const output: Buffer[] = [];
  let size = 0;
  let stderr = '';
  let end = (_failure?: string) => {};
  const ended = new Promise<string | undefined>((resolve) => (end = resolve));
  // The program gets its own process group, so that a wrapper script's children end with it.
  const hasGroup = process.platform !== 'win32';
  let child;
  try {
    child = spawn(program, args, {
      cwd: folder,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: hasGroup,
      windowsHide: true,
    });
  } catch (error) {
    return Promise.resolve({ output: Buffer.alloc(0), stderr, failure: cannotStart(program, error) });
  }
  const timer = setTimeout(() => end(`It took more than ${limits.seconds} s, and was stopped.`), limits.seconds * 1000);
  const stop = () => end('It was stopped.');
  signal?.addEventListener('abort', stop);
  child.on('error', (error) => end(cannotStart(program, error)));
  child.on('close', (code, cause) =>
    end(code === 0 ? undefined : `It ended with ${code === null ? cause : `exit code ${code}`}.`),
  );
  child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(0, MAX_STDERR_BYTES)));
  child.stdout.on('data', (chunk: Buffer) => {
    output.push(chunk);
    size += chunk.length;
    if (size > limits.outputBytes) end(`It wrote more than ${formatBytes(limits.outputBytes)}, and was stopped.`);
  });

  return ended.then((failure) => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    try {
      if (hasGroup && child.pid) process.kill(-child.pid, 'SIGKILL');
      else child.kill('SIGKILL');
    } catch {
      // The process has already ended.
    }
    child.stdout.destroy();
    child.stderr.destroy();
    return { output: Buffer.concat(output, Math.min(size, limits.outputBytes)), stderr: stderr.trim(), failure };
  });
}

function cannotStart(program: string, error: unknown): string {
  if (codeOf(error) === 'EINVAL' && /\.(?:bat|cmd)$/i.test(program))
    return `Windows starts ${program} only through its shell. Put cmd /c before it.`;
  return codeOf(error) === 'ENOENT'
    ? `The program ${program} was not found. Install it, or give its whole path.`
    : `The program ${program} cannot be started (${codeOf(error)}). Check that it is a program that you may run.`;
}
