// Runs the user's own analysers on a copy of a resource.
import { isUtf8 } from 'node:buffer';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import QuickLRU from 'quick-lru';
import { type Analyser, type Analysis, FILE_MARK, PROGRAM_LIMITS } from '../../../shared/api/analysers.ts';
import { commandWords } from '../../../shared/command-words.ts';
import { codeOf } from '../../../shared/problem.ts';
import { patternFinds } from '../../../shared/scope/pattern.ts';
import { escapePattern } from '../../../shared/scope/escape-pattern.ts';
import { type RunOptions, runProgram } from './run-program.ts';

/** XML cannot hold these characters. */
const NOT_TEXT = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/;

/** Versions are cached, since an export needs them thousands of times. */
const versions = new QuickLRU<string, string>({ maxSize: 100, maxAge: 60_000 });

export function matchesMime({ mimePattern }: Analyser, mime: string): boolean {
  const patterns = mimePattern.split(/[\s,;]+/).map((item) => item.split('*').map(escapePattern).join('.*'));
  return patternFinds(`(?i)^(?:${patterns.filter(Boolean).join('|')})$`, mime);
}

export function notRun({ label, command }: Analyser, error: string): Analysis {
  return { label, exec: command, version: '', data: '', error };
}

async function versionOf({ versionCommand }: Analyser, options: RunOptions): Promise<string> {
  const known = versions.get(versionCommand);
  if (!versionCommand || known !== undefined) return known ?? '';
  const { output, stderr, failure } = await runProgram(commandWords(versionCommand) ?? [], options);
  // Some programs, such as Java's, print their version on standard error.
  const version = (output.toString().trim() || stderr).slice(0, 2000);
  if (!failure) versions.set(versionCommand, version);
  return failure ? `Not known. ${failure}` : version;
}

async function analyse(analyser: Analyser, file: string, options: RunOptions): Promise<Analysis> {
  const words = commandWords(analyser.command) ?? [];
  const given = analyser.command.includes(FILE_MARK)
    ? words.map((word) => word.replaceAll(FILE_MARK, file))
    : [...words, file];
  const version = await versionOf(analyser, options);
  const { output, stderr, failure } = await runProgram(given, options);
  const isText = isUtf8(output) && !NOT_TEXT.test(output.toString());
  return {
    label: analyser.label,
    exec: analyser.command,
    version,
    data: output.toString(isText ? 'utf8' : 'base64'),
    encoding: isText ? undefined : 'base64',
    error: failure && `${failure} ${stderr}`.trim(),
  };
}

/** Hands `write` the bytes of the resource. */
export type Copy = (write: (bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) => Promise<void>) => Promise<void>;

/**
 * Runs the analysers on a temporary copy. Its name keeps only a plain extension, so that a site cannot inject an
 * option. Its path is relative, so that the output does not reveal this computer's folders.
 */
export async function runAnalysers(
  analysers: Analyser[],
  name: string,
  copy: Copy,
  { signal, limits = PROGRAM_LIMITS }: Partial<RunOptions> = {},
): Promise<Analysis[]> {
  if (analysers.length === 0) return [];
  const file = `.${sep}resource${name.match(/\.[a-z\d]{1,8}$/i)?.[0] ?? ''}`;
  let folder = '';
  try {
    folder = await mkdtemp(join(tmpdir(), 'stillweb-'));
    await copy((bytes) => writeFile(join(folder, file), bytes, { mode: 0o400, signal }));
    const analyses: Analysis[] = [];
    for (const analyser of analysers) {
      analyses.push(await analyse(analyser, file, { folder, limits, signal }));
      signal?.throwIfAborted();
    }
    return analyses;
  } catch (error) {
    signal?.throwIfAborted();
    return analysers.map((analyser) =>
      notRun(analyser, `No temporary copy of the file could be made (${codeOf(error)}).`),
    );
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
