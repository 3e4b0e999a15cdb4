// PostScript is a program. Ghostscript runs it, confined, and makes a PDF of what it prints.
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { codeOf } from '../../../shared/problem.ts';
import { MAX_DOCUMENT_BYTES, NO_GHOSTSCRIPT } from '../description.ts';
import { post } from '../../thread/worker-side.ts';
import { type Shortfall, unreadable } from '../reading.ts';

const MAX_SECONDS = 30;
const MAX_KILOBYTES = 500_000;
const MAX_PAGES = 5000;

export interface Distilled {
  /** The PDF, which is empty if nothing was printed. */
  pdf: Buffer;
  trouble?: Shortfall;
}

/** Returns the search path for Ghostscript, whose Windows installer does not add it to PATH. */
async function searchPath(): Promise<string> {
  const folders = [process.env.PATH];
  if (process.platform === 'win32') {
    const home = join(process.env.ProgramFiles ?? 'C:\\Program Files', 'gs');
    const versions = await readdir(home).catch(() => []);
    folders.push(...versions.map((version) => join(home, version, 'bin')));
  }
  return folders.join(delimiter);
}

function errorOf(error: Error & { killed?: boolean }): Shortfall {
  if (codeOf(error) === 'ENOENT') return { thin: NO_GHOSTSCRIPT, lacks: 'ghostscript' };
  if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return { thin: 'The file prints too much to be read.' };
  if (error.killed)
    return { thin: `Ghostscript took more than ${MAX_SECONDS} seconds over the file, so it was given up.` };
  return unreadable('The file is damaged: Ghostscript stopped at an error in it, and read only what came before.');
}

export async function distil(program: Buffer): Promise<Distilled> {
  // Even with -dSAFER a program may use the temporary folder, so it gets an empty one.
  const folder = await mkdtemp(join(tmpdir(), 'stillweb-gs-'));
  const env = { PATH: await searchPath(), SystemRoot: process.env.SystemRoot, TMPDIR: folder, TEMP: folder };
  const confined = ['-dSAFER', '-dBATCH', '-dNOPAUSE', '-q', `-K${MAX_KILOBYTES}`, `-dLastPage=${MAX_PAGES}`];
  const output = ['-sDEVICE=pdfwrite', '-dEPSCrop', '-sstdout=%stderr', '-sOutputFile=-'];
  try {
    return await new Promise((resolve) => {
      const child = execFile(
        process.platform === 'win32' ? 'gswin64c' : 'gs',
        [...confined, ...output, '-_'],
        {
          env,
          cwd: folder,
          encoding: 'buffer',
          maxBuffer: MAX_DOCUMENT_BYTES,
          timeout: MAX_SECONDS * 1000,
          killSignal: 'SIGKILL',
          windowsHide: true,
        },
        (error, pdf) => resolve({ pdf, trouble: error ? errorOf(error) : undefined }),
      );
      post({ child: child.pid });
      // Ghostscript closes its input at an error.
      child.stdin?.on('error', () => {}).end(program);
    });
  } finally {
    post({ child: undefined });
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
