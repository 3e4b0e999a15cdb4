import { readFileSync, writeFileSync } from 'node:fs';
import type { z } from 'zod';
import { codeOf, Problem } from '../../shared/problem.ts';
import { renameDurably } from '../rename.ts';

export class UnreadableFile extends Problem {
  constructor(
    readonly finding: string,
    remedy: string,
    cause: unknown,
  ) {
    super(`${finding}. ${remedy}`, { cause });
  }
}

/** Returns undefined if there is no such file. */
export function readJsonFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    if (code) throw new UnreadableFile(`${path} cannot be read (${code})`, 'Check its permissions.', error);
    throw new UnreadableFile(`${path} is damaged`, 'Restore it from a backup.', error);
  }
}

/** Leaves the old content or the new, whenever the machine stops. */
export function writeJsonFile(path: string, value: unknown, mode?: number): void {
  writeFileSync(`${path}.new`, `${JSON.stringify(value, null, 2)}\n`, { mode, flush: true });
  renameDurably(`${path}.new`, path);
}
